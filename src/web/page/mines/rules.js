// Which cells a clue counts. The page needs this to open cells in a game and to point them out.

import { at, keyOf, widthOf } from "../grid/rows.js";

/** @import { Cell } from "../grid/rows.js" */
/** @typedef {keyof typeof SHAPES} Rule */
/**
 * @typedef {object} Geometry
 * @property {string[]} rows
 * @property {Rule} rule
 * @property {boolean} wrap
 * @property {number[][]} [neighbours] offsets in place of the rule's
 */

/** The cells that each rule counts, around the middle one. Hexagons are for an even row. */
const SHAPES = {
  cross: "..... ..x.. .xxx. ..x.. .....",
  square: "..... .xxx. .xxx. .xxx. .....",
  minesweeper: "..... .xxx. .x.x. .xxx. .....",
  hex: "..... .xx.. .x.x. .xx.. .....",
  knight: ".x.x. x...x ..... x...x .x.x.",
};

export const RULES = /** @type {Rule[]} */ (Object.keys(SHAPES));

/** @param {Rule} rule */
export const clueIsSafe = (rule) => rule !== "cross" && rule !== "square";

/** @type {(geometry: Geometry) => number[][]} */
export const offsetsOf = ({ rule, neighbours }) =>
  neighbours ??
  [...SHAPES[rule].matchAll(/x/g)].map(({ index }) => [Math.floor(index / 6) - 2, (index % 6) - 2]);

/** @type {(geometry: Geometry, cell: Cell) => Cell[]} */
export function neighboursOf(geometry, { row, col }) {
  const { rows, rule, wrap, neighbours } = geometry;
  /** @type {(index: number, side: number) => number} */
  const joined = (index, side) => (wrap ? ((index % side) + side) % side : index);
  const cells = offsetsOf(geometry).map(([down, right]) => ({
    row: joined(row + down, rows.length),
    col: joined(col + right + (rule === "hex" && !neighbours ? row & down & 1 : 0), widthOf(rows)),
  }));
  const distinct = new Map(cells.map((cell) => [keyOf(cell), cell]));
  return [...distinct.values()].filter((cell) => at(rows, cell));
}

/** @type {(geometry: Geometry, layout: string[], cell: Cell) => string} */
export const clueFor = (geometry, layout, cell) =>
  String(neighboursOf(geometry, cell).filter((near) => at(layout, near) === "*").length);

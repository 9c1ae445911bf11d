// The document of the Chessboard tab, and the problem that it means.

import { arrayOf, filtered, oneOf, picked } from "../document.js";
import { widthOf } from "../grid/rows.js";
import { wholeNumber } from "../numbers.js";
import { numberIn, PageError } from "../panel/advice.js";

/** @import { Question } from "../api.js" */
/** @import { Doc } from "../document.js" */
/** @import { Reader } from "../panel/source.js" */
/** @typedef {ReturnType<typeof stateOf>} State */

const NAMES = ["row_names", "col_names"];
const CAPACITIES = ["row_capacity", "col_capacity"];
const CONDITIONS = ["k", "weighted", "real", "min_cycle", ...CAPACITIES];
export const PROBLEM = ["board", "text", "legend", "header", ...NAMES, ...CONDITIONS];
export const VIEWS = ["show"];
export const SETTINGS = [...PROBLEM, "seed", ...VIEWS];

/**
 * A line that has no name is known by its number.
 * @type {(json: string | undefined, length: number) => string[]}
 */
function namesOf(json, length) {
  const names = arrayOf(json);
  return Array.from({ length }, (_, i) => String(names?.[i] ?? i + 1));
}

/**
 * Clean rows that have names show in the text box as a labelled table.
 * @type {(doc: Doc) => Doc}
 */
function editable(doc) {
  if (!doc.board || !(doc.row_names || doc.col_names)) return doc;
  const rows = doc.board.split("\n");
  /** @param {string} name */
  const quoted = (name) =>
    /^[\p{L}\p{N}]+$/u.test(name) ? name : `"${name.replaceAll('"', '""')}"`;
  const head = ["", ...namesOf(doc.col_names, widthOf(rows)).map(quoted)];
  const lines = namesOf(doc.row_names, rows.length).map((name, i) => [
    quoted(name),
    ...[...rows[i]].map((square) => Number(square === "#")),
  ]);
  const rest = filtered(doc, (name) => name !== "board" && !NAMES.includes(name));
  return { ...rest, text: [head, ...lines].join("\n"), header: "true" };
}

/** @type {Reader} */
export const READER = {
  route: "chessboard",
  field: "board",
  cleanRow: /^[#.]+$/,
  options: ["legend", "header", "weighted", "real"],
  editable,
  stated(read, doc) {
    /** @type {Doc} */
    const stated = {};
    for (const name of CONDITIONS) {
      // The echo of an option is not the text's own word.
      if (read[name] !== undefined && !(READER.options.includes(name) && (doc[name] || doc.real)))
        stated[name] = String(read[name]);
    }
    for (const name of NAMES) stated[name] = JSON.stringify(read[name]);
    // A table of names is there for everyone to be placed.
    if (read.row_names || read.col_names) stated.k ??= "full";
    return picked(stated, SETTINGS);
  },
};

export const readerOf = () => READER;

/**
 * @param {Doc} doc the settings
 * @param {{ board?: string[] | (number | string)[][], cells?: unknown }} read
 */
export function stateOf(doc, { board = [], cells }) {
  const rows = board.map((row) =>
    typeof row === "string"
      ? row
      : row.map((weight) => (/^[0.]*(e|$)/.test(`${weight}`) ? "." : "#")).join(""),
  );
  const isNamed = Boolean(doc.row_names || doc.col_names);
  const show = oneOf(doc.show, "placement", "odds", "cover");
  /** @type {Doc} */
  const settings = { ...doc, show };
  return {
    settings,
    rows,
    board,
    show,
    isTooLarge: Boolean(cells),
    weights: typeof board[0] === "object" ? board : undefined,
    rowNames: isNamed ? namesOf(doc.row_names, rows.length) : undefined,
    colNames: isNamed ? namesOf(doc.col_names, widthOf(rows)) : undefined,
    /** Of a placement that is drawn at random. */
    seed: wholeNumber(doc.seed) || undefined,
    hasCapacities: CAPACITIES.some((name) => doc[name]),
    /** Short loops are barred, which leaves draws quick but makes counts slow. */
    barsLoops: Boolean(doc.min_cycle) && doc.min_cycle !== "2",
  };
}

/**
 * One number for every line, or one for each.
 * @type {(settings: Doc, name: string) => number | number[] | undefined}
 */
function capacityOf(settings, name) {
  const words = settings[name]?.match(/[^\s,;]+/g) ?? [];
  const numbers = words.map((word) => Number(numberIn(word, name, "the most rooks in a line")));
  return numbers.length > 1 ? numbers : numbers[0];
}

/** @type {(state: State) => Question<"chessboard">} */
export function problemOf({ settings, board, rowNames, colNames, isTooLarge }) {
  if (isTooLarge) {
    throw new PageError("Too large to draw", "The API and the command line can still solve it.");
  }
  const k = settings.k?.trim().toLowerCase();
  return {
    board,
    row_names: settings.row_names ? rowNames : undefined,
    col_names: settings.col_names ? colNames : undefined,
    weighted: settings.weighted === "true" || undefined,
    real: settings.real === "true" || undefined,
    min_cycle: settings.min_cycle || undefined,
    row_capacity: capacityOf(settings, "row_capacity"),
    col_capacity: capacityOf(settings, "col_capacity"),
    k: /^(full|max|any)$/.test(k ?? "") ? k : numberIn(k, "k", "the number of rooks"),
  };
}

/**
 * A new board keeps the conditions that the user gave. In place of an example's k, all rooks.
 * @type {(doc: Doc, text: string, state: State) => Doc}
 */
export const pasted = (doc, text, { settings, show }) => ({
  ...picked(doc, CONDITIONS),
  text,
  show,
  k: doc.k ?? (settings.k && "full"),
});

/** @type {(patch: Doc) => Doc} */
export const implied = (patch) => (patch.min_cycle ? { k: "full" } : {});

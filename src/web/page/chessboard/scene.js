// How each square of the board looks.

import { at, keyOf, placeOf, widthOf } from "../grid/rows.js";
import { ODDS_CELL } from "../grid/view.js";

/** @import { Cell } from "../grid/rows.js" */
/** @import { Look, Scene } from "../grid/view.js" */
/** @import { State } from "./state.js" */
/** @import { Found } from "./study.js" */

/** The least side of a square, in pixels, that holds a weight and that stands beside a name. */
const [WEIGHT_CELL, NAMED_CELL] = [34, 16];
/** The odds of a larger board say more as one map of shades than as figures to scroll through. */
const MOST_FIGURED_LINES = 40;

/**
 * The cover also shows unasked when it is the reason that nothing fits.
 * @type {(state: State, found: Partial<Found>) => boolean}
 */
export const showsCover = ({ show, barsLoops }, { placement, blocked }) =>
  show === "cover" || (placement === null && !blocked && !barsLoops);

/** @type {(state: State, found: Partial<Found>) => Cell[]} */
export function rooksOf({ show, seed }, { placement, samples, lacks }) {
  if (show === "odds") return [];
  const isRandom = show === "placement" && seed && !lacks?.includes("sample");
  return (isRandom ? samples?.[0] : placement) ?? [];
}

/** @type {(found: Partial<Found>) => number} the top of the scale of shades */
export const largestOdds = ({ probabilities }) =>
  Math.max(0, ...(probabilities ?? []).map((row) => Math.max(...row))) || 1;

/** @param {number | string} weight in a few characters */
function shortened(weight) {
  const number = Number(weight);
  const plain = String(Number.isInteger(number) ? number : Number(number.toPrecision(2)));
  if (!number || !Number.isFinite(number)) return String(weight).replace(/\.\d*/, "");
  return plain.length <= 5 ? plain : number.toExponential(0).replace("+", "");
}

/** @type {(state: State, found: Partial<Found>) => Scene} */
export function scene(state, found) {
  const { rows, weights, rowNames, colNames } = state;
  const rooks = new Set(rooksOf(state, found).map(keyOf));
  const cover = showsCover(state, found) ? found.cover : undefined;
  const [coverRows, coverCols] = [new Set(cover?.rows), new Set(cover?.cols)];
  const { blocked } = found;
  const largest = largestOdds(found);

  /** @type {(cell: Cell) => Look} */
  function lookOf(cell) {
    const isUsable = at(rows, cell) === "#";
    const odds = isUsable ? at(found.probabilities, cell) : undefined;
    const weight = isUsable ? at(/** @type {any[]} */ (weights), cell) : undefined;
    const pair = rowNames && `${rowNames[cell.row]} → ${colNames?.[cell.col]}`;
    return {
      name: weight ? `${pair ?? `At ${placeOf(cell)}`}, weight ${weight}` : pair,
      text: weight && odds === undefined ? shortened(weight) : "",
      odds,
      shade: odds && odds / largest,
      states: [
        isUsable ? "usable" : "blocked",
        isUsable && rooks.has(keyOf(cell)) && "rook",
        coverRows.has(cell.row) && "cover-row",
        coverCols.has(cell.col) && "cover-column",
      ],
    };
  }

  /** @type {(axis: "rows" | "cols", length: number, names?: string[]) => Look[] | undefined} */
  const headsOf = (axis, length, names) => {
    const causes = new Set(blocked?.side === axis ? blocked[axis] : []);
    if (!names && !causes.size) return undefined;
    return Array.from({ length }, (_, i) => ({
      text: names?.[i] ?? String(i + 1),
      states: [causes.has(i) && "clashing-mark"],
    }));
  };
  const [height, width] = [rows.length, widthOf(rows)];
  const isFigured =
    found.probabilities && (rowNames || Math.max(height, width) <= MOST_FIGURED_LINES);
  return {
    rows: height,
    cols: width,
    lookOf,
    rowHeads: headsOf("rows", height, rowNames),
    colHeads: headsOf("cols", width, colNames),
    leastCell: isFigured ? ODDS_CELL : weights ? WEIGHT_CELL : rowNames && NAMED_CELL,
  };
}

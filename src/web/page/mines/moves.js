// What a player can do to a minefield, as patches to the document.

import { picked } from "../document.js";
import { at, cellsToText, countOf, mapped, withCells } from "../grid/rows.js";
import { rewritten } from "../panel/source.js";
import { clueFor, clueIsSafe, neighboursOf } from "./rules.js";
import { hasAny, overlaid, PUZZLE, READER } from "./state.js";

/** @import { Doc } from "../document.js" */
/** @import { Cell } from "../grid/rows.js" */
/** @import { Geometry } from "./rules.js" */
/** @import { State } from "./state.js" */

/**
 * The puzzle itself says what the cell is.
 * @type {(state: State, cell: Cell) => boolean}
 */
export const isGiven = ({ rule, rows, given }, cell) =>
  (clueIsSafe(rule) && at(rows, cell) !== "?") || at(given, cell) !== "?";

/**
 * Shows the numbers of safe cells, and goes on around each 0.
 * @param {Geometry} geometry
 * @param {string[]} secret
 * @param {Cell[]} first
 */
export function opened(geometry, secret, first) {
  let { rows } = geometry;
  const cells = [...first];
  for (const cell of cells) {
    if (at(rows, cell) !== "?" || at(secret, cell) !== ".") continue;
    rows = withCells(rows, [cell], clueFor(geometry, secret, cell));
    if (at(rows, cell) === "0") cells.push(...neighboursOf(geometry, cell));
  }
  return rows;
}

/**
 * The text stays as it was written, unless its clues or its flags change.
 * @param {State} state
 * @param {string[]} marks
 * @returns {Doc}
 */
export function withMarks(state, marks, rows = state.rows) {
  const { settings, flags, given } = state;
  /** @param {string[]} lines */
  const written = (lines) => (hasAny(lines) ? lines.join("\n") : "");
  if (rows === state.rows && (!hasAny(flags) || overlaid(flags, marks).join() === marks.join())) {
    const own =
      hasAny(flags) && mapped(marks, (mark, cell) => (at(flags, cell) === "?" ? mark : "?"));
    return { known: written(own || marks) };
  }
  const text = rewritten(picked(settings, PUZZLE), READER, rows);
  return { ...text, known: written(marks), given: written(given) };
}

/**
 * In a game, the cells that are called safe open, up to the first that is not.
 * @param {State} state
 * @param {Record<string, Cell[]>} cellsByMark
 * @returns {Doc | undefined} undefined if nothing would change
 */
export function marked(state, cellsByMark) {
  const { secret } = state;
  let { rows, marks } = state;
  const moves = [...state.moves];
  for (const [mark, all] of Object.entries(cellsByMark)) {
    const cells = all.filter((cell) => mark === "?" || !isGiven(state, cell));
    marks = withCells(marks, cells, mark);
    for (const cell of mark === "." && secret ? cells : []) {
      // A game whose first move is not known has no record.
      if (moves.length && at(rows, cell) === "?") moves.push(cell);
      rows = opened({ ...state, rows }, secret ?? [], [cell]);
    }
  }
  if (secret) marks = mapped(marks, (mark, cell) => (at(rows, cell) === "?" ? mark : "?"));
  if (rows === state.rows && marks.join() === state.marks.join()) return undefined;
  return { ...withMarks(state, marks, rows), moves: cellsToText(moves) };
}

/**
 * @param {State} state
 * @param {Cell} cell
 * @param {string} clue a digit, or ? to hide it
 */
export function withClue(state, cell, clue) {
  const opens = clueIsSafe(state.rule) && clue !== "?";
  const marks = opens ? withCells(state.marks, [cell], "?") : state.marks;
  return withMarks(state, marks, withCells(state.rows, [cell], clue));
}

/**
 * The cells still to be marked, or in a game to be opened.
 * @param {State} state
 */
export function cellsToGo(state) {
  if (state.secret) return countOf(state.rows, "?") - countOf(state.secret, "*");
  return countOf(
    mapped(state.marks, (mark, cell) => (isGiven(state, cell) ? "." : mark)),
    "?",
  );
}

// A grid as an array of rows, a character to a cell. Nothing here changes its arguments.

/** @typedef {{ row: number, col: number }} Cell */

/** @param {Cell} cell */
export const keyOf = ({ row, col }) => `${row}-${col}`;

/** @param {Cell} cell */
export const placeOf = ({ row, col }) => `row ${row + 1}, column ${col + 1}`;

/** @param {Cell[]} cells as a setting, such as "0,3 1,2" */
export const cellsToText = (cells) => cells.map(({ row, col }) => `${row},${col}`).join(" ");

/** @type {(text?: string) => Cell[]} */
export const cellsFromText = (text = "") =>
  [...text.matchAll(/(\d+),(\d+)/g)].map(([, row, col]) => ({ row: +row, col: +col }));

/** @param {ArrayLike<unknown>[]} rows */
export const widthOf = (rows) => rows[0]?.length ?? 0;

/**
 * Undefined outside the grid, or without one.
 * @template T
 * @param {ArrayLike<T>[] | null | undefined} rows
 * @param {Cell} cell
 */
export const at = (rows, { row, col }) => rows?.[row]?.[col];

/**
 * @param {string[]} rows
 * @param {string} symbol
 */
export const countOf = (rows, symbol) =>
  rows.reduce((sum, row) => sum + row.length - row.replaceAll(symbol, "").length, 0);

/**
 * Cut or filled out to a size.
 * @param {string[]} rows
 * @param {number} height
 * @param {number} width
 * @param {string} filler
 */
export const resized = (rows, height, width, filler) =>
  Array.from({ length: height }, (_, i) => (rows[i] ?? "").slice(0, width).padEnd(width, filler));

/**
 * @param {string[]} rows
 * @param {(symbol: string, cell: Cell) => string} symbolFor
 */
export const mapped = (rows, symbolFor) =>
  rows.map((line, row) => line.replace(/./g, (symbol, col) => symbolFor(symbol, { row, col })));

/**
 * @param {string[]} rows
 * @param {Cell[]} cells
 * @param {string} symbol
 */
export function withCells(rows, cells, symbol) {
  const changed = [...rows];
  for (const { row, col } of cells) {
    changed[row] = changed[row].slice(0, col) + symbol + changed[row].slice(col + 1);
  }
  return changed;
}

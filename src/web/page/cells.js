// Splits typed text into cells, only so that it can be drawn: the server gets the text as it was
// typed, and alone decides what is valid. A grid here is an array of rows, a character to a cell.

/** @typedef {{ row: number, col: number }} Cell */

const GAME_ID = /^\s*([1-9]\d*)x\d+:([\da-z]*)\s*$/;
const WORD = /^(true|false|null)$/i;
const EMPTY = " ";
const UNREADABLE = "!";
const SPELLINGS = new Map([
  ["", EMPTY],
  ["-1", "?"],
  ["null", "?"],
  ["true", "1"],
  ["false", "0"],
]);

/** @param {string} text */
function toAscii(text) {
  return text
    .normalize("NFKC")
    .replace(/[\u200b-\u200f\ufeff]/g, "")
    .replace(/[\u2010-\u2013\u2212]/g, "-")
    .replaceAll("\u3002", ".");
}

/** @param {string} token */
function toCell(token) {
  let word = token.trim();
  if (word.startsWith('"') && word.endsWith('"')) word = word.slice(1, -1);
  return word.length === 1 ? word : (SPELLINGS.get(word.toLowerCase()) ?? UNREADABLE);
}

/** @param {string} text */
function readRows(text) {
  const lines = text.split(/[\r\n]+/).filter((line) => /[^ ]/.test(line));
  const cores = lines.map((line) => line.trim());
  // Tabs at a row's edge are empty cells, unless some row is packed or spaced.
  const tabsPad = cores.some((core) => /^[^;,\t]{2,}$/.test(core) && toCell(core) === UNREADABLE);
  return lines.map((line, row) => {
    const core = cores[row];
    const separator = [";", ",", "\t"].find((mark) => core.includes(mark));
    if (separator) return line.split(separator).map(toCell).join("");
    if (core.includes(" ")) return core.split(/ +/).map(toCell).join("");
    if (/^"."$/.test(core)) return toCell(core);
    const isLoneCell = WORD.test(core) || (!tabsPad && line.includes("\t"));
    return isLoneCell ? line.split("\t").map(toCell).join("") : core;
  });
}

/** @param {string} text */
export const isGameId = (text) => GAME_ID.test(toAscii(text));

/**
 * Rows of digits, and `?` for a hidden clue.
 * @param {string} text
 * @returns {string[]}
 */
export function readClues(text) {
  const ascii = toAscii(text);
  const [, width, runs] = GAME_ID.exec(ascii) ?? [];
  if (!width) return readRows(ascii).map((row) => row.replace(/[-_ ]/g, "?"));
  const cells = runs.replace(/[a-z]/g, (letter) => "?".repeat(parseInt(letter, 36) - 9));
  return Array.from({ length: Math.ceil(cells.length / +width) }, (_, row) =>
    cells.slice(row * +width, (row + 1) * +width),
  );
}

/**
 * Rows of `#` and `.`.
 * @param {string} text
 */
export function readBoard(text) {
  let rows = readRows(toAscii(text));
  // A separator at the same edge of every row is stray.
  if (rows.every((row) => row.startsWith(EMPTY))) rows = rows.map((row) => row.slice(1));
  if (rows.every((row) => row.endsWith(EMPTY))) rows = rows.map((row) => row.slice(0, -1));
  return rows.map((row) => row.replaceAll("1", "#").replaceAll("0", ".").replaceAll(EMPTY, "?"));
}

/** @param {string[]} rows */
export const widthOf = (rows) => rows.reduce((width, row) => Math.max(width, row.length), 0);

/**
 * A short row is first filled out with dots.
 * @param {string[]} rows
 * @param {Cell} cell
 * @param {string} symbol
 */
export function setCell(rows, { row, col }, symbol) {
  rows[row] = rows[row].slice(0, col).padEnd(col, ".") + symbol + rows[row].slice(col + 1);
}

/** @param {Cell} cell */
export const keyOf = ({ row, col }) => `${row}-${col}`;

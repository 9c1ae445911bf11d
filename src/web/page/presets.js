// The examples of each tab, each with its text as its first setting. A new visitor sees the first.

/** @import { Doc } from "./document.js" */

/** @param {string} words */
const lines = (words) => words.split(/\s+/).join("\n");

/**
 * @param {number} side
 * @param {number} k
 * @param {(row: number, col: number) => boolean} isUsable
 */
function square(side, k, isUsable) {
  const indices = [...Array(side).keys()];
  const rows = indices.map((row) =>
    indices.map((col) => (isUsable(row, col) ? "#" : ".")).join(""),
  );
  return { board: rows.join("\n"), k: String(k) };
}

/**
 * Whether a chessboard's n-th light square touches its m-th dark one.
 * @param {number} n
 * @param {number} m
 */
function touches(n, m) {
  const [lightRow, darkRow] = [n >> 2, m >> 2];
  const [lightCol, darkCol] = [2 * (n % 4) + (lightRow % 2), 2 * (m % 4) + 1 - (darkRow % 2)];
  return Math.abs(lightRow - darkRow) + Math.abs(lightCol - darkCol) === 1;
}

/** @type {Record<string, Record<string, Doc>>} */
export const PRESETS = {
  mines: {
    "Picture puzzle": {
      grid: lines(`???0?1?0??0??0? ?33??????0????? ?5?565??0?00??? ??7?7??0??0???1 3???8?3?0???3??
        247???????????3 ???98?2??0?0??3 ??6?8???1???4?? 03????7??1???4? ???9999????3441
        ?36?99??8?3?43? ??????9?????4?? ?4?7??9??8?5??? 1????4?66?5???0 ??32?2??3??1?0?`),
      rule: "square",
    },
    "Every clue shown": {
      grid: lines(
        "233202332 355333553 455545554 355555553 235555532 023555320 002353200 000222000",
      ),
      rule: "cross",
    },
    "Two layouts": {
      grid: lines("22111211 33112221 22112322 11111222 13222233 22311333 13222232"),
      rule: "cross",
    },
    "One wrong clue": {
      grid: lines(`122333322 324434321 233434320 213333412 121323141 213232222 121232232 211221233
        112222132`),
      rule: "cross",
    },
    "Minesweeper position": {
      grid: lines(`??10001????? ??21001????? 12?1012????? 011101?????? 00000112???? 11000001????
        ?1000011???? 1101111????? 0002???????? 0002????????`),
      rule: "minesweeper",
      show: "odds",
      total: "15",
    },
    Hexagons: {
      grid: lines(`?11????1?0 ?1??1????? ?0?21??11? 01??2???2? ????2????? ?0??13?42? ?0????4??0
        ???01????? ?2?????11?`),
      rule: "hex",
    },
    Knights: {
      grid: lines("?2?0???? ???????? ?311110? ?34??1?? ??1????? ??22???? ???2??00 2?????01"),
      rule: "knight",
    },
    Torus: {
      grid: lines(`?????????? ??47?????? ??7??9??00 ?????????? ?????????? ??9??3??96 ???????8??
        ?????765?2 ??24??4??? ???2?4?2?0`),
      rule: "square",
      wrap: "true",
    },
    "Line totals": {
      grid: lines("??????2 ??????? ?2?3??3 ??22??? 1?????0 1?????? ?1?1???"),
      rule: "minesweeper",
      row_totals: "4 4 2 1 2 0 3",
      col_totals: "2 2 2 2 3 3 2",
    },
    "Mosaic game ID": {
      grid: "12x12:a3a1g1e0a66e4a213a76b4a432a5a7b23a334a5675b234c5a4a5a0b77d4a5b78c34b4a55a6454a5a3c4a5a5a66g5a7b3a34a2g",
      rule: "square",
      mode: "play",
    },
  },
  chessboard: {
    Ring: square(16, 12, (row, col) => Math.abs(Math.hypot(row - 7.5, col - 7.5) - 5.7) < 2.4),
    "Eight rooks": square(8, 8, () => true),
    "Why only six?": square(10, 7, (row, col) =>
      [2, 7].includes(row) ? col % 3 !== 1 : [1, 4, 5, 8].includes(col) && (row + col) % 4 > 0,
    ),
    "Weights and names": {
      text: lines(`,North,East,South,West Heron,0.9,0.2,0,0.05 Kite,0.4,0.6,0.1,0
        Swift,0,0.3,0.25,0.7`),
      real: "true",
      k: "full",
    },
    Staircase: square(20, 10, (row, col) => col <= row),
    "Ménage problem": square(24, 24, (row, col) => col !== row && col !== (row + 1) % 24),
    "Domino tilings of 8×8": square(32, 32, touches),
    "Derangements of 180": square(180, 180, (row, col) => row !== col),
    "Too many to count": square(
      56,
      56,
      (row, col) => ((row * row + 3) * (col * col + 7)) % 101 < 50,
    ),
  },
  draw: {
    "New list": { people: "" },
    "Gift exchange": {
      people: "Ann, Bo, Chloë, Dev, Eli, Fay, Gus, Hana",
      apart: "Ann, Bo\nChloë, Dev, Eli",
      min_cycle: "3",
    },
    "Pupils and projects": {
      people: "Ann, Bo, Chloë, Dev, Eli, Fay, Gus",
      to: "places",
      places: "Robots\nGarden: 4\nChoir",
      seats: "2",
      only: "Ann: Robots, Choir\nDev: Garden",
    },
  },
};

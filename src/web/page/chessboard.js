// The Chessboard panel: a painted board and k in, a count, a placement and a chart out.

import { ProblemError, solve } from "./api.js";
import { keyOf, readBoard, setCell, widthOf } from "./cells.js";
import { drawChart, onChartClick } from "./chart.js";
import { find } from "./dom.js";
import { listen } from "./gestures.js";
import { GridView } from "./grid_view.js";
import { counted, groupDigits, wholeNumber } from "./numbers.js";
import { Runner } from "./runner.js";
import { shareBoard, shareRequest } from "./share.js";
import { TextBox } from "./text_box.js";

/** @import { Schemas } from "./api.js" */
/** @import { Cell } from "./cells.js" */
/** @import { Look } from "./grid_view.js" */
/** @import { Settings } from "./link.js" */

/** More digits than fit on a line. */
const LONG_COUNT = 21;

export const element = find("#chessboard", HTMLElement);
const text = new TextBox("#squares", readText);
const height = find("#height", HTMLInputElement);
const width = find("#width", HTMLInputElement);
const k = find("#k", HTMLInputElement);
const slider = find("#k-slider", HTMLInputElement);
const headline = find("#count", HTMLElement);
const note = find("#count-note", HTMLElement);
const view = new GridView("#board", 14, lookOf);
export const runner = new Runner(element, view, ask);

/** @type {string[]} */
let rows = [];
let paint = "#";
/**
 * What the server has said of the present board and k.
 * @type {{ count?: string, rooks?: Set<string> }}
 */
let found = {};
/**
 * The board's rook numbers, or the limit that they ran into. They outlast a change of k.
 * @type {string[] | string | undefined}
 */
let numbers;

/** @type {(cell: Cell) => Look} */
function lookOf(cell) {
  const symbol = rows[cell.row][cell.col] ?? ".";
  return {
    text: "#.".includes(symbol) ? "" : symbol,
    states: [symbol === "#" ? "usable" : "blocked", !!found.rooks?.has(keyOf(cell)) && "rook"],
  };
}

/** @param {string} count */
function describe(count) {
  const length = count.length > LONG_COUNT ? ` (${counted(count.length, "digit")})` : "";
  const drawn = found.rooks?.size ? " One is drawn." : "";
  const ways = count === "1" ? "way" : "ways";
  return `${ways} to place ${counted(k.valueAsNumber, "rook")}${length}.${drawn}`;
}

function drawCount() {
  const { count = "" } = found;
  headline.replaceChildren(groupDigits(count));
  headline.classList.toggle("long", count.length > LONG_COUNT);
  headline.hidden = !count;
  note.textContent = count ? describe(count) : k.value ? "" : "Choose k to see a placement.";
  view.draw();
}

function draw() {
  drawCount();
  drawChart(numbers ?? "Not counted yet.", k.valueAsNumber);
  shareBoard(element.id, { board: text.value, k: k.value });
}

/**
 * @param {ReturnType<typeof wholeNumber>} pieces undefined for every k
 * @param {AbortSignal} signal
 */
async function request(pieces, signal) {
  /** @type {Schemas["ChessboardRequest"]} */
  const question = { board: text.value, k: pieces, example: pieces !== undefined || undefined };
  if (pieces === wholeNumber(k.value)) shareRequest("chessboard", question);
  const { answer, ms } = await solve("chessboard", question, signal);
  if ("rook_numbers" in answer) numbers = answer.rook_numbers;
  else found = { count: answer.count, rooks: new Set(answer.placement?.map(keyOf)) };
  return ms;
}

/**
 * One k may be in reach when every k is not, so the count comes first and outlasts a failed chart.
 * @param {AbortSignal} signal
 */
async function countThenChart(signal) {
  const pieces = wholeNumber(k.value);
  const ms = await request(pieces, signal);
  if (numbers) return ms;
  drawCount();
  try {
    return ms + (await request(undefined, signal));
  } catch (error) {
    if (!(error instanceof ProblemError && error.problem.status === 422)) throw error;
    numbers = error.message;
    return ms;
  }
}

function ask() {
  found = {};
  slider.max = String(Math.min(view.rows, view.cols));
  slider.value = k.value || "0";
  runner.run(countThenChart, draw);
}

function readText() {
  rows = readBoard(text.value);
  [found, numbers] = [{}, undefined];
  view.resize(rows.length, widthOf(rows));
  height.valueAsNumber = view.rows;
  width.valueAsNumber = view.cols;
  ask();
}

/** @param {string[]} board */
function setBoard(board) {
  text.value = board.join("\n");
  readText();
}

/** @param {(row: string) => string} change applied to each row, cut or filled to the chosen size */
function reshape(change) {
  if (!height.reportValidity() || !width.reportValidity()) return;
  const [length, cols] = [height.valueAsNumber, width.valueAsNumber];
  setBoard(
    Array.from({ length }, (_, i) => change((rows[i] ?? "").slice(0, cols).padEnd(cols, "#"))),
  );
}

/** @param {number} pieces */
function choose(pieces) {
  k.valueAsNumber = pieces;
  ask();
}

/** @param {Settings} [settings] without them, the panel goes on with what it has */
export function open(settings) {
  if (!settings) return ask();
  text.value = settings.board ?? "";
  k.value = /^\d+$/.exec(settings.k ?? "")?.[0] ?? "";
  readText();
}

listen(view, {
  press(cell) {
    paint = rows[cell.row][cell.col] === "#" ? "." : "#";
    setCell(rows, cell, paint);
    found = {};
  },
  drag: (cell) => setCell(rows, cell, paint),
  release: () => setBoard(rows),
});
for (const side of [height, width]) side.addEventListener("change", () => reshape((row) => row));
for (const [selector, symbol] of Object.entries({ "#fill": "#", "#clear": "." })) {
  find(selector, HTMLElement).addEventListener("click", () =>
    reshape((row) => symbol.repeat(row.length)),
  );
}
k.addEventListener("input", ask);
slider.addEventListener("input", () => choose(slider.valueAsNumber));
onChartClick(choose);

// The Mines panel: clues and marks in, a layout, a hint or a conflict out.

import { solve } from "./api.js";
import { isGameId, keyOf, readClues, setCell, widthOf } from "./cells.js";
import { Choice, find } from "./dom.js";
import { listen } from "./gestures.js";
import { GridView } from "./grid_view.js";
import { wholeNumber } from "./numbers.js";
import { Runner } from "./runner.js";
import { shareBoard, shareRequest } from "./share.js";
import { TextBox } from "./text_box.js";
import { describe, nextMove } from "./verdict.js";

/** @import { Schemas } from "./api.js" */
/** @import { Cell } from "./cells.js" */
/** @import { Look } from "./grid_view.js" */
/** @import { Settings } from "./link.js" */

/** @type {Record<string, string>} */
const NEXT_MARK = { "?": "*", "*": ".", ".": "?" };

export const element = find("#mines", HTMLElement);
const text = new TextBox("#clues", editClues);
const rule = new Choice("#rule");
const show = new Choice("#show");
const total = find("#total", HTMLInputElement);
const alternativeButton = find("[value=alternative]", HTMLInputElement);
const headline = find("#verdict", HTMLElement);
const note = find("#verdict-note", HTMLElement);
const view = new GridView("#minefield", 20, lookOf);
export const runner = new Runner(element, view, () => ask(false));

/** @type {string[]} */
let clues = [];
/** @type {string[]} */
let marks = [];
/**
 * What the server has said of the present clues and marks.
 * @type {{ answer?: Schemas["MineAnswer"], conflict?: Set<string>, hint?: Cell, advice?: string }}
 */
let found = {};

const knownRows = () => (/[*.]/.test([...new Set(marks)].join("")) ? marks : undefined);

/** @param {Cell} cell */
function isOpen({ row, col }) {
  return marks[row][col] === "?" && (rule.value !== "minesweeper" || clues[row][col] === "?");
}

/** @type {(cell: Cell) => Look} */
function lookOf(cell) {
  /** @param {string[] | null} [rows] */
  const at = (rows) => rows?.[cell.row]?.[cell.col];
  const { mines, alternative } = found.answer ?? {};
  const layout = { solution: mines, alternative: alternative ?? mines }[show.value];
  return {
    text: at(clues)?.replace("?", "") ?? "",
    states: [
      at(layout) === "*" && "mine",
      Boolean(layout && alternative) && at(mines) !== at(alternative) && "differs",
      at(marks) === "*" && "marked-mine",
      at(marks) === "." && "marked-safe",
      found.conflict?.has(keyOf(cell)) === true && "conflict",
      found.hint !== undefined && keyOf(found.hint) === keyOf(cell) && "hint",
    ],
  };
}

function draw() {
  const { answer, advice } = found;
  const [verdict, meaning] = answer ? describe(answer) : ["", ""];
  headline.textContent = verdict;
  headline.dataset.verdict = answer?.verdict;
  note.textContent = advice ?? meaning;
  total.classList.toggle("conflict", found.conflict?.has("total_mines") === true);
  alternativeButton.disabled = !answer?.alternative;
  if (answer && !answer.alternative && alternativeButton.checked) show.value = "solution";
  view.draw();
  shareBoard(element.id, {
    grid: text.value,
    rule: rule.value,
    total: total.value,
    known: knownRows()?.join("\n"),
    show: show.value,
  });
}

/** @param {string[]} forced */
function playHint(forced) {
  const move = nextMove(forced, isOpen, view.cursor);
  show.value = "marks";
  if (!move) {
    const isDone = found.answer?.verdict === "unique";
    found.advice = isDone ? "Every cell is marked, and rightly." : "No open cell is certain.";
    return;
  }
  const what = move.symbol === "*" ? "a mine" : "safe";
  found.advice = `Row ${move.row + 1}, column ${move.col + 1} must be ${what}.`;
  found.hint = move;
  setCell(marks, move, move.symbol);
  view.moveTo(move);
}

/** @param {Schemas["Fact"][]} facts */
function showConflict(facts) {
  found.conflict = new Set(facts.map((fact) => ("row" in fact ? keyOf(fact) : fact.kind)));
  const first = facts.find((fact) => "row" in fact);
  // A wrong mark is under the cursor already; a wrong clue may be far out of sight.
  if (first && !knownRows()) view.moveTo(first);
}

/**
 * @param {true | undefined} explain
 * @param {AbortSignal} signal
 * @returns {Promise<number>}
 */
async function request(explain, signal) {
  /** @type {Schemas["MineRequest"]} */
  const question = {
    grid: text.value,
    rule: /** @type {Schemas["Rule"]} */ (rule.value),
    known: knownRows(),
    total_mines: wholeNumber(total.value),
    explain,
  };
  shareRequest("mine", question);
  const { answer, ms } = await solve("mine", question, signal);
  found = { answer };
  if (answer.forced) playHint(answer.forced);
  if (answer.conflict) showConflict(answer.conflict);
  if (explain || answer.verdict !== "none") return ms;
  // An explanation can cost far more than a verdict, so it is asked for only when it is needed.
  draw();
  return ms + (await request(true, signal));
}

/** @param {boolean} wantsHint */
function ask(wantsHint) {
  found = {};
  runner.run((signal) => request(wantsHint || undefined, signal), draw);
}

/** @param {string[]} known kept only if it has the size of the clues */
function readText(known) {
  clues = readClues(text.value);
  const width = widthOf(clues);
  const fits = known.length === clues.length && known.every((row) => row.length === width);
  marks = fits ? known : Array(clues.length).fill("?".repeat(width));
  found = {};
  view.resize(clues.length, width);
  ask(false);
}

function editClues() {
  if (isGameId(text.value)) rule.value = "square";
  readText(marks);
}

/** @param {Settings} [settings] without them, the panel goes on with what it has */
export function open(settings) {
  if (!settings) return ask(false);
  text.value = settings.grid ?? "";
  rule.value = settings.rule ?? (isGameId(text.value) ? "square" : "");
  total.value = settings.total ?? "";
  show.value = settings.show ?? "";
  readText(settings.known?.replace(/[^*.\n]/g, "?").split("\n") ?? []);
}

listen(view, {
  press: (cell) => setCell(marks, cell, NEXT_MARK[marks[cell.row][cell.col]]),
  release: () => ask(false),
});
rule.element.addEventListener("change", () => ask(false));
total.addEventListener("input", () => ask(false));
show.element.addEventListener("change", draw);
find("#hint", HTMLElement).addEventListener("click", () => ask(true));
find("#clear-marks", HTMLElement).addEventListener("click", () => readText([]));

// New puzzles, games and pictures, which come from the server as patches to the document.

import { cellsToText, countOf, resized, withCells } from "../grid/rows.js";
import { randomSeed, wholeNumber } from "../numbers.js";
import { opened } from "./moves.js";
import { clueIsSafe } from "./rules.js";
import { NO_PUZZLE, veiled } from "./state.js";

/** @import { Question } from "../api.js" */
/** @import { Doc } from "../document.js" */
/** @import { Ask } from "../panel/inquiry.js" */
/** @import { State } from "./state.js" */

/** A game's level is its fraction of mines: from a beginner's 12% to an expert's 21%. */
const densityAt = (level = 5) => 0.11 + level / 100;

/** @param {State} state */
const styleOf = ({ kind, settings }) => ({
  rule: kind,
  wrap: settings.joined === "true" || undefined,
  level: wholeNumber(settings.level) || undefined,
});

/** @type {(state: State) => Question<"mine/generate">} */
export const pictureOrder = (state) => ({ picture: state.picture, ...styleOf(state), seed: 1 });

/** @type {(state: State, grid: string[]) => Doc} */
const toPlay = ({ kind, settings }, grid) => ({
  ...NO_PUZZLE,
  mode: "play",
  grid: grid.join("\n"),
  rule: kind,
  wrap: settings.joined ?? "",
});

/** @type {(ask: Ask, state: State, order: Question<"mine/generate">) => Promise<Doc>} */
export async function newPuzzle(ask, state, order) {
  const { grid, known = [] } = await ask("mine/generate", order);
  return { ...toPlay(state, grid), given: known.join("\n") };
}

/**
 * A game that may need luck is any layout in which the start shows 0, each as likely as another.
 * @type {(ask: Ask, state: State, n: number, m: number) => Promise<Doc>}
 */
async function newGame(ask, state, n, m) {
  const { rule, wrap, level } = styleOf(state);
  const start = { row: n >> 1, col: m >> 1 };
  const covered = resized([], n, m, "?");
  const total_mines = Math.round(n * m * densityAt(level));
  const game = { rule, wrap, total_mines, seed: randomSeed() };
  const grid = withCells(covered, [start], "0");
  const secret = state.settings.luck
    ? ((await ask("mine", { ...game, grid, samples: 1 })).samples?.[0] ?? [])
    : (await ask("mine/generate", { ...game, n, m, start })).mines;
  return {
    ...toPlay(state, opened({ rows: covered, rule, wrap: Boolean(wrap) }, secret, [start])),
    total: String(countOf(secret, "*")),
    game: veiled(secret),
    moves: cellsToText([start]),
  };
}

/** @type {(ask: Ask, state: State) => Promise<Doc>} */
export function newToPlay(ask, state) {
  const [n, m = n] = (state.settings.size ?? "").split("x").map(Number);
  if (clueIsSafe(state.kind)) return newGame(ask, state, n, m);
  return newPuzzle(ask, state, { n, m, ...styleOf(state), seed: randomSeed() });
}

/**
 * A picture is a board of two symbols, and the reader of boards gives it back in clean rows.
 * @type {(ask: Ask, text: string) => Promise<Doc>}
 */
export async function readPicture(ask, text) {
  const { read } = await ask("chessboard", { board: text, legend: "*=usable", solve: false });
  return { picture: String(read?.board).replaceAll(",", "\n").replaceAll("#", "*") };
}

// The questions that the Mines tab puts to the server.

import { at, mapped, widthOf } from "../grid/rows.js";
import { PageError } from "../panel/advice.js";
import { GLANCE, ifInReach, widening } from "../panel/inquiry.js";
import { pictureOrder } from "./maker.js";
import { cellsToGo } from "./moves.js";

import { hasAny, puzzleOf } from "./state.js";

/** @import { Answer, Question } from "../api.js" */
/** @import { Ask, Findings } from "../panel/inquiry.js" */
/** @import { State } from "./state.js" */
/**
 * @typedef {object} More
 * @property {Answer<"mine/review">} review of a game that has ended
 * @property {boolean} marksFit
 * @property {boolean} skipsMarks the help leaves out some of the player's marks
 * @property {boolean} isMaking a new puzzle is on its way
 * @property {string} lacks what was beyond the server's limits
 */
/**
 * In play the answers leave out the marks, but for `conflict` and `mistakes`.
 * @typedef {Findings & Answer<"mine"> & More} Found
 */
/** @typedef {(more: Question<"mine">) => Promise<unknown>} Widen */

/** Nobody solves a larger puzzle by hand, so its level is not worth the wait. */
const MOST_CELLS_RATED = 10_000;

/**
 * What each view asks, and its name for when that is out of reach.
 * @type {Record<string, [Question<"mine">, string] | undefined>}
 */
const QUESTIONS = {
  odds: [{ count: true, probabilities: true }, "the odds"],
  guess: [{ guess: true }, "the best guess"],
  hint: [{ hint: true }, "a hint"],
  steps: [{ steps: "all" }, "the steps"],
};

/**
 * @param {Widen} widen
 * @param {Partial<Found>} found
 * @param {Question<"mine">} question
 * @param {string} name for when it is out of reach
 */
async function attempt(widen, found, question, name) {
  if (!(await ifInReach(widen(question)))) found.lacks = name;
}

/** @type {(state: State, ask: Ask, found: Partial<Found>) => Promise<void>} */
async function judgeMarks(state, ask, found) {
  /** @type {Partial<Found>} */
  const judged = {};
  const widen = widening(ask, "mine", puzzleOf(state, state.marks), judged);
  const isChecked = state.show === "mistakes";
  await widen({ mistakes: isChecked || undefined });
  const marksFit = judged.verdict !== "none";
  if (isChecked && !marksFit && !judged.mistakes?.length) {
    await attempt(widen, found, { explain: true }, "why");
  }
  const { mistakes, conflict, request } = judged;
  Object.assign(found, { mistakes, conflict, marksFit, request });
}

/**
 * Help builds only on the marks that the clues prove, so a guess never passes for a fact.
 * @type {(state: State, ask: Ask, found: Partial<Found>) => Promise<Question<"mine">>}
 */
async function provedPosition(state, ask, found) {
  if (!hasAny(state.marks)) return {};
  const { forced } = await ask("mine", { ...puzzleOf(state, []), explain: true });
  const proved = mapped(state.marks, (mark, cell) => (mark === at(forced, cell) ? mark : "?"));
  found.skipsMarks = proved.join() !== state.marks.join();
  return puzzleOf(state, proved);
}

/** @type {(state: State, ask: Ask, found: Partial<Found>) => Promise<void>} */
async function review({ secret, moves, rule, wrap, neighbours }, ask, found) {
  if (!secret || !moves.length) return;
  const body = {
    picture: secret,
    moves: moves.map(({ row, col }) => [row, col]),
    rule,
    wrap,
    neighbours,
  };
  found.request = { route: "mine/review", body };
  found.review = (await ifInReach(ask("mine/review", body))) ?? undefined;
  if (!found.review) found.lacks = "a review";
}

/** @type {(state: State, ask: Ask, found: Partial<Found>) => Promise<void>} */
export async function study(state, ask, found) {
  const { mode, show, rows } = state;
  if (mode === "make") found.request = { route: "mine/generate", body: pictureOrder(state) };
  if (mode === "make" || !rows.length) return undefined;
  const isPlay = mode === "play";
  if (isPlay && state.outcome) return review(state, ask, found);

  const puzzle = puzzleOf(state, isPlay ? [] : state.marks);
  if (show === "guess" && puzzle.total_mines === undefined) {
    throw new PageError("How many mines?", "The best guess needs the mines in total.", "total");
  }
  const widen = widening(ask, "mine", puzzle, found);
  await widen({});
  // An explanation can cost far more than a verdict, so it is asked for apart.
  if (!found.mines) return attempt(widen, found, { explain: true }, "why");

  const isUnique = found.verdict === "unique";
  const [question, name = ""] = QUESTIONS[show] ?? [];
  if (isPlay && (show === "mistakes" || !cellsToGo(state))) return judgeMarks(state, ask, found);
  if (isPlay && show === "odds" && isUnique) return undefined;
  if (question) {
    const position = isPlay && show !== "odds" ? await provedPosition(state, ask, found) : {};
    await attempt(widen, found, { ...position, ...question }, name);
    if (!found.lacks) return undefined;
  }
  if (!isUnique && !isPlay) {
    await attempt(widen, found, { explain: true }, "which cells are certain");
    await ifInReach(widen({ count: true }, GLANCE));
  } else if (isUnique && !puzzle.known && !state.secret) {
    const isRated = rows.length * widthOf(rows) <= MOST_CELLS_RATED;
    if (isRated) await ifInReach(widen({ difficulty: true }, GLANCE));
  }
  return undefined;
}

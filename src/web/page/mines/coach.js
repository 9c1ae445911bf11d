// Help for a player: a hint, a step of a walkthrough, the best guess, and the review of a game.

import { mapped, placeOf, withCells } from "../grid/rows.js";
import { percent } from "../numbers.js";
import { marked, opened } from "./moves.js";
import { clueIsSafe } from "./rules.js";

/** @import { Schemas } from "../api.js" */
/** @import { Doc } from "../document.js" */
/** @import { Cell } from "../grid/rows.js" */
/** @import { Report } from "../panel/result.js" */
/** @import { State } from "./state.js" */
/** @import { Found } from "./study.js" */
/** @typedef {Schemas["Move"] | Schemas["Hint"]} Move */
/**
 * What to say, and what to show on the board in the meantime.
 * @typedef {object} Lesson
 * @property {Report} report
 * @property {number} [steps] how many there are to step through
 * @property {string[]} [rows] in place of the document's
 * @property {string[]} [marks]
 * @property {Record<string, Cell[]>} [lit] cells, by the name of their look
 * @property {Schemas["Fact"][]} [because]
 */

/** @param {Move[]} moves */
const cellsOf = (moves) => ({
  "*": moves.flatMap(({ mines = [] }) => mines),
  ".": moves.flatMap(({ safe = [] }) => safe),
});

/** @type {(state: State, found: Partial<Found>) => Doc | undefined} */
export const hintPlayed = (state, { hint }) => (hint ? marked(state, cellsOf([hint])) : undefined);

/** @type {(state: State, found: Partial<Found>, moves: Move[]) => Lesson} */
function walk(state, { skipsMarks, verdict }, moves) {
  const proviso = skipsMarks && "This leaves out your marks that the clues do not prove.";
  if (!moves.length) {
    const guess = canGuess(state) && verdict !== "unique";
    const offers = [guess && { text: "Show the best guess", set: { show: "guess" } }];
    return { report: { headline: "No other cell is certain", sentences: [proviso], offers } };
  }
  const isHint = state.show === "hint";
  const step = Math.min(state.step, moves.length);
  const { text, because } = moves[step - 1];
  const done = cellsOf(moves.slice(0, step));
  const set = state.mode === "play" && marked(state, done);
  const isStuck = !isHint && step === moves.length && verdict !== "unique";
  return {
    report: {
      headline: isHint ? "Hint" : `Step ${step} of ${moves.length}`,
      sentences: [text, proviso, isStuck && "After this, no other cell is certain."],
      offers: [set && { text: step > 1 ? "Play up to here" : "Make this move", set }],
    },
    ...(!isHint && {
      steps: moves.length,
      marks: withCells(withCells(state.marks, done["*"], "*"), done["."], "."),
    }),
    lit: { hint: Object.values(cellsOf([moves[step - 1]])).flat() },
    because,
  };
}

/** @param {State} state */
export const canGuess = (state) => clueIsSafe(state.rule) && Boolean(state.settings.total);

/** @type {(state: State, guess: NonNullable<Found["guess"]>) => Lesson} */
function advise(state, guess) {
  const { text, safety, candidates = [] } = guess;
  const set = state.mode === "play" && state.secret && marked(state, { ".": [guess] });
  return {
    report: {
      headline: `Open ${placeOf(guess)}`,
      tone: safety === 1 ? "good" : "warn",
      sentences: [text],
      offers: [set && { text: "Open it", set }],
    },
    lit: { hint: [guess], candidate: safety === 1 ? [] : candidates },
  };
}

/**
 * The moves that were not certain. One is needless if some cell was.
 * @param {Found["review"]} review
 */
export const guessesOf = ({ moves }) =>
  moves.flatMap((move, index) =>
    move.safety < 1 ? { ...move, index, isNeedless: move.safest === 1 } : [],
  );

/** @type {(state: State, review: Found["review"]) => Lesson | undefined} */
function recall(state, review) {
  const guesses = guessesOf(review);
  const step = Math.min(state.step, guesses.length);
  if (!step || !state.secret) return undefined;
  const { index, safety, safest, best, isNeedless, ...cell } = guesses[step - 1];
  const covered = mapped(state.rows, () => "?");
  const isBest = placeOf(best) === placeOf(cell);
  const better = isBest ? "yours" : placeOf(best);
  const other = isNeedless
    ? `No guess was needed, since ${placeOf(best)} was certainly safe.`
    : `No cell was more than ${percent(safest)} safe. The best guess was ${better}.`;
  return {
    report: {
      headline: `Guess ${step} of ${guesses.length}: ${isNeedless ? "needless" : "needed"}`,
      tone: isNeedless ? "bad" : "good",
      sentences: [
        `Move ${index + 1} opened ${placeOf(cell)}, which was ${percent(safety)} safe.`,
        other,
      ],
      offers: [{ text: "End the review", set: { show: "" } }],
    },
    steps: guesses.length,
    rows: opened({ ...state, rows: covered }, state.secret, state.moves.slice(0, index)),
    marks: covered,
    lit: { [isNeedless ? "needless" : "guessed"]: [cell], hint: isBest ? [] : [best] },
  };
}

/**
 * How a game went, in a sentence or two.
 * @param {Found["review"]} review
 */
export function summaryOf(review) {
  const guesses = guessesOf(review);
  const needless = guesses.filter(({ isNeedless }) => isNeedless).length;
  if (!guesses.length) return ["You never guessed."];
  const made = `${guesses.length} ${guesses[1] ? "guesses" : "guess"}`;
  return [
    `You made ${made}: ${needless} needless, ${guesses.length - needless} needed.`,
    `This board ${review.no_guess ? "needs no" : "cannot be cleared without a"} guess.`,
  ];
}

/** @type {(state: State, found: Partial<Found>) => Lesson | undefined} */
export function lessonOf(state, found) {
  const { hint, steps, guess, review } = found;
  if (state.show === "hint" && hint !== undefined) return walk(state, found, hint ? [hint] : []);
  if (state.show === "steps" && steps) return walk(state, found, steps);
  if (state.show === "guess" && guess) return advise(state, guess);
  return state.show === "review" && review ? recall(state, review) : undefined;
}

// What the answers mean, in words.

import { at, countOf, mapped } from "../grid/rows.js";
import { counted, listed, scientific } from "../numbers.js";
import { guessesOf, lessonOf, summaryOf } from "./coach.js";
import { cellsToGo, isGiven } from "./moves.js";
import { hasAny } from "./state.js";

/** @import { Schemas } from "../api.js" */
/** @import { Report } from "../panel/result.js" */
/** @import { State } from "./state.js" */
/** @import { Found } from "./study.js" */

const FACTS = {
  clue: "clue",
  known: "mark",
  given: "given cell",
  row_total: "row total",
  col_total: "column total",
  group: "group",
};

/** @param {Schemas["Fact"][]} conflict */
function describeConflict(conflict) {
  /** @param {string} kind */
  const factsOf = (kind) => conflict.filter((fact) => fact.kind === kind).length;
  const kinds = Object.entries(FACTS).filter(([kind]) => factsOf(kind));
  const parts = kinds.map(([kind, noun]) => counted(factsOf(kind), noun));
  const facts = listed(factsOf("total_mines") ? [...parts, "the mine total"] : parts);
  return `${conflict.length > 1 ? "These cannot all" : "This cannot"} hold: ${facts}, in red.`;
}

/** @param {string | undefined} count */
function layouts(count) {
  if (!count) return "More than one layout";
  if (count.length <= 9) return counted(Number(count), "layout");
  return `About ${scientific(count)} layouts`;
}

/** @param {Partial<Found>} found */
const levelOf = ({ difficulty }) => difficulty && `It is of level ${difficulty.level}, out of 10.`;

/** @type {(state: State, found: Partial<Found>) => Report} */
function verdictOf(state, found) {
  const { mines, alternative, conflict, count, probabilities } = found;
  const given = state.mode === "solve" && hasAny(state.marks);
  const proviso = given ? ", given your marks" : "";
  if (!mines) {
    // Pasted clues are read under the rule and the total of the last puzzle.
    const { text, total } = state.settings;
    const doubt = !given && text && `Is ${state.rule} the right rule for them?`;
    const hasTotal = conflict?.some(({ kind }) => kind === "total_mines");
    return {
      headline: `No layout${proviso}`,
      tone: "bad",
      sentences: [conflict && describeConflict(conflict), doubt],
      offers: [hasTotal && { text: `Drop the total of ${total}`, set: { total: "" } }],
    };
  }
  if (!alternative) {
    const size = `It has ${counted(countOf(mines, "*"), "mine")}, and no other fits.`;
    const sentences = [size, levelOf(found)];
    return { headline: `Exactly one layout${proviso}`, tone: "good", sentences };
  }
  return {
    headline: layouts(count) + proviso,
    tone: "warn",
    copy: count,
    sentences: [
      probabilities
        ? "Each cell shows the percentage of them in which it holds a mine."
        : "One is shown. Striped cells may go either way.",
    ],
  };
}

/**
 * Flagging just the mines of the only layout solves a puzzle too.
 * @type {(state: State, found: Partial<Found>) => boolean}
 */
function isSolved(state, { mines, alternative, marksFit }) {
  if (!cellsToGo(state)) return Boolean(marksFit);
  if (!mines || alternative || state.secret || !hasAny(state.marks)) return false;
  const flagged = mapped(state.marks, (mark, cell) =>
    isGiven(state, cell) ? (at(mines, cell) ?? mark) : mark,
  );
  return flagged.join().replaceAll("?", ".") === mines.join();
}

/** @type {(state: State, found: Partial<Found>) => Report["sentences"]} */
function adviceInPlay({ show, secret, marks }, found) {
  const { alternative, conflict, mistakes, marksFit, count } = found;
  if (mistakes?.length) return [`${counted(mistakes.length, "mark")} cannot be right, in red.`];
  if (conflict) return [describeConflict(conflict)];
  if (show === "mistakes" && marksFit) return ["No mistakes so far."];
  if (marksFit === false) return ["Something is wrong. Press Check to see where."];
  if (count) return [`${layouts(count)} fit the clues. The odds ignore your marks.`];
  if (show === "odds" && !alternative) return ["Only one layout fits, so its odds give it away."];
  if (secret) return [`${counted(countOf(secret, "*"), "mine")}, ${countOf(marks, "*")} marked.`];
  return [`The clues have ${alternative ? "more than" : "exactly"} one layout.`, levelOf(found)];
}

/** @type {(state: State, found: Partial<Found>) => Report} */
function progressOf(state, found) {
  if (isSolved(state, found)) {
    return { headline: "Solved", tone: "good", sentences: ["Your marks fit every clue."] };
  }
  const left = cellsToGo(state);
  const spoils = state.show === "odds" && !found.alternative;
  return {
    headline: left ? `${counted(left, "cell")} to go` : "Not solved yet",
    sentences: adviceInPlay(state, found),
    offers: [spoils && { text: "Show the solution", set: { mode: "solve" } }],
  };
}

/** @type {(state: State, found: Partial<Found>) => Report} */
function endingOf({ outcome }, { review }) {
  const isWon = outcome === "won";
  const words = isWon ? "Every safe cell is open." : "Undo takes the move back.";
  const hasGuesses = review && guessesOf(review).length > 0;
  return {
    headline: isWon ? "Solved" : "That was a mine",
    tone: isWon ? "good" : "bad",
    sentences: [...(review ? summaryOf(review) : []), words],
    offers: [hasGuesses && { text: "Review the guesses", set: { show: "review" } }],
  };
}

/** @type {(state: State, found: Partial<Found>) => Report} */
export function report(state, found) {
  if (found.isMaking) return { headline: "A new puzzle" };
  if (state.mode === "make") {
    const sentences = ["It becomes a puzzle whose only solution is that picture."];
    return { headline: "Paint a picture", sentences };
  }
  if (!state.rows.length) {
    return { headline: "No clues yet", sentences: ["Type or paste some, or drop a file here."] };
  }
  const isPlay = state.mode === "play";
  const hasEnded = isPlay && state.outcome;
  if (!found.verdict && !hasEnded) return {};
  const wordsFor = hasEnded ? endingOf : isPlay && found.mines ? progressOf : verdictOf;
  const { sentences = [], ...rest } = lessonOf(state, found)?.report ?? wordsFor(state, found);
  const groups = state.groups && `This counts ${counted(state.groups.length, "group")} too.`;
  const lack = found.lacks && `The server's limits do not let it work out ${found.lacks}.`;
  return { ...rest, sentences: [...sentences, groups, lack] };
}

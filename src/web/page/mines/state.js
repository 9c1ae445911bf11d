// The document of the Mines tab, and the puzzle that it means.

import { arrayOf, filtered, oneOf, picked } from "../document.js";
import { at, cellsFromText, countOf, mapped, resized, widthOf } from "../grid/rows.js";
import { wholeNumber } from "../numbers.js";
import { numberIn, PageError } from "../panel/advice.js";
import { clueFor, clueIsSafe, RULES } from "./rules.js";

/** @import { Question } from "../api.js" */
/** @import { Doc } from "../document.js" */
/** @import { Reader } from "../panel/source.js" */
/** @typedef {ReturnType<typeof stateOf>} State */

/** What the next puzzle will be like. */
const ORDER = ["kind", "size", "level", "joined", "luck"];
const TEXT = ["grid", "text", "legend", "header"];
const RULE = ["rule", "neighbours", "groups"];
const CONDITIONS = ["wrap", "total", "row_totals", "col_totals"];
export const PUZZLE = [...TEXT, ...RULE, ...CONDITIONS, "known", "given", "game", "moves"];
export const VIEWS = ["mode", "show", "step", "tool", ...ORDER];
export const SETTINGS = [...PUZZLE, "picture", ...VIEWS];

/** The patch that a new puzzle starts from. */
export const NO_PUZZLE = Object.fromEntries(
  [...PUZZLE, "show", "step", "tool"].map((name) => [name, ""]),
);

const HEART = `............ ..***..***.. .**********. .**********. .**********. .**********.
  ..********.. ...******... ....****.... .....**..... ............`.split(/\s+/);

/** The number of cases, and under it the size of the first. */
const CONTEST_HEAD = /^ *\d+\s*\n *\d+ +\d+ *$/m;

/** @type {Reader} */
export const READER = {
  route: "mine",
  field: "grid",
  cleanRow: /^[\d?]+$/,
  options: ["legend", "header", "rule"],
  stated(read, { rule = "cross", text = "" }) {
    /** @param {(number | null)[]} [totals] */
    const written = (totals) => totals?.map((total) => total ?? "?").join(" ");
    const stated = {
      rule: CONTEST_HEAD.test(text) ? "cross" : read.rule === rule ? "" : read.rule,
      total: read.total_mines?.toString(),
      wrap: read.wrap ? "true" : "",
      row_totals: written(read.row_totals),
      col_totals: written(read.col_totals),
      neighbours: JSON.stringify(read.neighbours),
      groups: JSON.stringify(read.groups),
    };
    return picked(stated, SETTINGS);
  },
};

/** @param {Doc} doc */
export const readerOf = ({ mode }) => (mode === "make" ? undefined : READER);

/** @param {string[]} marks */
export const hasAny = (marks) => marks.some((row) => /[*.]/.test(row));

/**
 * @param {string[]} upper
 * @param {string[]} lower
 */
export function overlaid(upper, lower) {
  if (!hasAny(lower)) return upper;
  return mapped(upper, (mark, cell) => (mark === "?" ? (at(lower, cell) ?? mark) : mark));
}

/**
 * A layout in hexadecimal, four cells to a digit, so that the address gives nothing away.
 * @param {string[]} layout
 */
export function veiled(layout) {
  const bits = layout.join("").replaceAll(".", "0").replaceAll("*", "1");
  const digits = bits.replace(/.{1,4}/g, (four) => parseInt(four.padEnd(4, "0"), 2).toString(16));
  return `${layout.length}x${widthOf(layout)}x${digits}`;
}

/**
 * The layout under a game. There is none once the clues or the rule no longer agree with it.
 * @param {import("./rules.js").Geometry} geometry
 */
function secretOf(geometry, game = "") {
  const { rows, rule } = geometry;
  const [, height, width, digits] = /^(\d+)x(\d+)x([\da-f]+)$/.exec(game) ?? [];
  if (+height !== rows.length || +width !== widthOf(rows) || !clueIsSafe(rule)) return undefined;
  const bits = digits.replace(/./g, (digit) => parseInt(digit, 16).toString(2).padStart(4, "0"));
  const secret = mapped(rows, (_, { row, col }) => (bits[row * +width + col] === "1" ? "*" : "."));
  const clues = mapped(rows, (clue, cell) =>
    clue === "?" ? clue : clueFor(geometry, secret, cell),
  );
  return clues.join() === rows.join() ? secret : undefined;
}

/**
 * The mines in each line: null where they are not given, and NaN for a word that is no number.
 * @param {string} [text]
 */
const totalsOf = (text = "") =>
  (text.match(/[^\s,;]+/g) ?? []).map((word) =>
    /^[?_-]$/.test(word) ? null : Number(wholeNumber(word)),
  );

/**
 * The settings that are a choice among a few, each held to what the others allow.
 * @param {Doc} doc
 * @param {import("./rules.js").Geometry["rule"]} rule
 * @param {boolean} isGame
 */
function choicesOf(doc, rule, isGame) {
  const mode = oneOf(doc.mode, "solve", "play", "make");
  const guess = clueIsSafe(rule) ? "guess" : "solution";
  const show =
    mode === "play"
      ? oneOf(doc.show, "solution", "odds", "steps", guess, "hint", "mistakes", "review")
      : oneOf(doc.show, "solution", "odds", "steps", guess, "alternative");
  // Odds are read by a tap, which then must not mark.
  const usual = mode === "solve" && show === "odds" ? "look" : isGame ? "." : "*";
  const tool = oneOf(doc.tool, usual, "*", ".", mode === "solve" ? "clue" : usual);
  const kind = oneOf(doc.kind, mode === "make" ? "square" : rule, ...RULES);
  return { mode, show, tool, kind };
}

/**
 * @param {Doc} doc the settings
 * @param {{ grid?: string[], known?: string[], given?: string[] }} read
 */
export function stateOf(doc, read) {
  const [rowTotals, colTotals] = [totalsOf(doc.row_totals), totalsOf(doc.col_totals)];
  // Totals alone make a board.
  const rows =
    read.grid ?? resized([], colTotals.length && rowTotals.length, colTotals.length, "?");
  const rule = oneOf(doc.rule, ...RULES);
  const geometry = {
    rows,
    rule,
    wrap: doc.wrap === "true",
    neighbours: arrayOf(doc.neighbours)?.filter(Array.isArray),
  };
  const marksOf = (text = "") => text.replace(/[^*.\n]/g, "?").split("\n");
  // Marks are stored in any size, so that they outlast a slip in the text.
  const fitted = (text = "") => resized(marksOf(text), rows.length, widthOf(rows), "?");
  // The echo's `known` repeats its `given`.
  const flags = mapped(read.known ?? [], (mark, cell) =>
    at(read.given, cell) === mark ? "?" : mark,
  );
  const marks = overlaid(fitted(doc.known), flags);
  const painted = marksOf(doc.picture?.replace(/[^*\n]/g, "."));
  const secret = secretOf(geometry, doc.game);
  const isLost = secret?.some((line, row) =>
    [...line].some((symbol, col) => symbol === "*" && marks[row][col] === "."),
  );
  const choices = choicesOf(doc, rule, Boolean(secret));
  /** @type {Doc} */
  const settings = { size: "10", ...doc, rule, ...choices };
  return {
    ...geometry,
    ...choices,
    settings,
    rowTotals,
    colTotals,
    marks,
    secret,
    groups: arrayOf(doc.groups),
    /** Those of the marks that stand in the text. */
    flags,
    /** The puzzle's own marks. */
    given: overlaid(fitted(doc.given), read.given ?? []),
    /** The cells that were opened in a game, in turn. */
    moves: cellsFromText(doc.moves),
    outcome: secret && (isLost ? "lost" : countOf(rows, "?") === countOf(secret, "*") && "won"),
    picture: widthOf(painted) ? resized(painted, painted.length, widthOf(painted), ".") : HEART,
    /** Of a walkthrough or a review, from 1. */
    step: wholeNumber(doc.step) || 1,
  };
}

/**
 * Lines past the last total have none.
 * @param {(number | null)[]} totals
 * @param {number} length
 * @param {string} name of the setting
 * @param {string} noun
 */
function checkedTotals(totals, length, name, noun) {
  if (totals.length > length || totals.some(Number.isNaN)) {
    const advice = `Write a number or ? for each of the ${length}, with spaces between.`;
    throw new PageError(`The ${noun} totals do not fit`, advice, name);
  }
  return totals.length ? Array.from({ length }, (_, i) => totals[i] ?? null) : undefined;
}

/**
 * The puzzle with some marks taken as true.
 * @param {State} state
 * @param {string[]} marks
 * @returns {Question<"mine">}
 */
export const puzzleOf = (state, marks) => ({
  grid: state.rows,
  rule: state.rule,
  wrap: state.wrap || undefined,
  neighbours: state.neighbours,
  given: hasAny(state.given) ? state.given : undefined,
  known: hasAny(marks) ? marks : undefined,
  total_mines: numberIn(state.settings.total, "total", "the mines in total"),
  row_totals: checkedTotals(state.rowTotals, state.rows.length, "row_totals", "row"),
  col_totals: checkedTotals(state.colTotals, widthOf(state.rows), "col_totals", "column"),
  groups: state.groups,
});

/**
 * New clues keep the rule, and the conditions that the user gave.
 * @type {(doc: Doc, text: string, state: State) => Doc}
 */
export const pasted = (doc, text, { rule, mode, show, secret }) => ({
  ...picked(doc, ["picture", ...ORDER, ...(secret ? ["wrap"] : CONDITIONS)]),
  text,
  rule,
  mode,
  show: mode === "solve" ? show : "",
});

/** @type {(patch: Doc, state: State) => Doc} */
export function implied(patch, { show, mode }) {
  if ("mode" in patch) return { show: "", step: "", tool: "" };
  if ("show" in patch) return { step: "", ...(mode === "solve" && { tool: "" }) };
  // Help is for one position, and the next must be asked for again.
  const isMove = mode === "play" && ("known" in patch || "grid" in patch);
  return isMove && show !== "odds" ? { show: "", step: "" } : {};
}

/**
 * The picture would give away the puzzle that was made from it, and the other way round.
 * @param {Doc} doc
 */
export const linkOf = (doc) =>
  filtered(doc, (name) => (doc.mode === "make" ? !PUZZLE.includes(name) : name !== "picture"));

/** @type {(link: Doc, doc: Doc) => Doc} */
export const opened = (link, doc) => ({
  ...picked(doc, link.mode === "make" ? PUZZLE : ["picture"]),
  ...link,
  ...(link.show === "marks" && { mode: "play" }),
});

/** @type {(example: Doc, state: State) => Doc} */
export const exampleFor = (example, { mode, settings }) => ({
  ...(mode === "play" ? { ...filtered(example, (name) => name !== "show"), mode } : example),
  ...picked(settings, ["level", "joined", "luck"]),
});

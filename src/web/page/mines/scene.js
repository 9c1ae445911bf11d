// How each cell of the minefield looks.

import { at, keyOf, widthOf } from "../grid/rows.js";
import { ODDS_CELL } from "../grid/view.js";
import { guessesOf, lessonOf } from "./coach.js";
import { isGiven } from "./moves.js";
import { clueIsSafe, neighboursOf } from "./rules.js";
import { hasAny } from "./state.js";

/** @import { Schemas } from "../api.js" */
/** @import { Cell } from "../grid/rows.js" */
/** @import { Look, Scene } from "../grid/view.js" */
/** @import { Lesson } from "./coach.js" */
/** @import { State } from "./state.js" */
/** @import { Found } from "./study.js" */
/** @typedef {Schemas["Fact"][]} Facts */

/** More than any view could show at once. */
const MOST_DIFFERENCES = 5000;
/** The least side of a cell that holds a clue, in pixels. */
const CLUE_CELL = 18;

/** @type {(facts: Facts, ...kinds: string[]) => any[]} */
const ofKind = (facts, ...kinds) => facts.filter(({ kind }) => kinds.includes(kind));

/** @param {Partial<Found>} found */
function differences({ mines, alternative }) {
  /** @type {Cell[]} */
  const cells = [];
  alternative?.forEach((line, row) => {
    if (line === mines?.[row]) return;
    for (let col = 0; col < line.length && cells.length < MOST_DIFFERENCES; col++) {
      if (line[col] !== mines?.[row][col]) cells.push({ row, col });
    }
  });
  return cells;
}

/**
 * What the answer says of a cell that the puzzle does not give.
 * @type {(state: State, found: Partial<Found>, cell: Cell) => Look}
 */
function answerFor(state, { mines, alternative, forced, probabilities }, cell) {
  const safe = clueIsSafe(state.rule) && "safe";
  const odds = at(probabilities, cell);
  if (odds === 0 || odds === 1) return { states: [odds ? "mine" : safe] };
  if (odds) return { states: [], odds };
  if (state.mode === "play") {
    return { states: [state.outcome && at(state.secret, cell) === "*" && "unexploded"] };
  }
  if (!mines) return { states: [] };

  const isMine = at((state.show === "alternative" && alternative) || mines, cell) === "*";
  if (!alternative || (at(forced, cell) ?? "?") !== "?")
    return { states: [isMine ? "mine" : safe] };
  const differs = at(mines, cell) !== at(alternative, cell);
  return { states: ["uncertain", isMine && "mine-here", differs && "differs"] };
}

/**
 * The cells to which the answer points, by the name of their look.
 * @type {(state: State, found: Partial<Found>, lesson?: Lesson) => Record<string, Cell[]>}
 */
function highlights({ groups }, { conflict = [], mistakes, review }, lesson) {
  /** @param {Facts} facts */
  const grouped = (facts) =>
    ofKind(facts, "group").flatMap(({ index }) =>
      (groups?.[index].cells ?? []).map((/** @type {any} */ cell) => ({
        row: cell[0],
        col: cell[1],
        ...cell,
      })),
    );
  const because = lesson?.because ?? [];
  const guesses = review && !lesson ? guessesOf(review) : [];
  return {
    "clashing-clue": ofKind(conflict, "clue"),
    "clashing-mark": [...ofKind(conflict, "known", "given"), ...grouped(conflict)],
    mistake: mistakes ?? [],
    needless: guesses.filter(({ isNeedless }) => isNeedless),
    guessed: guesses.filter(({ isNeedless }) => !isNeedless),
    ...lesson?.lit,
    reason: [...ofKind(because, "clue"), ...grouped(because)],
  };
}

/** @type {(state: State, conflict: Facts, because: Facts) => Partial<Scene>} */
function headsOf({ rows, rowTotals, colTotals }, conflict, because) {
  /** @type {(totals: (number | null)[], length: number, axis: string) => Look[]} */
  const heads = (totals, length, axis) =>
    Array.from({ length: totals.length && length }, (_, i) => {
      const isIn = (/** @type {Facts} */ facts) =>
        ofKind(facts, `${axis}_total`).some((fact) => fact[axis] === i);
      const text = Number.isInteger(totals[i]) ? String(totals[i]) : "";
      return {
        text,
        states: ["total", isIn(conflict) && "clashing-mark", isIn(because) && "reason"],
      };
    });
  return {
    rowHeads: heads(rowTotals, rows.length, "row"),
    colHeads: heads(colTotals, widthOf(rows), "col"),
  };
}

/** @type {(state: State) => Scene} */
const canvas = ({ picture, kind, settings }) => ({
  rows: picture.length,
  cols: widthOf(picture),
  isHex: kind === "hex",
  wraps: Boolean(settings.joined),
  lookOf: (cell) => ({ states: [at(picture, cell) === "*" && "mine"] }),
});

/** @type {(state: State, found: Partial<Found>) => Scene} */
export function scene(state, found) {
  const { given, mode, show, rule, wrap, neighbours, secret } = state;
  if (mode === "make") return canvas(state);
  const lesson = lessonOf(state, found);
  const { rows = state.rows, marks = state.marks, because = [] } = lesson ?? {};
  const groups = Object.entries(highlights(state, found, lesson));
  const lit = groups.map(([name, cells]) => ({ name, keys: new Set(cells.map(keyOf)) }));

  /** @type {(cell: Cell) => Look} */
  function lookOf(cell) {
    const clue = at(rows, cell);
    const mark = at(given, cell)?.replace("?", "") || at(marks, cell);
    const isPlain = lesson || isGiven(state, cell) || (state.outcome && mark !== "?");
    const { states, odds } = isPlain ? { states: [] } : answerFor(state, found, cell);
    return {
      text: clue?.replace("?", ""),
      odds,
      states: [
        clueIsSafe(rule) && clue === "?" && "covered",
        ...states,
        mark === "*" && "marked-mine",
        mark === "." && (at(secret, cell) === "*" ? "blast" : "marked-safe"),
        at(given, cell) !== "?" && "given",
        ...lit.map(({ name, keys }) => keys.has(keyOf(cell)) && name),
      ],
    };
  }

  // Marks change the differences, and the view must not leave the player for them.
  const seeksDifferences =
    mode === "solve" && (show === "alternative" || (show === "solution" && !hasAny(marks)));
  const pointedAt = groups.flatMap(([, cells]) => cells);
  const isUnusual = rule === "knight" || wrap || neighbours;
  return {
    rows: rows.length,
    cols: widthOf(rows),
    lookOf,
    isHex: rule === "hex",
    wraps: wrap,
    ...headsOf(state, found.conflict ?? [], because),
    leastCell: found.probabilities ? ODDS_CELL : CLUE_CELL,
    reachOf: (cell) => (isUnusual && at(rows, cell) !== "?" ? neighboursOf(state, cell) : []),
    spotlight: pointedAt.length || !seeksDifferences ? pointedAt : differences(found),
  };
}

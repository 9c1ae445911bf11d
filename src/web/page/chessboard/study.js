// The questions that the Chessboard tab puts to the server, the cheapest first.

import { ifInReach, widening } from "../panel/inquiry.js";
import { problemOf } from "./state.js";

/** @import { Answer } from "../api.js" */
/** @import { Ask, Findings } from "../panel/inquiry.js" */
/** @import { State } from "./state.js" */
/**
 * `lacks` names what was beyond the server's limits.
 * @typedef {Findings & Answer<"chessboard"> & { lacks: string[] }} Found
 */

/** Finer than a shade or a headline shows, and 25 times cheaper than the default. */
const TOLERANCE = 0.05;

/** @type {(state: State) => boolean} whether the board has rook numbers to chart */
export const isPlain = ({ hasCapacities, settings, weights }) =>
  !hasCapacities && !settings.min_cycle && !weights;

/** @type {(state: State, ask: Ask, found: Partial<Found>) => Promise<void>} */
export async function study(state, ask, found) {
  const { show, seed, hasCapacities, barsLoops } = state;
  const problem = problemOf(state);
  if (!state.rows.length) return;
  const widen = widening(ask, "chessboard", problem, found);
  /** @type {string[]} */
  const lacks = (found.lacks = []);
  /** @type {(name: string, more: Parameters<typeof widen>[0]) => Promise<boolean>} */
  const attempt = async (name, more) => {
    const answer = await ifInReach(widen(more));
    if (!answer) lacks.push(name);
    return Boolean(answer);
  };

  const { k } = problem;
  const explain = k === "full" || !hasCapacities || undefined;
  if (k === undefined) {
    if (!isPlain(state)) return;
    await widen({ count: false, explain });
    await attempt("numbers", { count: true });
    return;
  }
  await widen({ count: false, example: true, explain });
  if (!barsLoops && !(await attempt("count", { count: true }))) {
    if (hasCapacities) lacks.push("estimate");
    else await attempt("estimate", { estimate: true, tolerance: TOLERANCE, seed: seed ?? 1 });
  }
  if (found.placement && show === "odds") {
    await attempt("odds", { probabilities: true });
  } else if (found.placement && show === "placement" && seed) {
    await attempt("sample", { samples: 1, seed });
  }
  if (!isPlain(state)) return;
  found.rook_numbers = (await ifInReach(ask("chessboard", { board: state.rows })))?.rook_numbers;
  if (!found.rook_numbers) lacks.push("numbers");
}

// What the answers mean, in words.

import { counted, listed, scientific, wholeNumber } from "../numbers.js";
import { LONG_COUNT } from "../panel/result.js";
import { rooksOf, showsCover } from "./scene.js";

/** @import { Report } from "../panel/result.js" */
/** @import { State } from "./state.js" */
/** @import { Found } from "./study.js" */

/** @param {NonNullable<Found["cover"]>} cover */
function whyNoMore({ rows, cols }) {
  const most = rows.length + cols.length;
  if (!most) return "No square is usable.";
  const lines = [
    ...(rows.length ? [counted(rows.length, "row")] : []),
    ...(cols.length ? [counted(cols.length, "column")] : []),
  ];
  return (
    `The most that fit is ${most}: every usable square lies in the ${listed(lines)} that ` +
    (most === 1 ? "is struck through." : "are struck through, and each takes one rook.")
  );
}

/** @type {(state: State, found: Partial<Found>) => string | undefined} */
function describeBoard(state, found) {
  const { cover, blocked, estimate, samples, probabilities, lacks = [] } = found;
  if (blocked && state.show !== "cover") return blocked.text;
  if (showsCover(state, found) && state.hasCapacities) return "Set k to max for the most that fit.";
  if (showsCover(state, found)) return cover && whyNoMore(cover);
  if (lacks.includes("odds")) return "The odds are beyond the server's limits.";

  const roughly = estimate ? "roughly " : "";
  const part = state.weights ? "that weight that uses" : "them that use";
  if (probabilities) return `Each square shows ${roughly}the percentage of ${part} it.`;
  if (lacks.includes("sample")) return "One is shown. A random one is beyond the server's limits.";
  if (!rooksOf(state, found).length) return undefined;
  if (!samples) return "The one shown is no draw: Shuffle makes one.";
  return `One is drawn at random${state.weights ? " by weight" : ""}, and listed below.`;
}

/** @type {(state: State, found: Partial<Found>) => Report} */
function describeCount({ settings, weights, barsLoops }, found) {
  const { count, value, estimate, placement, lacks, k = wholeNumber(settings.k) } = found;
  const rooks = k === undefined || Number.isNaN(k) ? "any number of rooks" : counted(k, "rook");
  const ways = weights ? "is the total weight of the ways" : count === "1" ? "way" : "ways";
  const task = `${ways} to place ${rooks}`;
  if (count) {
    const length = count.length > LONG_COUNT ? ` (${counted(count.length, "digit")})` : "";
    return { count, copy: count, sentences: [`${task}${length}.`] };
  }
  if (value)
    return { headline: scientific(value, Math.round, 7), copy: value, sentences: [`${task}.`] };
  if (estimate) {
    const [low, high] = [
      scientific(estimate.low, Math.floor),
      scientific(estimate.high, Math.ceil),
    ];
    const sentences = [
      `${task}. This is an estimate, since the exact count is out of reach.`,
      `With 99% confidence it lies between ${low} and ${high}.`,
    ];
    return { headline: `About ${scientific(estimate.value)}`, tone: "warn", sentences };
  }
  if (barsLoops && placement !== undefined) {
    return placement
      ? { headline: "A draw is possible" }
      : { headline: "No draw fits", tone: "bad" };
  }
  if (!lacks?.includes("estimate")) return {};
  return {
    headline: "Out of reach",
    tone: "warn",
    sentences: ["The count is beyond the server's limits."],
  };
}

/** @type {(state: State, found: Partial<Found>) => Report} */
export function report(state, found) {
  const { rows, rowNames, colNames, settings } = state;
  if (!rows.length) {
    const sentences = ["Give it rows and columns, type or paste one, or drop a file here."];
    return { headline: "No board yet", sentences };
  }
  const {
    sentences = [],
    copy,
    ...rest
  } = settings.k?.trim()
    ? describeCount(state, found)
    : { headline: "How many rooks?", sentences: ["Choose k to see a count and a placement."] };
  const { cover, placement, samples } = found;
  const most =
    placement === null && cover && !settings.min_cycle && cover.rows.length + cover.cols.length;
  return {
    ...rest,
    // Beside a draw, Copy must not give the count.
    copy: samples ? "" : copy,
    sentences: [...sentences, describeBoard(state, found)],
    offers: most ? [{ text: `Place ${most}`, set: { k: String(most) } }] : [],
    pairs: samples?.[0]?.map(({ row, col }) => [
      rowNames?.[row] ?? `Row ${row + 1}`,
      colNames?.[col] ?? `Column ${col + 1}`,
    ]),
  };
}

// The Draw tab: a fair draw from lists of names, with no board in sight.

import { find, onClick, setUseful } from "../dom.js";
import { cellsToText } from "../grid/rows.js";
import { counted, listed, randomSeed, scientific, wholeNumber } from "../numbers.js";
import { PageError } from "../panel/advice.js";
import { GLANCE, ifInReach, widening } from "../panel/inquiry.js";
import { Panel } from "../panel/panel.js";
import * as subject from "./state.js";

/** @import { Answer } from "../api.js" */
/** @import { Ask, Findings } from "../panel/inquiry.js" */
/** @import { Report } from "../panel/result.js" */
/** @import { State } from "./state.js" */
/** @typedef {Findings & Answer<"chessboard">} Found */

/** @type {(state: State, seed: number) => import("../api.js").Question<"chessboard">} */
const drawOf = (state, seed) => ({ ...subject.problemOf(state), samples: 1, seed });

/** @param {State} state */
const isReady = ({ people, targets, to }) =>
  people.length > 0 && targets.length > +(to === "people");

/** @type {(state: State, ask: Ask, found: Partial<Found>) => Promise<void>} */
async function study(state, ask, found) {
  if (!isReady(state)) return;
  if (state.drawn.length) {
    found.request = { route: "chessboard", body: drawOf(state, Number(state.settings.seed)) };
    return;
  }
  const problem = subject.problemOf(state);
  if (problem.min_cycle && problem.row_capacity) {
    const advice = "A rule for loops works only when each person draws one.";
    throw new PageError("These do not go together", advice, "min_cycle");
  }
  const widen = widening(ask, "chessboard", problem, found);
  await widen({ count: false, example: true, explain: true });
  if (found.placement && !problem.min_cycle) await ifInReach(widen({ count: true }, GLANCE));
}

/** @type {(state: State, found: Partial<Found>) => Report} */
function outlookOf({ people, settings }, { placement, blocked, count }) {
  if (placement === undefined) return {};
  if (!placement) {
    const loops = settings.min_cycle === "full" ? "makes one loop" : "avoids mutual pairs";
    return {
      headline: "No draw fits",
      tone: "bad",
      sentences: [blocked?.text ?? `There are draws, but none that ${loops}.`],
      offers: [!blocked && { text: "Allow any loops", set: { min_cycle: "" } }],
    };
  }
  const draws = count && (count[9] ? `about ${scientific(count)} draws` : counted(+count, "draw"));
  const sentences = [draws ? `The rules allow ${draws}.` : "The rules allow a draw."];
  return { headline: `Ready: ${counted(people.length, "name")}`, sentences };
}

/** @type {(state: State, found: Partial<Found>) => Report} */
function report(state, found) {
  const { people, targets, drawn, to, settings } = state;
  if (!isReady(state)) {
    const list = people.length && to === "places" ? "places" : "people";
    return { headline: `Add the ${list}`, sentences: ["Type or paste their names."] };
  }
  const pairs = drawn.length ? drawn : (found.placement ?? []);
  const wants = people.map(() => (pairs.length ? wholeNumber(settings.each) || 1 : 0));
  for (const { row } of pairs) wants[row]--;
  const left = people.filter((_, row) => wants[row] > 0);
  if (drawn.length) {
    return {
      headline: "Drawn",
      tone: left.length ? "warn" : "good",
      sentences: [
        "Every draw that keeps the rules was equally likely.",
        left.length > 0 && `There were too few seats for ${listed(left)}.`,
      ],
      pairs: drawn.map(({ row, col }) => [people[row], targets[col]]),
    };
  }
  const { sentences = [], offers = [], ...rest } = outlookOf(state, found);
  const apart = state.households.join("\n");
  const asks = Boolean(apart) && to === "people" && !settings.apart;
  return {
    ...rest,
    sentences: [
      ...sentences,
      left.length > 0 && "There are too few seats for everyone.",
      asks && "Names that share a line count as separate people.",
    ],
    offers: [...offers, asks && { text: "Keep them apart", set: { apart } }],
  };
}

/** @type {Panel<State, Found>} */
export const draw = new Panel("draw", { ...subject, study, report });
const button = find("#do-draw", HTMLElement);
find(".status", HTMLElement, draw.element).append(button);

draw.drawings.push(({ to, drawn }, { placement }) => {
  draw.element.dataset.mode = to;
  button.textContent = drawn.length ? "Draw again" : "Draw";
  if (!draw.inquiry.isStale) setUseful(button, drawn.length > 0 || Boolean(placement));
});
onClick("#do-draw", draw.element, () => {
  if (button.ariaDisabled) return;
  draw.perform(async (ask) => {
    const seed = randomSeed();
    const { samples } = await ask("chessboard", drawOf(draw.state, seed));
    draw.whenAnswered(() =>
      find(".pairs", HTMLElement, draw.element).scrollIntoView({ block: "nearest" }),
    );
    return { seed: String(seed), drawn: cellsToText(samples?.[0] ?? []) };
  });
});

// The Chessboard tab, and what each of its controls does to the document.

import { picked } from "../document.js";
import { find, onClick, setText, setUseful } from "../dom.js";
import { listen } from "../grid/gestures.js";
import { widthOf } from "../grid/rows.js";
import { percent, randomSeed, wholeNumber } from "../numbers.js";
import { addBoard } from "../panel/board.js";
import { bindCanvas } from "../panel/fields.js";
import { Panel } from "../panel/panel.js";
import { rewritten } from "../panel/source.js";
import { drawChart, onChartClick } from "./chart.js";
import { report } from "./report.js";
import { largestOdds, scene } from "./scene.js";
import * as subject from "./state.js";
import { isPlain, study } from "./study.js";

/** @import { State } from "./state.js" */
/** @import { Found } from "./study.js" */

/** @type {Panel<State, Found>} */
export const chessboard = new Panel("chessboard", { ...subject, study, report });
const { element, inquiry } = chessboard;
const view = addBoard(chessboard, scene);
const slider = find("[type=range]", HTMLInputElement, element);
const another = find("#another", HTMLElement);
const ways = find("#ways", HTMLElement);

/**
 * A click must not lose a weight, nor change the odds that it is meant to read.
 * @param {State} state
 */
const onlyLooks = ({ weights, show }) => Boolean(weights) || show === "odds";

/** @type {(state: State, found: Partial<Found>) => void} */
function drawControls(state, found) {
  ways.classList.toggle("stale", inquiry.status === "paused");
  if (inquiry.isStale) return;
  const { rows, settings, weights } = state;
  const { k = wholeNumber(settings.k), rook_numbers: numbers, lacks, placement } = found;
  slider.max = String(Math.max(k || 0, Math.min(rows.length, widthOf(rows))));
  slider.value = String(k || 0);
  element.dataset.mode = onlyLooks(state) ? "look" : "paint";
  find(".figure", HTMLElement, element).hidden = !(
    found.probabilities ||
    weights ||
    state.rowNames
  );
  find(".size", HTMLElement, element).hidden = Boolean(weights);
  find(".scale-key", HTMLElement, element).hidden = !found.probabilities;
  setText(find(".scale-key .most", HTMLElement, element), percent(largestOdds(found), 1));
  setUseful(another, Boolean(placement?.length));
  ways.hidden = !isPlain(state);
  const excuse =
    lacks?.includes("numbers") && "Counting for every k is beyond the server's limits.";
  drawChart(numbers ?? (excuse || "Not counted yet."), k);
}

const paint = bindCanvas(chessboard, {
  rowsOf: () => chessboard.state.rows,
  patchFor: (rows) =>
    rewritten(picked(chessboard.state.settings, subject.PROBLEM), subject.READER, rows),
  ink: "#",
  filler: "#",
});

listen(view, {
  begin: (cell, erases) => (onlyLooks(chessboard.state) ? () => {} : paint(cell, erases)),
  end: () => chessboard.endStroke(),
});
chessboard.drawings.push(drawControls);
onChartClick((k) => chessboard.change({ k: String(k) }));
onClick("#another", element, () => {
  if (!another.ariaDisabled) chessboard.change({ show: "placement", seed: String(randomSeed()) });
});

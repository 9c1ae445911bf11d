// Turns the work that release 1.1 stored into documents. Its record was `{time, work}`, and `work`
// had `{past, state, future}` for each tab.

import { filtered } from "./document.js";
import { hasAny, veiled } from "./mines/state.js";

/** @import { Doc } from "./document.js" */
/** @import { Work } from "./storage.js" */

/** @param {string[]} [rows] */
const marksOf = (rows = []) => (hasAny(rows) ? rows.join("\n") : "");

/**
 * @param {string} tab
 * @param {any} state
 * @returns {Doc}
 */
function documentOf(tab, state) {
  const { source, rows, rule, total, picture, mode, show, tool, k } = state;
  const field = source?.isFile ? "text" : tab === "mines" ? "grid" : "board";
  /** @type {Doc} */
  const doc = {
    rule,
    total,
    mode,
    show,
    tool,
    k,
    [field]: source?.text ?? rows.join("\n"),
    legend: source?.legend,
    header: source?.header,
    known: marksOf(state.marks),
    given: marksOf(state.given),
    game: state.secret?.length ? veiled(state.secret) : "",
    picture: picture?.join("\n"),
    seed: state.seed?.toString(),
    row_names: source ? "" : JSON.stringify(state.rowNames),
    col_names: source ? "" : JSON.stringify(state.colNames),
  };
  // A box that was emptied stays so, whatever the text says.
  return filtered(doc, (name) => doc[name] || (source?.notes && state[name] === ""));
}

/**
 * @param {{ time: number, work: Record<string, any> }} record
 * @param {string} window
 * @returns {Work[]}
 */
export const upgraded = ({ time, work }, window) =>
  Object.entries(work).flatMap(([tab, steps]) => {
    if (!steps) return [];
    const convert = (/** @type {object} */ state) => documentOf(tab, state);
    const [past, future] = [steps.past.map(convert), steps.future.map(convert)];
    return { version: 2, window, tab, time, past, present: convert(steps.state), future };
  });

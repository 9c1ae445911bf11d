// Ties a panel's controls to its document, both ways.

import { find, onClick } from "../dom.js";
import { at, resized, widthOf, withCells } from "../grid/rows.js";

/** @import { Doc } from "../document.js" */
/** @import { Stroke } from "../grid/gestures.js" */
/** @import { Cell } from "../grid/rows.js" */
/** @import { Panel } from "./panel.js" */

/**
 * @param {Panel<any, any>} panel
 * @param {HTMLInputElement} input or a select or a text area
 * @param {() => string} valueOf
 * @param {(value: string) => void} take
 */
function bind(panel, input, valueOf, take) {
  const isTick = input.type === "radio" || input.type === "checkbox";
  /** @type {string | undefined} */
  let drawn;
  input.addEventListener("input", () => take(isTick && !input.checked ? "" : input.value));
  input.addEventListener("blur", () => isTick || !panel.reading || (input.value = valueOf()));
  panel.drawings.push(() => {
    // Until the text is read, what it states is not known.
    if (!panel.reading && panel.inquiry.isStale) return;
    const value = valueOf();
    if (isTick) input.checked = input.value === value;
    // What is half typed stays, until the document has news.
    else if (value !== drawn && value !== input.value && input.validity.valid) input.value = value;
    // A setting that is in force is never folded away.
    if (value && value !== drawn) input.closest("details")?.toggleAttribute("open", true);
    drawn = value;
  });
}

/**
 * Every control that has a setting's name holds that setting.
 * @param {Panel<any, any>} panel
 */
export function bindSettings(panel) {
  for (const element of panel.element.querySelectorAll("[name]")) {
    const input = /** @type {HTMLInputElement} */ (element);
    const { name, type } = input;
    if (!panel.subject.SETTINGS.includes(name)) continue;
    const run = ["text", "textarea", "range"].includes(type) ? name : "";
    const take = (/** @type {string} */ value) => panel.change({ [name]: value }, run);
    bind(panel, input, () => panel.state.settings[name] ?? "", take);
    if (type === "range") input.addEventListener("change", () => panel.history.endRun());
  }
}

/**
 * A grid of two symbols that is painted, resized and cleared.
 * @param {Panel<any, any>} panel
 * @param {object} canvas
 * @param {() => string[]} canvas.rowsOf
 * @param {(rows: string[]) => Doc} canvas.patchFor
 * @param {string} canvas.ink the symbol that is not a dot
 * @param {string} canvas.filler for new rows and columns
 * @returns {(cell: Cell, erases: boolean) => Stroke}
 */
export function bindCanvas(panel, { rowsOf, patchFor, ink, filler }) {
  /** @param {string[]} rows */
  const sidesOf = (rows) => [rows.length, widthOf(rows)];

  ["height", "width"].forEach((name, axis) => {
    const input = find(`[name=${name}]`, HTMLInputElement, panel.element);
    // The size follows each key, so it never changes later, under a pointer. Each key starts from
    // the grid before the first, so that the 1 of 12 cuts nothing off.
    let before = rowsOf();
    const resize = (/** @type {string} */ value) => {
      if (panel.history.run !== name) before = rowsOf();
      if (!value) return;
      if (!input.validity.valid) {
        if (panel.history.run === name) panel.change(patchFor(before), name);
        return;
      }
      const [height, width] = sidesOf(before).map((side, i) =>
        i === axis ? +value : side || +value,
      );
      panel.change(patchFor(resized(before, height, width, filler)), name);
    };
    bind(panel, input, () => String(sidesOf(rowsOf())[axis] || ""), resize);
  });
  for (const [selector, symbol] of Object.entries({ ".fill": ink, ".clear": "." })) {
    onClick(selector, panel.element, () => {
      const [height, width] = sidesOf(rowsOf());
      if (height) panel.change(patchFor(resized([], height, width, symbol)));
    });
  }
  return (first, erases) => {
    const symbol = erases || at(rowsOf(), first) === ink ? "." : ink;
    return (cells) => {
      if (!panel.isLocked) panel.change(patchFor(withCells(rowsOf(), cells, symbol)), "stroke");
    };
  };
}

// Gives a panel its board and its text box.

import { ProblemError } from "../api.js";
import { find, onClick } from "../dom.js";
import { GridView } from "../grid/view.js";
import { textOf } from "./source.js";
import { TextBox } from "./text_box.js";

/** @import { Scene } from "../grid/view.js" */
/** @import { Panel } from "./panel.js" */

/**
 * @param {Panel<any, any>} panel
 * @param {(state: any, found: any) => Scene} sceneOf
 */
export function addBoard(panel, sceneOf) {
  const { element, inquiry } = panel;
  const view = new GridView(
    find(".grid", HTMLElement, element),
    find(".readout", HTMLElement, element),
  );
  const box = new TextBox(
    element,
    (text) => panel.editText(text),
    (text, isTyped) => panel.replaceText(text, isTyped),
  );
  const problem = () => (inquiry.error instanceof ProblemError ? inquiry.error.problem : undefined);
  onClick(".show-me", element, () => box.select(problem() ?? {}));

  panel.drawings.push((state, found) => {
    const { doc, reader, reading, isLocked } = panel;
    if (reader && inquiry.status !== "paused") {
      box.show(textOf(reader.editable?.(doc) ?? doc, reader));
    }
    view.element.ariaDisabled = isLocked ? "true" : null;
    // The last board stays, dimmed, through a slip in the typing.
    const keepsLast = !reading && (inquiry.isStale || panel.history.run === "text");
    if (!keepsLast) view.show(sceneOf(state, found));
    if (inquiry.isStale) return;
    const { line, row = line } = problem() ?? {};
    find(".show-me", HTMLElement, element).hidden = !reader || row === undefined;
    // The key explains only the looks that are on the board.
    for (const swatch of element.querySelectorAll(".key i")) {
      const isUsed = view.element.getElementsByClassName(swatch.className).length > 0;
      swatch.parentElement?.toggleAttribute("hidden", !isUsed);
    }
  });
  return view;
}

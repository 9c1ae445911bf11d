// Draws what every panel has: its fields, the examples, the answer, Undo and Redo, and the command.

import { ProblemError } from "../api.js";
import { toFragment } from "../document.js";
import { create, find, onClick, setUseful } from "../dom.js";
import { counted } from "../numbers.js";
import { PRESETS } from "../presets.js";
import { shareCommand } from "../share.js";
import { adviceFor, offersFor, PageError, settingOf } from "./advice.js";
import { bindSettings } from "./fields.js";
import { Result } from "./result.js";

/** @import { Report } from "./result.js" */
/** @typedef {import("./panel.js").Panel<any, any>} Panel */

const NOT_UTF8 = "Some letters could not be read. Save the file as UTF-8, and open it again.";

/** @type {(panel: Panel) => Report} */
function reportOf({ subject, state, reading, inquiry: { status, error, found } }) {
  if (status === "failed") return { ...adviceFor(error, subject.SETTINGS), tone: "bad" };
  if (reading?.cases) {
    const headline = counted(reading.cases, "contest case");
    return { headline, listing: found.cases, copy: found.cases };
  }
  if (!reading) return {};
  const { offers = [], ...report } = subject.report(state, found);

  return {
    ...report,
    notes: reading.notes,
    offers: [...offersFor(reading.fixes, subject.SETTINGS), ...offers],
  };
}

/** @param {Panel} panel */
function markCulprit({ element, inquiry: { error } }) {
  const isRefusal = error instanceof ProblemError && error.problem.status === 400;
  const name = isRefusal
    ? settingOf(error.problem.field)
    : error instanceof PageError && error.field;
  const fields = [...element.querySelectorAll("textarea, input, select")];
  const named = fields.find((field) => field.getAttribute("name") === name);
  const culprit = named ?? (isRefusal && element.querySelector(".text textarea"));
  for (const field of fields) field.ariaInvalid = field === culprit ? "true" : null;
  named?.closest("details")?.toggleAttribute("open", true);
}

/** @param {Panel} panel */
function addExamples(panel) {
  for (const [name, example] of Object.entries(PRESETS[panel.id])) {
    const link = find(".presets", HTMLElement, panel.element).appendChild(create("a", {}, name));
    panel.drawings.push((state) => {
      const doc = panel.subject.exampleFor?.(example, state) ?? example;
      link.setAttribute("href", toFragment(panel.id, doc));
      link.ariaCurrent = panel.isFrom(example) ? "true" : null;
    });
  }
}

/** @param {Panel} panel */
export function display(panel) {
  const { element, history, inquiry } = panel;
  for (const slot of element.querySelectorAll("slot")) {
    slot.replaceWith(find(`#${slot.name}`, HTMLTemplateElement).content.cloneNode(true));
  }
  const result = new Result(
    element,
    () => panel.retry(),
    () => panel.cancel(),
    (set) => panel.change(set),
  );
  onClick(".undo", element, () => panel.travel(false));
  onClick(".redo", element, () => panel.travel(true));
  bindSettings(panel);
  addExamples(panel);
  panel.drawings.push(() => {
    setUseful(find(".undo", HTMLElement, element), history.canUndo);
    setUseful(find(".redo", HTMLElement, element), history.canRedo);
    result.showStatus(inquiry.status, inquiry.ms);
    if (inquiry.isStale) return;
    const { notes = [], ...report } = reportOf(panel);
    const isGarbled = Object.values(panel.doc).some((value) => value?.includes("\ufffd"));
    result.show({ ...report, notes: isGarbled ? [NOT_UTF8, ...notes] : notes });
    shareCommand(inquiry.request);
    markCulprit(panel);
  });
}

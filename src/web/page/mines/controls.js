// The Mines tab, and what each of its controls does to the document.

import { create, find, onClick, setText, setUseful } from "../dom.js";
import { listen } from "../grid/gestures.js";
import { at, mapped } from "../grid/rows.js";
import { addBoard } from "../panel/board.js";
import { bindCanvas } from "../panel/fields.js";
import { Panel } from "../panel/panel.js";
import { canGuess, hintPlayed, lessonOf } from "./coach.js";
import { newPuzzle, newToPlay, pictureOrder, readPicture } from "./maker.js";
import { marked, withClue, withMarks } from "./moves.js";
import { report } from "./report.js";
import { clueIsSafe, offsetsOf } from "./rules.js";
import { scene } from "./scene.js";
import * as subject from "./state.js";
import { study } from "./study.js";

/** @import { Doc } from "../document.js" */
/** @import { Stroke } from "../grid/gestures.js" */
/** @import { Cell } from "../grid/rows.js" */
/** @import { Ask } from "../panel/inquiry.js" */
/** @import { State } from "./state.js" */
/** @import { Found } from "./study.js" */

/** @type {Record<string, string | undefined>} */
const MARK_KEYS = { m: "*", f: "*", s: ".", delete: "?", backspace: "?" };

/** @type {Panel<State, Found>} */
export const mines = new Panel("mines", { ...subject, study, report });
const { element } = mines;
const view = addBoard(mines, scene);
const keypad = find("#keypad", HTMLElement);
const slider = find("[name=step]", HTMLInputElement, element);

const paint = bindCanvas(mines, {
  rowsOf: () => mines.state.picture,
  patchFor: (picture) => ({ picture: picture.join("\n") }),
  ink: "*",
  filler: ".",
});

const canMark = () => !mines.isLocked && !mines.state.outcome;

/** @type {(cell: Cell, mark: string) => boolean} in a game, a flag keeps its cell from opening */
const isShielded = (cell, mark) =>
  mark === "." && Boolean(mines.state.secret) && at(mines.state.marks, cell) === "*";

/** @type {(first: Cell, isOther: boolean) => Stroke} */
function beginMarking(first, isOther) {
  const { tool, marks, secret } = mines.state;
  const chosen = (tool === "*") === isOther ? "." : "*";
  const mark = at(marks, first) === chosen ? "?" : chosen;
  const isIdle = tool === "clue" || (tool === "look" && !isOther) || isShielded(first, mark);
  return (cells) => {
    // A slip of the hand must not open the next cell of a game.
    if (isIdle || !canMark() || (secret && mark === "." && cells[0] !== first)) return;
    const patch = marked(mines.state, { [mark]: cells });
    if (patch) mines.change(patch, "stroke");
  };
}

/** @type {(cell: Cell, key: string) => boolean} */
function type(cell, key) {
  const { state } = mines;
  if (state.mode === "make" || !canMark()) return false;
  const mark = MARK_KEYS[key];
  const patch = mark && !isShielded(cell, mark) && marked(state, { [mark]: [cell] });
  const clue = mark === "?" ? mark : key;
  const isClue = clue === "?" || (/^\d$/.test(clue) && Number(clue) <= offsetsOf(state).length);
  if (patch) mines.change(patch);
  else if (isClue && state.mode === "solve") mines.change(withClue(state, cell, clue));
  return Boolean(mark) || isClue;
}

/** @param {(ask: Ask, state: State) => Promise<Doc>} make */
function order(make) {
  mines.perform((ask, found) => {
    found.isMaking = true;
    return make(ask, mines.state);
  });
  find(".intro", HTMLElement, element).scrollIntoView({ block: "nearest" });
}

/** @type {(state: State, found: Partial<Found>) => void} */
function drawControls(state, found) {
  const { mode, tool, kind, secret, marks } = state;
  element.dataset.mode = mode;
  keypad.hidden = tool !== "clue";
  view.element.classList.toggle("aiming", tool === "clue");
  keypad.querySelectorAll("button").forEach((button) => {
    button.hidden = Number(button.textContent) > offsetsOf(state).length;
  });
  setText(find("#safe-name", HTMLElement), secret ? "Open" : "Safe");
  setUseful(find("#clear-marks", HTMLElement), subject.hasAny(marks) && canMark());
  find("#luck", HTMLElement).hidden = !clueIsSafe(kind);
  const offersGuess = mode === "play" ? canGuess(state) : clueIsSafe(state.rule);
  for (const label of element.querySelectorAll(".guess")) {
    label.toggleAttribute("hidden", !offersGuess);
  }
  if (mines.inquiry.isStale) return;

  const { steps = 0, because = [] } = lessonOf(state, found) ?? {};
  find("#stepper", HTMLElement).hidden = steps < 2;
  slider.max = String(steps);
  slider.value = String(state.step);
  find(".figure", HTMLElement, element).hidden = !found.probabilities;
  find("[value=alternative]", HTMLInputElement).disabled = !found.alternative;
  const total = find("#total", HTMLElement);
  /** @param {{ kind: string }[]} facts */
  const hasTotal = (facts) => facts.some((fact) => fact.kind === "total_mines");
  total.classList.toggle("clashing", hasTotal(found.conflict ?? []));
  total.classList.toggle("reason", hasTotal(because));
}

mines.drawings.push(drawControls);
mines.takeText = (text) =>
  mines.reader ? mines.replaceText(text) : mines.perform((ask) => readPicture(ask, text));
listen(view, {
  begin: (cell, isOther) => (mines.state.mode === "make" ? paint : beginMarking)(cell, isOther),
  end: () => mines.endStroke(),
  type,
});
for (let level = 1; level <= 10; level++) {
  const words = `${level}${{ 1: ", easiest", 10: ", hardest" }[level] ?? ""}`;
  find("[name=level]", HTMLElement).append(create("option", { value: `${level}` }, words));
}
for (const key of "0123456789?") {
  const button = keypad.appendChild(create("button", { type: "button" }, key));
  button.addEventListener("click", ({ detail }) => {
    type(view.cursor, key);
    // After a click, the keys go on working on the board.
    if (detail) view.element.focus({ preventScroll: true });
  });
}
for (const [selector, by] of Object.entries({ "#earlier": -1, "#later": 1 })) {
  onClick(selector, element, () => {
    slider.stepUp(by);
    mines.change({ step: slider.value });
  });
}
// A second press makes the move that the first one showed, and shows the next.
onClick("#hint", element, () =>
  mines.whenAnswered(() => {
    const played = mines.state.show === "hint" && hintPlayed(mines.state, mines.inquiry.found);
    if (canMark()) mines.change({ ...played, show: "hint" });
  }),
);
onClick("#check", element, () => mines.change({ show: "mistakes" }));
onClick("#clear-marks", element, () => {
  const { state } = mines;
  if (canMark())
    mines.change(
      withMarks(
        state,
        mapped(state.marks, () => "?"),
      ),
    );
});
onClick("#new", element, () => order(newToPlay));
onClick("#make", element, () => order((ask, state) => newPuzzle(ask, state, pictureOrder(state))));

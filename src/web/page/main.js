// Keeps the address and the stored work in step with the document of the open tab.

import { chessboard } from "./chessboard/controls.js";
import { differences, fromFragment, toFragment } from "./document.js";
import { create, find } from "./dom.js";
import { draw } from "./draw/controls.js";
import { listenForText } from "./intake.js";
import { mines } from "./mines/controls.js";
import { PRESETS } from "./presets.js";
import { shareLink } from "./share.js";
import { save, savedWork } from "./storage.js";

/** @typedef {import("./panel/panel.js").Panel<any, any>} Panel */

/** Firefox takes 1 MiB in a URL, and 16 MiB in the state of a history entry. */
const [LONGEST_LINK, LONGEST_STATE] = [1_000_000, 6_000_000];
const RETRY_MS = 1000;

/** @type {Panel[]} */
const panels = [mines, chessboard, draw];
/** @type {Panel | undefined} */
let current;
let retry = 0;

/**
 * The history entry holds the fragment too, so that Back finds a board too large for the address.
 * Browsers refuse or ignore this when it comes in quick succession, as from a slider.
 * @param {string} fragment
 * @param {string} address
 */
function setAddress(fragment, address) {
  clearTimeout(retry);
  const state = { fragment: fragment.length <= LONGEST_STATE ? fragment : address };
  try {
    history.replaceState(state, "", address || location.href);
  } catch {
    // It is tried again below.
  }
  if (history.state?.fragment !== state.fragment) {
    retry = setTimeout(setAddress, RETRY_MS, fragment, address);
  }
}

/** @param {Panel} panel */
function publish(panel) {
  const fragment = toFragment(panel.id, panel.link);
  const fits = fragment.length <= LONGEST_LINK;
  shareLink(fits ? fragment : undefined);
  // A first visit keeps its plain address, and stores nothing.
  const isUntouched = !panel.history.canRedo && panel.doc === Object.values(PRESETS[panel.id])[0];
  if (!isUntouched) save(panel.id, panel.history.record);
  const address = fits ? fragment : `#${panel.id}`;
  setAddress(fragment, isUntouched && !location.hash ? "" : address);
}

function route() {
  const { tab, doc } = fromFragment(history.state?.fragment ?? location.hash);
  const wanted = panels.find(({ id }) => id === tab) ?? mines;
  // Back to another tab finds its latest work. So does a reload of release 1.1, which wrote "own".
  const isReturn = current ? history.state && current !== wanted : history.state === "own";
  current = wanted;
  for (const panel of panels) {
    if (panel !== wanted) panel.close();
    find(`nav [href="#${panel.id}"]`, HTMLElement).ariaCurrent = panel === wanted ? "page" : null;
  }
  const isKnown = isReturn && !wanted.history.isBlank;
  wanted.open(wanted.id === tab && !isKnown ? doc : undefined);
}

/**
 * Goes on with the window's own work, or else the latest. What other windows left is offered
 * beside the examples.
 * @param {Panel} panel
 */
function restore(panel) {
  const [first, ...others] = savedWork(panel.id);
  if (first) panel.history.record = first;
  const known = first ? [...first.past, first.present, ...first.future] : [];
  for (const { present, time } of others) {
    if (known.some((doc) => panel.isView(differences(doc, present)))) continue;
    known.push(present);
    const when = new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
    const link = create("a", { href: toFragment(panel.id, present) }, `Your work of ${when}`);
    find(".presets", HTMLElement, panel.element).prepend(link);
  }
}

/**
 * @param {Event} event
 * @param {boolean} isRedo
 */
function travel(event, isRedo) {
  event.preventDefault();
  current?.travel(isRedo);
}

for (const panel of panels) {
  restore(panel);
  panel.onChange = () => publish(panel);
}

// A field's own undo would know nothing of the board, so the panel's takes its place everywhere.
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const key = /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code;
  if (key === "KeyZ") travel(event, event.shiftKey);
  else if (key === "KeyY" && event.ctrlKey) travel(event, true);
});
addEventListener("beforeinput", (event) => {
  if (event.inputType.startsWith("history")) travel(event, event.inputType === "historyRedo");
});
listenForText((text) => current?.takeText(text.replace(/\r\n?/g, "\n")));
addEventListener("popstate", route);
route();

// The cards that say what was found, and how the asking goes.

import { copyOnClick } from "../clipboard.js";
import { create, find, setText } from "../dom.js";
import { groupDigits } from "../numbers.js";

/** @import { Doc } from "../document.js" */
/** @import { Status } from "./inquiry.js" */
/** @typedef {{ text: string, set: Doc }} Offer a button, and the settings that it makes */
/**
 * @typedef {object} Report
 * @property {string} [headline]
 * @property {"good" | "warn" | "bad"} [tone]
 * @property {string} [count] digits, all shown
 * @property {string} [listing] lines
 * @property {string} [copy] what the Copy button gives
 * @property {(string | false | null | undefined)[]} [sentences]
 * @property {string[]} [notes] on how the text was read
 * @property {(Offer | false | null | undefined)[]} [offers]
 * @property {string[][]} [pairs] a draw: who takes whom
 */

/** More digits than fit on a line. */
export const LONG_COUNT = 21;

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {string[]} texts
 */
function setItems(parent, tag, attributes, texts) {
  if (texts.join("") === parent.textContent) return;
  parent.replaceChildren(...texts.map((text) => create(tag, attributes, text)));
}

/**
 * A name that a spreadsheet will take as text, and not as a formula or the start of a quotation.
 * @param {string} name
 */
const inert = (name) => name.replace(/\s+/g, " ").replace(/^(?= ?[=+\-@"])/, "'");

export class Result {
  /** @type {Report} */
  #report = {};
  #parts;
  #pairs;

  /**
   * @param {HTMLElement} panel
   * @param {() => void} onRetry
   * @param {() => void} onCancel
   * @param {(set: Doc) => void} onOffer
   */
  constructor(panel, onRetry, onCancel, onOffer) {
    const card = (this.element = find(".result", HTMLElement, panel));
    /** @param {string} selector */
    const part = (selector) => find(selector, HTMLElement, card);
    this.#parts = {
      headline: part(".headline"),
      count: part(".count"),
      listing: part(".listing"),
      note: part(".note"),
      notes: part(".notes"),
      status: part("[role=status]"),
      offers: part(".offers"),
      answer: part(".answer"),
      again: part(".again"),
      copy: find(".copy", HTMLButtonElement, card),
    };
    const { again, offers, answer, copy } = this.#parts;
    again.addEventListener("click", ({ detail }) => {
      // The second click of a double click would land on the button's opposite.
      if (detail < 2) (again.textContent === "Cancel" ? onCancel : onRetry)();
    });
    offers.addEventListener("click", ({ target }) => {
      answer.focus({ preventScroll: true }); // The button is about to go.
      const words = /** @type {Element} */ (target).textContent;
      const offer = this.#report.offers?.find((one) => one && one.text === words);
      if (offer) onOffer(offer.set);
    });
    copyOnClick(copy, () => this.#report.copy ?? "");

    this.#pairs = panel.querySelector(".pairs");
    for (const button of this.#pairs?.querySelectorAll("button") ?? []) {
      const lineOf = (/** @type {string[]} */ pair) => pair.map(inert).join(button.value);
      copyOnClick(button, () => (this.#report.pairs ?? []).map(lineOf).join("\n"));
    }
  }

  /**
   * @param {Status} status
   * @param {number} ms
   */
  showStatus(status, ms) {
    this.element.dataset.status = status;
    if (status === "waiting" || status === "paused") return;
    const time = ms.toLocaleString("en", { maximumSignificantDigits: 2 });
    const words = {
      working: "Solving…",
      done: ms ? `Solved in ${time} ms` : "",
      cancelled: "Cancelled",
      failed: "",
    };
    setText(this.#parts.status, words[status]);
    const again = { working: "Cancel", done: "Solve again" }[String(status)] ?? "Try again";
    setText(this.#parts.again, again);
  }

  /** @param {Report} report */
  show(report) {
    const parts = this.#parts;
    const { headline = "", tone = "", count = "", listing = "", sentences = [] } = report;
    setText(parts.headline, headline);
    parts.headline.dataset.tone = tone;
    if (count !== parts.count.textContent) parts.count.replaceChildren(groupDigits(count));
    // A long count scrolls, which takes a tab stop.
    parts.count.tabIndex = parts.count.classList.toggle("long", count.length > LONG_COUNT) ? 0 : -1;
    setText(parts.listing, listing);
    setText(parts.note, sentences.filter(Boolean).join(" "));
    setItems(parts.notes, "li", {}, report.notes ?? []);
    setItems(
      parts.offers,
      "button",
      { type: "button", class: "small primary" },
      (report.offers ?? []).flatMap((offer) => (offer ? [offer.text] : [])),
    );
    parts.copy.hidden = !report.copy;
    const lines = (report.pairs ?? []).map((pair) =>
      create("tr", {}, ...pair.map((name) => create("td", {}, create("bdi", {}, name)))),
    );
    this.#pairs?.toggleAttribute("hidden", !lines.length);
    this.#pairs?.querySelector("tbody")?.replaceChildren(...lines);
    this.#report = report;
  }
}

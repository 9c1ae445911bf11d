// A text area for grids. A very long text would stall the browser, so it shows a part at a time.

import { find } from "../dom.js";

/** In characters. */
const [LONGEST_WHOLE, LONGEST_PART] = [120_000, 20_000];

/** @type {(text: string, end: number) => number} */
const lineAt = (text, end) => text.slice(0, end).split("\n").length;

export class TextBox {
  #text = "";
  /** The part of the text that is in the box. */
  #start = 0;
  #end = 0;
  #caption;

  /**
   * @param {HTMLElement} panel
   * @param {(text: string) => void} onEdit
   * @param {(text: string, isTyped: boolean) => void} onReplace nothing of the old text is left
   */
  constructor(panel, onEdit, onReplace) {
    const box = (this.element = find("textarea", HTMLTextAreaElement, panel));
    this.#caption = find(".part", HTMLElement, panel);
    const isAllSelected = () =>
      !(box.value.slice(0, box.selectionStart) + box.value.slice(box.selectionEnd)).trim();
    /** @param {string} part */
    const spliced = (part) => this.#text.slice(0, this.#start) + part + this.#text.slice(this.#end);

    let replacesAll = false;
    box.addEventListener("beforeinput", () => (replacesAll = isAllSelected()));
    box.addEventListener("input", () => {
      if (replacesAll) [this.#start, this.#end] = [0, this.#text.length];
      this.#text = spliced(box.value);
      this.#end = this.#start + box.value.length;
      this.#drawCaption();
      if (replacesAll) onReplace(this.#text, true);
      else onEdit(this.#text);
    });
    box.addEventListener("paste", (event) => {
      const pasted = event.clipboardData?.getData("text/plain") ?? "";
      const { value, selectionStart, selectionEnd } = box;
      if (isAllSelected()) onReplace(pasted.replace(/\r\n?/g, "\n"), false);
      else if (pasted.length <= LONGEST_WHOLE) return;
      else onEdit(spliced(value.slice(0, selectionStart) + pasted + value.slice(selectionEnd)));
      event.preventDefault();
    });
  }

  /** @param {string} text */
  show(text) {
    if (text === this.#text) return;
    this.#text = text;
    this.#showAround(0);
  }

  /**
   * Selects the cell that the server refused if its row is packed, and else its line.
   * @param {{ line?: number, row?: number, col?: number }} problem
   */
  select({ line, row = 0, col = NaN }) {
    const lines = [...this.#text.matchAll(line ? /^.*$/gm : /^.*[^ \n].*$/gm)];
    const { index = 0, 0: words = "" } = lines[line ? line - 1 : row] ?? {};
    const cell = /[\s,;|]/.test(words.trim()) ? undefined : [...words.matchAll(/\S/gu)][col];
    const [start, length] = [index + (cell?.index ?? 0), (cell?.[0] ?? words).length];
    this.#showAround(start);

    const box = this.element;
    box.focus();
    box.setSelectionRange(start - this.#start, start - this.#start + length);
    const down = lineAt(box.value, box.selectionStart) / lineAt(box.value, Infinity);
    const across = (start - index) / words.length;
    box.scrollTo(
      across * box.scrollWidth - box.clientWidth / 2,
      down * box.scrollHeight - box.clientHeight / 2,
    );
  }

  /** @param {number} place */
  #showAround(place) {
    const text = this.#text;
    const reach = text.length > LONGEST_WHOLE ? LONGEST_PART / 2 : Infinity;
    const [start, end] = [Math.max(0, place - reach), Math.min(text.length, place + reach)];
    // Whole lines, unless one line is too long by itself.
    const [first, last] = [text.indexOf("\n", start) + 1, text.lastIndexOf("\n", end)];
    this.#start = start > 0 && first > 0 && first <= place ? first : start;
    this.#end = end < text.length && last > place ? last : end;
    this.element.value = text.slice(this.#start, this.#end);
    this.#drawCaption();
  }

  #drawCaption() {
    this.#caption.hidden = this.#end - this.#start === this.#text.length;
    if (this.#caption.hidden) return;
    const [first, last, all] = [this.#start, this.#end, Infinity].map((end) =>
      lineAt(this.#text, end),
    );
    this.#caption.textContent = `The box shows lines ${first} to ${last} of ${all}. The rest are kept.`;
  }
}

// A text area for grids. A very long text would stall the browser's layout, so it is kept aside.

import { find } from "./dom.js";

const LONGEST_SHOWN = 50_000;

export class TextBox {
  #aside = "";
  #prompt;

  /**
   * @param {string} selector
   * @param {() => void} onEdit
   */
  constructor(selector, onEdit) {
    this.element = find(selector, HTMLTextAreaElement);
    this.#prompt = this.element.placeholder;
    this.element.addEventListener("input", () => {
      this.#keepAside("");
      onEdit();
    });
    this.element.addEventListener("paste", (event) => {
      const pasted = event.clipboardData?.getData("text/plain") ?? "";
      if (pasted.length <= LONGEST_SHOWN) return;
      event.preventDefault();
      const { value, selectionStart, selectionEnd } = this.element;
      this.value = value.slice(0, selectionStart) + pasted + value.slice(selectionEnd);
      onEdit();
    });
  }

  get value() {
    return this.#aside || this.element.value;
  }

  set value(text) {
    this.#keepAside(text.length > LONGEST_SHOWN ? text : "");
    this.element.value = this.#aside ? "" : text;
  }

  /** @param {string} text */
  #keepAside(text) {
    this.#aside = text;
    this.element.placeholder = text
      ? `${text.length.toLocaleString("en")} characters, too many to edit here.\n` +
        "Type or paste to replace them."
      : this.#prompt;
  }
}

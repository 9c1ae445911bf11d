// Finding and making elements, with their types checked.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function find(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`${selector} is not an ${type.name}`);
}

/**
 * Strings among the children become text, never markup.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function create(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** A group of radio buttons. */
export class Choice {
  #buttons;

  /** @param {string} selector */
  constructor(selector) {
    this.element = find(selector, HTMLFieldSetElement);
    this.#buttons = [...this.element.querySelectorAll("input")];
  }

  get value() {
    return (this.#buttons.find((button) => button.checked) ?? this.#buttons[0]).value;
  }

  /** An unknown value picks the first button. */
  set value(value) {
    (this.#buttons.find((button) => button.value === value) ?? this.#buttons[0]).checked = true;
  }
}

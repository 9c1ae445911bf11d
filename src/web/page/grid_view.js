// Draws a grid with a cursor. Only the cells in sight exist as elements, so any size draws at once.

import { keyOf } from "./cells.js";
import { create, find } from "./dom.js";

/** @import { Cell } from "./cells.js" */
/**
 * What a cell shows. Each of its states is a class for the style sheet and words for a screen
 * reader; those that do not hold are false.
 * @typedef {{ text: string, states: (string | false)[] }} Look
 */

const LARGEST_CELL = 56;

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/**
 * Reuses the children that are there, so that the one under a finger outlives a redraw.
 * @param {Element} parent
 * @param {number} count
 * @param {string} role
 */
function childrenOf(parent, count, role) {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  for (let i = parent.children.length; i < count; i++) parent.append(create("div", { role }));
  return [...parent.children];
}

export class GridView {
  rows = 0;
  cols = 0;
  /** @type {Cell} */
  cursor = { row: 0, col: 0 };
  /**
   * Where the server found a fault: a cell, or a whole row.
   * @type {Partial<Cell>}
   */
  #fault = {};
  #size;
  #smallestCell;
  #lookOf;

  /**
   * @param {string} selector
   * @param {number} smallestCell in pixels; a grid that needs smaller ones scrolls
   * @param {(cell: Cell) => Look} lookOf
   */
  constructor(selector, smallestCell, lookOf) {
    this.element = find(selector, HTMLElement);
    this.sheet = this.element.appendChild(create("div", { role: "rowgroup" }));
    this.#size = this.#smallestCell = smallestCell;
    this.#lookOf = lookOf;
    this.element.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.#fit()).observe(this.element, { box: "border-box" });
  }

  get scrolls() {
    return this.element.classList.contains("scrolls");
  }

  /**
   * @param {number} rows
   * @param {number} cols
   */
  resize(rows, cols) {
    [this.rows, this.cols] = [rows, cols];
    this.element.ariaRowCount = String(rows);
    this.element.ariaColCount = String(cols);
    this.cursor = this.#nearest(this.cursor);
    this.#fault = {};
    this.#fit();
  }

  /**
   * Moves the cursor, and scrolls it into sight.
   * @param {Cell} cell
   */
  moveTo(cell) {
    const { row, col } = (this.cursor = this.#nearest(cell));
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.element;
    this.element.scrollTo(
      clamp(scrollLeft, (col + 1) * this.#size - clientWidth, col * this.#size),
      clamp(scrollTop, (row + 1) * this.#size - clientHeight, row * this.#size),
    );
    this.draw();
  }

  /** @param {Partial<Cell>} fault empty for none */
  pointAt(fault) {
    this.#fault = fault;
    if (fault.row !== undefined) this.moveTo({ row: fault.row, col: fault.col ?? 0 });
  }

  /** @param {MouseEvent} event */
  cellAt({ clientX, clientY }) {
    const { top, left } = this.sheet.getBoundingClientRect();
    return this.#nearest({
      row: Math.floor((clientY - top) / this.#size),
      col: Math.floor((clientX - left) / this.#size),
    });
  }

  draw() {
    const { scrollTop, scrollLeft, offsetHeight, offsetWidth } = this.element;
    const [top, height] = this.#inSight(scrollTop, offsetHeight, this.rows);
    const [left, width] = this.#inSight(scrollLeft, offsetWidth, this.cols);
    this.sheet.style.padding = `${top * this.#size}px 0 0 ${left * this.#size}px`;
    this.element.removeAttribute("aria-activedescendant");
    childrenOf(this.sheet, height, "row").forEach((line, i) => {
      line.ariaRowIndex = String(top + i + 1);
      childrenOf(line, width, "gridcell").forEach((element, j) =>
        this.#drawCell(element, { row: top + i, col: left + j }),
      );
    });
  }

  /** @param {Cell} cell */
  #nearest({ row, col }) {
    return { row: clamp(row, 0, this.rows - 1), col: clamp(col, 0, this.cols - 1) };
  }

  #fit() {
    const { offsetHeight, offsetWidth } = this.element;
    const fitting = Math.floor(Math.min(offsetHeight / this.rows, offsetWidth / this.cols)) || 0;
    this.#size = clamp(fitting, this.#smallestCell, LARGEST_CELL);
    this.element.classList.toggle("scrolls", fitting < this.#size);
    this.sheet.style.setProperty("--cell", `${this.#size}px`);
    this.sheet.style.height = `${this.rows * this.#size}px`;
    this.sheet.style.width = `${this.cols * this.#size}px`;
    this.draw();
  }

  /**
   * The first of `total` rows or columns that is in sight, and how many are.
   * @param {number} offset
   * @param {number} extent
   * @param {number} total
   */
  #inSight(offset, extent, total) {
    const count = Math.min(total, Math.ceil(extent / this.#size) + 1);
    return [clamp(Math.floor(offset / this.#size), 0, total - count), count];
  }

  /**
   * @param {Element} element
   * @param {Cell} cell
   */
  #drawCell(element, cell) {
    const { text, states } = this.#lookOf(cell);
    const isFault = cell.row === this.#fault.row && cell.col === (this.#fault.col ?? cell.col);
    const names = [...states, isFault && "invalid"].filter(Boolean);
    const isCursor = cell.row === this.cursor.row && cell.col === this.cursor.col;
    if (element.textContent !== text) element.textContent = text;
    element.id = `${this.element.id}-${keyOf(cell)}`;
    element.className = [...names, isCursor ? "cursor" : ""].join(" ").trim();
    element.ariaColIndex = String(cell.col + 1);
    element.ariaLabel = [text, ...names].filter(Boolean).join(", ") || "blank";
    if (isCursor) this.element.setAttribute("aria-activedescendant", element.id);
  }
}

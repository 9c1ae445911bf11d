// Draws a grid with a cursor. Only the cells in sight exist as elements, so any size draws at once.

import { create, setText } from "../dom.js";
import { percent } from "../numbers.js";
import { keyOf, placeOf } from "./rows.js";

/** @import { Cell } from "./rows.js" */
/**
 * @typedef {object} Look what a cell shows
 * @property {string} [text]
 * @property {unknown[]} states those that hold are classes, and words for a screen reader
 * @property {string} [name] of its row and column
 * @property {number} [odds]
 * @property {number} [shade] from 0 to 1, if not the odds themselves
 */
/**
 * @typedef {object} Scene
 * @property {number} rows
 * @property {number} cols
 * @property {(cell: Cell) => Look} lookOf
 * @property {number} [leastCell] in pixels, for its text: it scrolls rather than shrink further
 * @property {boolean} [isHex] odd rows lie half a cell to the right
 * @property {boolean} [wraps]
 * @property {Look[]} [rowHeads] names or totals, which stay in sight
 * @property {Look[]} [colHeads]
 * @property {(cell: Cell) => Cell[]} [reachOf] cells to point out while this one is pointed at
 * @property {Cell[]} [spotlight] cells to bring into sight, when they are not those of last time
 */

/** A cell's side in pixels: at most, in a grid that scrolls, at least, and to hold a % sign. */
const [LARGEST_CELL, SCROLLED_CELL, SMALLEST_CELL, ROOMY_CELL] = [56, 18, 8, 30];
/** The least side that holds the figures of odds. */
export const ODDS_CELL = 20;
/** The distance between rows of hexagons that are 1 wide. */
const HEX_PITCH = Math.sqrt(3) / 2;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @param {Cell[]} cells */
function boxOf(cells) {
  const box = { top: Infinity, left: Infinity, bottom: 0, right: 0 };
  for (const { row, col } of cells) {
    [box.top, box.bottom] = [Math.min(box.top, row), Math.max(box.bottom, row + 1)];
    [box.left, box.right] = [Math.min(box.left, col), Math.max(box.right, col + 1)];
  }
  return box;
}

/**
 * The pixels that names or totals take beside the cells. A longer name is cut short.
 * @param {Look[]} [heads]
 */
function gutterFor(heads) {
  const longest = heads?.reduce((most, { text = "" }) => Math.max(most, text.length), 0);
  return longest ? clamp(12 + 9 * longest, 24, 96) : 0;
}

/**
 * Reuses the children that are there, so that the one under a finger outlives a redraw.
 * @param {Element} parent
 * @param {number} count
 */
function childrenOf(parent, count) {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  for (let i = parent.children.length; i < count; i++) parent.append(create("div", {}));
  return /** @type {HTMLElement[]} */ ([...parent.children]);
}

/**
 * @param {HTMLElement} element
 * @param {Look} look
 */
function drawCell(element, { text = "", states, name, odds, shade = odds }) {
  const classes = [...states, odds !== undefined && "odds"].filter(Boolean);
  const chance = odds === undefined ? "" : percent(odds);
  setText(element, text);
  element.className = classes.join(" ");
  element.ariaLabel = [name, text, ...classes, chance].filter(Boolean).join(", ") || "blank";
  element.dataset.odds = chance.replace("%", "");
  element.style.setProperty("--shade", shade === undefined ? null : `${100 * shade}%`);
}

/** @type {(cell: Cell, look: Look) => string} */
function describe(cell, { name, odds }) {
  if (odds === undefined) return name ?? "";
  return `${name ?? placeOf(cell).replace("r", "R")}: ${percent(odds, 2)}`;
}

/**
 * Those of `total` rows or columns that are in sight, with one to spare on each side.
 * @param {number} offset in rows or columns
 * @param {number} extent
 * @param {number} total
 */
function inSight(offset, extent, total) {
  const length = Math.min(total, Math.ceil(extent) + 2);
  const first = clamp(Math.floor(offset) - 1, 0, total - length);
  return Array.from({ length }, (_, i) => first + i);
}

export class GridView {
  /** @type {Cell} */
  cursor = { row: 0, col: 0 };
  /** @type {Scene} */
  #scene = { rows: 0, cols: 0, lookOf: () => ({ states: [] }) };
  /** A cell's width, and the distance between rows. */
  #size = SCROLLED_CELL;
  #pitch = SCROLLED_CELL;
  #gutter = { left: 0, top: 0 };
  /** Less than usual while that brings all of a spotlight into sight. */
  #scrolledSize = Infinity;
  #lit = "";
  /** @type {Cell | undefined} under the mouse, or else the last one tapped or reached by key */
  #pointed;
  #readout;

  /**
   * @param {HTMLElement} element
   * @param {HTMLElement} readout tells of the cell that is pointed at
   */
  constructor(element, readout) {
    this.element = element;
    this.#readout = readout;
    this.sheet = element.appendChild(create("div", { role: "rowgroup" }));
    element.addEventListener("scroll", () => this.#draw());
    /** @type {(event: PointerEvent, cell?: Cell) => void} */
    const hover = ({ pointerType }, cell) => {
      if (pointerType !== "mouse" || JSON.stringify(cell) === JSON.stringify(this.#pointed)) return;
      this.#pointed = cell;
      this.#draw();
    };
    this.sheet.addEventListener("pointermove", (event) => hover(event, this.cellAt(event)));
    this.sheet.addEventListener("pointerleave", hover);
    new ResizeObserver(() => this.#fit()).observe(element, { box: "border-box" });
  }

  get isEmpty() {
    return !this.#scene.rows || !this.#scene.cols;
  }

  /** @param {Scene} scene */
  show(scene) {
    const { rows, cols, spotlight = [] } = (this.#scene = scene);
    this.#gutter = { left: gutterFor(scene.rowHeads), top: gutterFor(scene.colHeads) };
    this.element.ariaRowCount = String(rows + Math.sign(this.#gutter.top));
    this.element.ariaColCount = String(cols + Math.sign(this.#gutter.left));
    this.cursor = this.#nearest(this.cursor);
    const lit = spotlight.map(keyOf).join();
    const isNew = lit !== this.#lit;
    this.#lit = lit;
    if (isNew) this.#scrolledSize = Infinity;
    this.#fit();
    if (isNew && lit) this.#reveal(spotlight);
  }

  /**
   * Moves the cursor, and scrolls it into sight.
   * @param {Cell} cell
   */
  moveTo(cell) {
    this.#pointed = this.cursor = this.#nearest(cell);
    this.#scrollTo([this.cursor], 0);
  }

  /** @param {MouseEvent} event */
  cellAt({ clientX, clientY }) {
    const { top, left } = this.sheet.getBoundingClientRect();
    const hex = Number(this.#scene.isHex ?? false);
    const row = Math.floor((clientY - top - this.#gutter.top) / this.#pitch - hex / 6);
    const col = Math.floor((clientX - left - this.#gutter.left) / this.#size - (hex & row) / 2);
    return this.#nearest({ row, col });
  }

  /** @param {Cell} cell */
  #nearest({ row, col }) {
    return { row: clamp(row, 0, this.#scene.rows - 1), col: clamp(col, 0, this.#scene.cols - 1) };
  }

  /**
   * Shows all the cells if any size can, and else the first.
   * @param {Cell[]} cells
   */
  #reveal(cells) {
    const { top, left, bottom, right } = boxOf(cells);
    const { clientHeight, clientWidth } = this.element;
    const size = this.#sizeToFit(bottom - top, right - left, clientHeight, clientWidth);
    const isPossible = size >= SMALLEST_CELL;
    if (isPossible) this.#scrolledSize = size;
    this.#fit();
    this.#scrollTo(isPossible ? cells : cells.slice(0, 1), 2);
  }

  /**
   * Scrolls as little as will show the cells, with a margin of others where there is room.
   * @param {Cell[]} cells
   * @param {number} margin
   */
  #scrollTo(cells, margin) {
    const { top, left, bottom, right } = boxOf(cells);
    /** @type {(offset: number, extent: number, first: number, end: number) => number} */
    const along = (offset, extent, first, end) => {
      const [least, most] = [end - extent, first];
      const spare = Math.min(margin * this.#size, (most - least) / 2);
      return offset >= least && offset <= most
        ? offset
        : clamp(offset, least + spare, most - spare);
    };
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.element;
    this.element.scrollTo(
      along(scrollLeft, clientWidth - this.#gutter.left, left * this.#size, right * this.#size),
      along(scrollTop, clientHeight - this.#gutter.top, top * this.#pitch, bottom * this.#pitch),
    );
    this.#draw();
  }

  /** @type {(rows: number, cols: number, height: number, width: number) => number} */
  #sizeToFit(rows, cols, height, width) {
    const [down, across] = this.#scene.isHex
      ? [(rows + 1 / 3) * HEX_PITCH, cols + 0.5]
      : [rows, cols];
    const { top, left } = this.#gutter;
    return Math.floor(Math.min((height - top) / down, (width - left) / across)) || 0;
  }

  #fit() {
    const { rows, cols, leastCell, isHex = false, wraps = false } = this.#scene;
    const { offsetHeight, offsetWidth, classList } = this.element;
    const { top, left } = this.#gutter;
    const fitting = this.#sizeToFit(rows, cols, offsetHeight, offsetWidth);
    const scrolled = Math.min(this.#scrolledSize, leastCell ?? SCROLLED_CELL);
    const scrolls = fitting < (leastCell ? scrolled : SMALLEST_CELL);
    const size = (this.#size = scrolls ? scrolled : Math.min(fitting, LARGEST_CELL));
    const pitch = (this.#pitch = isHex ? Math.floor(size * HEX_PITCH) : size);
    const [figures, roomy, upright] = [size >= ODDS_CELL, size >= ROOMY_CELL, top < size + 10];
    const looks = { scrolls, figures, roomy, upright, hex: isHex, wraps };
    for (const [name, holds] of Object.entries(looks)) classList.toggle(name, holds);
    const lengths = {
      "--cell": size,
      "--pitch": pitch,
      "--top": top,
      "--left": left,
      height: top + pitch * (rows + Number(isHex) / 3),
      width: left + size * (cols + Number(isHex) / 2),
    };
    for (const [name, pixels] of Object.entries(lengths)) {
      this.sheet.style.setProperty(name, `${pixels}px`);
    }
    this.#draw();
  }

  #draw() {
    const { scrollTop, scrollLeft, offsetHeight, offsetWidth, id } = this.element;
    const { rowHeads, colHeads, lookOf, reachOf } = this.#scene;
    const { top, left } = this.#gutter;
    const rows = inSight(scrollTop / this.#pitch, offsetHeight / this.#pitch, this.#scene.rows);
    const cols = inSight(scrollLeft / this.#size, offsetWidth / this.#size, this.#scene.cols);
    const pointed = this.isEmpty ? undefined : this.#pointed && this.#nearest(this.#pointed);
    const reach = new Set(pointed && reachOf?.(pointed).map(keyOf));
    this.sheet.style.paddingTop = `${(rows[0] ?? 0) * this.#pitch}px`;
    this.sheet.style.paddingLeft = `${(cols[0] ?? 0) * this.#size}px`;
    // The heads are row and column -1.
    if (top) rows.unshift(-1);
    if (left) cols.unshift(-1);
    childrenOf(this.sheet, rows.length).forEach((line, i) => {
      const row = rows[i];
      line.role = "row";
      line.className = row < 0 ? "heads" : row % 2 ? "odd" : "";
      line.ariaRowIndex = String(row + 1 + Math.sign(top));
      childrenOf(line, cols.length).forEach((element, j) => {
        const cell = { row, col: cols[j] };
        const head = row < 0 ? (colHeads?.[cell.col] ?? { states: [] }) : rowHeads?.[row];
        const isHead = row < 0 || cell.col < 0;
        element.role = isHead ? (row < 0 ? "columnheader" : "rowheader") : "gridcell";
        element.id = `${id}${isHead ? "_" : "-"}${keyOf(cell)}`;
        element.ariaColIndex = String(cell.col + 1 + Math.sign(left));
        drawCell(element, (isHead && head) || lookOf(cell));
        element.ariaHidden = isHead && !head?.text ? "true" : null;
        element.classList.toggle("near", reach.has(keyOf(cell)));
        element.classList.toggle("corner", row < 0 && cell.col < 0);
      });
    });
    const cursor = document.getElementById(`${id}-${keyOf(this.cursor)}`);
    cursor?.classList.add("cursor");
    if (cursor) this.element.setAttribute("aria-activedescendant", cursor.id);
    else this.element.removeAttribute("aria-activedescendant");
    const words = pointed ? describe(pointed, lookOf(pointed)) : "";
    setText(this.#readout, words);
    if (pointed && words)
      document.getElementById(`${id}-${keyOf(pointed)}`)?.classList.add("pointed");
  }
}

// Turns keys, clicks and drags on a grid into strokes over its cells.

/** @import { Cell } from "./cells.js" */
/** @import { GridView } from "./grid_view.js" */
/**
 * @typedef {object} Brush
 * @property {(cell: Cell) => void} press begins a stroke
 * @property {(cell: Cell) => void} [drag] goes on with it; without this, a stroke is one cell
 * @property {() => void} release ends it
 */

/** @type {Record<string, [rows: number, cols: number] | undefined>} */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/**
 * The cells after `from`, up to `to`: a quick pointer skips some.
 * @param {Cell} from
 * @param {Cell} to
 */
function line(from, to) {
  const [down, across] = [to.row - from.row, to.col - from.col];
  const length = Math.max(Math.abs(down), Math.abs(across));
  return Array.from({ length }, (_, step) => ({
    row: from.row + Math.round((down * (step + 1)) / length),
    col: from.col + Math.round((across * (step + 1)) / length),
  }));
}

/**
 * @param {GridView} view
 * @param {Brush} brush
 */
export function listen(view, { press, drag, release }) {
  let isDrag = false;

  /** @param {Cell} cell */
  function begin(cell) {
    press(cell);
    view.moveTo(cell);
  }

  /** @param {Cell} cell */
  function tap(cell) {
    begin(cell);
    release();
  }

  view.element.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || !view.cols) return;
    const move = MOVES[event.key];
    if (move) view.moveTo({ row: view.cursor.row + move[0], col: view.cursor.col + move[1] });
    else if (event.key === " " || event.key === "Enter") tap(view.cursor);
    else return;
    event.preventDefault();
  });

  view.sheet.addEventListener("click", (event) => {
    if (!isDrag) tap(view.cellAt(event));
  });
  if (!drag) return;

  view.sheet.addEventListener("pointerdown", (event) => {
    // On a grid that scrolls, a moving finger scrolls it.
    isDrag = event.button === 0 && !(event.pointerType === "touch" && view.scrolls);
    if (!isDrag || !event.isPrimary) return;
    view.sheet.setPointerCapture(event.pointerId);
    begin(view.cellAt(event));
  });
  view.sheet.addEventListener("pointermove", (event) => {
    if (!view.sheet.hasPointerCapture(event.pointerId)) return;
    const cell = view.cellAt(event);
    const crossed = line(view.cursor, cell);
    crossed.forEach(drag);
    if (crossed.length) view.moveTo(cell);
  });
  view.sheet.addEventListener("lostpointercapture", (event) => {
    if (event.target === view.sheet) release();
  });
}

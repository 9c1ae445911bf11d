// Turns keys, clicks, taps and drags on a grid into strokes over its cells.

/** @import { Cell } from "./rows.js" */
/** @import { GridView } from "./view.js" */
/** @typedef {(cells: Cell[]) => void} Stroke paints its first cell, and then any that follow */
/**
 * @typedef {object} Brush
 * @property {(cell: Cell, isOther: boolean) => Stroke} begin `isOther` for the right button
 * @property {() => void} end
 * @property {(cell: Cell, key: string) => boolean} [type] false for a key that means nothing to it
 */

/** In pixels. A pointer that slips by less has clicked. */
const LEAST_DRAG = 6;
/** Safari has no event for a long touch. */
const LONG_TOUCH_MS = 500;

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
 * @param {Brush} brush
 * @param {Cell} cell
 */
function tap(brush, cell, isOther = false) {
  brush.begin(cell, isOther)([cell]);
  brush.end();
}

/**
 * @param {GridView} view
 * @param {Brush} brush
 */
function listenToKeys(view, brush) {
  view.element.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || view.isEmpty) return;
    const move = MOVES[event.key];
    if (move) view.moveTo({ row: view.cursor.row + move[0], col: view.cursor.col + move[1] });
    else if (event.key === " " || event.key === "Enter") tap(brush, view.cursor, event.shiftKey);
    else if (!brush.type?.(view.cursor, event.key.toLowerCase())) return;
    event.preventDefault();
  });
}

/**
 * Nothing is painted until a pointer lifts or plainly drags, since a finger may yet scroll or pinch.
 * @param {GridView} view
 * @param {Brush} brush
 */
function listenToPointers(view, brush) {
  const { sheet } = view;
  /** @type {{ start: PointerEvent, cell: Cell, stroke?: Stroke } | undefined} */
  let press;

  function letGo() {
    if (press?.stroke) brush.end();
    press = undefined;
  }

  /** @param {boolean} isOther */
  function click(isOther) {
    if (press && !press.stroke) {
      view.moveTo(press.cell);
      tap(brush, press.cell, isOther);
    }
    letGo();
  }

  sheet.addEventListener("pointerdown", (event) => {
    letGo();
    const isOnHead = /** @type {Element} */ (event.target).matches("[role$=header]");
    if (!event.isPrimary || event.button === 1 || isOnHead) return;
    press = { start: event, cell: view.cellAt(event) };
    sheet.setPointerCapture(event.pointerId);
  });
  sheet.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.start.pointerId) return;
    const { clientX, clientY, button, pointerType } = press.start;
    if (!press.stroke) {
      if (Math.hypot(event.clientX - clientX, event.clientY - clientY) < LEAST_DRAG) return;
      // A finger draws only where the style sheet has stopped it from scrolling.
      const scrolls = getComputedStyle(sheet).touchAction === "manipulation";
      if (pointerType !== "mouse" && scrolls) return letGo();
      press.stroke = brush.begin(press.cell, button === 2);
      press.stroke([press.cell]);
    }
    const crossed = line(press.cell, view.cellAt(event));
    if (!crossed.length) return;
    press.stroke(crossed);
    view.moveTo((press.cell = crossed[crossed.length - 1]));
  });
  sheet.addEventListener("pointerup", ({ button, pointerType, timeStamp }) => {
    const held = timeStamp - (press?.start.timeStamp ?? timeStamp);
    click(button === 2 || (pointerType === "touch" && held >= LONG_TOUCH_MS));
  });
  sheet.addEventListener("pointercancel", letGo);
  sheet.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    // A long touch, or Control and a click on a Mac.
    if (press?.start.button === 0) click(true);
  });
}

/**
 * Some screen readers click with no pointer.
 * @param {GridView} view
 * @param {Brush} brush
 */
function listenToBareClicks({ sheet }, brush) {
  let lifted = -Infinity;
  sheet.addEventListener("pointerup", ({ timeStamp }) => (lifted = timeStamp));
  sheet.addEventListener("click", ({ target, detail, timeStamp }) => {
    const [, row, col] = (
      /^[a-z]+-(\d+)-(\d+)$/.exec(/** @type {Element} */ (target).id) ?? []
    ).map(Number);
    if (!detail && col >= 0 && timeStamp > lifted + LONG_TOUCH_MS) tap(brush, { row, col });
  });
}

/**
 * @param {GridView} view
 * @param {Brush} brush
 */
export function listen(view, brush) {
  listenToKeys(view, brush);
  listenToPointers(view, brush);
  listenToBareClicks(view, brush);
}

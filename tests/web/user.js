// What a user does to the page and sees on it. Each action waits for the page's answer.

import { setTimeout as sleep } from "node:timers/promises";
import { isFirefox, page, url } from "./harness.js";

const PATIENCE_MS = 60_000;

export const DESKTOP = { width: 1200, height: 900 };
export const PHONE = { width: 390, height: 720, hasTouch: !isFirefox, isMobile: !isFirefox };

/** A selector in the open panel, unless it names an ID. */
export const here = (selector) =>
  selector.startsWith("#") ? selector : `.panel:not([hidden]) ${selector}`;

/** As `page.$$eval`, but in one round trip where that takes many. */
const withAll = (selector, action, ...values) =>
  page.evaluate(
    `(${action})([...document.querySelectorAll(${JSON.stringify(here(selector))})],
      ...${JSON.stringify(values)})`,
  );

export async function until(check, ...values) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await page.evaluate(check, ...values))) {
    if (Date.now() > deadline) throw new Error(`Never true: ${check} of ${values}`);
    await sleep(10);
  }
}

export const appears = (selector) =>
  until((wanted) => Boolean(document.querySelector(wanted)), here(selector));

export const settled = () =>
  appears(".result:is([data-status=done], [data-status=failed], [data-status=cancelled])");

export const link = (panel, settings) => `#${panel}?${new URLSearchParams(settings)}`;

/** Loads the page in a new window, by default as a browser that has never seen it. */
export async function visit(address = "", viewport = DESKTOP, { keepsStorage = false } = {}) {
  await page.goto(`${url}problems/not-found`);
  await page.evaluate((isKept) => {
    sessionStorage.clear();
    return (
      isKept || new Promise((done) => (indexedDB.deleteDatabase("gridsolve").onsuccess = done))
    );
  }, keepsStorage);
  if (page.viewport() !== viewport) await page.setViewport(viewport);
  await page.goto(new URL(address, url).href);
  await settled();
}

/** Opens a link in the page that is there, which is much quicker than loading it again. */
export async function open(panel, settings, viewport = DESKTOP) {
  const isReady = page.viewport() === viewport && page.url().split("#")[0] === url;
  if (!isReady) return visit(link(panel, settings), viewport);
  await navigate(
    (hash) => {
      document.activeElement.blur();
      scrollTo(0, 0);
      history.replaceState(null, "", "#elsewhere");
      location.hash = hash;
    },
    link(panel, settings),
  );
}

export async function reload() {
  await page.reload();
  await settled();
}

/** Runs a function in the page that changes the fragment. */
export async function navigate(action, value) {
  await page.evaluate(`new Promise((resolve) => {
    addEventListener("hashchange", () => resolve(), { once: true });
    (${action})(${JSON.stringify(value)});
  })`);
  await settled();
}

export const follow = (name) =>
  navigate((text) => [...document.links].find((a) => a.textContent === text).click(), name);

export const back = () => navigate(() => history.back());

/** The middle of an element, which is first scrolled into sight. */
export const centreOf = (selector) =>
  withAll(selector, (elements) => {
    const element = elements.find((one) => one.checkVisibility());
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
  });

export async function click(selector, options) {
  await page.mouse.click(...(await centreOf(selector)), options);
  await settled();
}

export const rightClick = (selector) => click(selector, { button: "right" });

/** A radio button, a check box or an option of a list. */
export async function choose(name, value) {
  if (!(await countOf(`select[name=${name}]`))) return click(`[name=${name}][value="${value}"]`);
  await page.select(here(`[name=${name}]`), value);
  return settled();
}

/** Presses the button beside the answer whose words match. */
export async function accept(pattern) {
  const texts = await textsOf(".offers button");
  const index = texts.findIndex((text) => pattern.test(text));
  if (index < 0) throw new Error(`${pattern} is not among ${texts.join(" | ")}`);
  await click(`.offers button:nth-child(${index + 1})`);
}

export async function drag(from, to) {
  await page.mouse.move(...(await centreOf(from)));
  await page.mouse.down();
  await page.mouse.move(...(await centreOf(to)));
  await page.mouse.up();
  await settled();
}

/** Each is a key, or keys joined by + that are held together. */
export async function press(...chords) {
  for (const keys of chords.map((chord) => chord.split("+"))) {
    for (const key of keys) await page.keyboard.down(key);
    for (const key of keys.reverse()) await page.keyboard.up(key);
    await settled();
  }
}

/** Focuses a field and selects its text, or puts the caret at a place in it. */
export const select = (selector, place) =>
  withAll(
    selector,
    ([field], at) => {
      field.focus();
      if (at === null) field.select();
      else field.setSelectionRange(at, at);
    },
    place ?? null,
  );

export async function fill(selector, text) {
  await select(selector);
  await (text ? page.keyboard.type(text) : page.keyboard.press("Backspace"));
  await settled();
}

const putOnClipboard = (forms) =>
  page.evaluate((data) => navigator.clipboard.write([new ClipboardItem(data)]), forms);

/** Through the real clipboard, over all the text of the panel's box or into another element. */
export async function paste(text, { html, into } = {}) {
  await (into ? page.focus(into) : select("textarea"));
  await putOnClipboard({ "text/plain": text, ...(html && { "text/html": html }) });
  await press("Control+v");
}

export async function drop(text) {
  await page.evaluate((content) => {
    // The page reads the file at once, so this gives way only when it has taken the text.
    const file = Object.assign(new File([], "dropped.txt"), {
      arrayBuffer: async () => new TextEncoder().encode(content),
    });
    const dataTransfer = { types: ["Files"], files: [file] };
    dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
    return new Promise((resolve) => setTimeout(resolve));
  }, text);
  await settled();
}

/** Presses a Copy button, and gives what it copied. */
export async function copy(selector) {
  await putOnClipboard({ "text/plain": "nothing" });
  await click(selector);
  await until(async () => !["", "nothing"].includes(await navigator.clipboard.readText()));
  return page.evaluate(() => navigator.clipboard.readText());
}

export const textOf = (selector) => withAll(selector, ([element]) => element.textContent);
export const textsOf = (selector) => withAll(selector, (all) => all.map((one) => one.textContent));
export const valueOf = (selector) => withAll(selector, ([field]) => field.value);
export const countOf = (selector) => withAll(selector, (elements) => elements.length);
export const headline = () => textOf(".headline");
export const note = () => textOf(".note");

/** Whether all of each such element can be seen, with nothing over it. */
export const isInSight = (selector) =>
  withAll(selector, (elements) => {
    const shows = (element) => {
      const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
      const [x, y] = [left + width / 2, top + height / 2];
      const points = [left + 2, right - 2].map((edge) => [edge, y]);
      points.push([x, top + 2], [x, bottom - 2]);
      return points.every((point) => element.contains(document.elementFromPoint(...point)));
    };
    return elements.length > 0 && elements.every(shows);
  });

/**
 * The cells in sight as rows of text. A cell is the symbol of its first class that has one in
 * `symbols`, or else its own text, or else `blank`.
 */
export const drawn = (symbols = {}, blank = ".") =>
  withAll(
    "[role=row]:not(.heads)",
    (rows, pairs, other) => {
      const symbolOf = (cell) =>
        pairs.find(([name]) => cell.classList.contains(name))?.[1] ?? (cell.textContent || other);
      return rows.map((row) => [...row.querySelectorAll("[role=gridcell]")].map(symbolOf).join(""));
    },
    Object.entries(symbols),
    blank,
  );

export const oddsDrawn = () =>
  withAll(".odds", (cells) => cells.map((cell) => `${cell.dataset.odds}%`));

export const pairs = () =>
  withAll(".pairs tr", (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

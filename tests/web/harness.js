// Starts the built server on a free loopback port, and the Chromium that is on PATH.

import { execFileSync, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const PROGRAM =
  process.env.TEST_PROGRAM ?? fileURLToPath(new URL("../../build/gridsolve", import.meta.url));

export const DESKTOP = { viewport: { width: 1200, height: 900 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

async function serve() {
  const server = spawn(PROGRAM, ["serve", "--host", "127.0.0.1", "--port", "0", "--quiet"]);
  process.on("exit", () => server.kill());
  for await (const line of createInterface(server.stderr)) {
    const [, origin] = /listening on (\S+)/.exec(line) ?? [];
    if (origin) return { server, url: `${origin}/` };
  }
  throw new Error("the server did not start");
}

export async function start() {
  const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  const { server, url } = await serve();
  async function stop() {
    await browser.close();
    server.kill();
  }
  return { browser, url, stop };
}

/** Waits until the open panel has shown the outcome of its last request. */
export async function settled(page) {
  await page.waitForFunction(() =>
    document.querySelector(".panel:not([hidden]) .status[data-state]:not([data-pending])"),
  );
}

export const fragmentOf = (panel, settings) => `#${panel}?${new URLSearchParams(settings)}`;

/** Does something that changes the fragment, and waits for the board that it names. */
export async function navigate(page, action) {
  const change = await page.evaluateHandle(() => ({
    seen: new Promise((resolve) => addEventListener("hashchange", () => resolve(), { once: true })),
  }));
  await action();
  await change.evaluate(({ seen }) => seen);
  await settled(page);
}

export const follow = (page, name) =>
  navigate(page, () => page.getByRole("link", { name, exact: true }).click());

export async function click(page, selector) {
  await page.click(selector);
  await settled(page);
}

export async function fill(page, selector, text) {
  await page.fill(selector, text);
  await settled(page);
}

/** Replaces a field's text through the real clipboard. */
export async function paste(page, selector, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.locator(selector).selectText();
  await page.keyboard.press("ControlOrMeta+V");
  await settled(page);
}

export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

export const status = (page) => page.textContent(".panel:not([hidden]) .status p");

/**
 * The cells in sight as rows of text. A cell is the symbol of its first class that has one in
 * `symbols`, or else its own text, or else a dot.
 */
export function drawn(page, symbols = {}) {
  return page.$$eval(
    ".panel:not([hidden]) [role=row]",
    (rows, pairs) => {
      const symbolOf = (cell) =>
        pairs.find(([name]) => cell.classList.contains(name))?.[1] ?? (cell.textContent || ".");
      return rows.map((row) => [...row.children].map(symbolOf).join(""));
    },
    Object.entries(symbols),
  );
}

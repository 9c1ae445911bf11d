// Gives a test file its server and browser, and fails any test whose page logs an error.

import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { DESKTOP, settled, start } from "./harness.js";

/** Chromium logs every refusal, though the page handles it. */
const REFUSAL = /the server responded with a status of (400|422)/;

export const { browser, url, stop } = await start();
const errors = [];

after(stop);
afterEach(() => {
  assert.deepEqual(errors.splice(0), []);
});

async function newPage(options) {
  const page = await browser.newPage({
    ...options,
    permissions: ["clipboard-read", "clipboard-write"],
  });
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error" && !REFUSAL.test(message.text())) errors.push(message.text());
  });
  return page;
}

const desktop = await newPage(DESKTOP);

/** Loads the page afresh. Tests without options share a tab, which is much quicker. */
export async function visit(fragment = "", options) {
  const page = options ? await newPage(options) : desktop;
  await page.goto("about:blank");
  await page.goto(new URL(fragment, url).href);
  await settled(page);
  return page;
}

/** The server's own reply, to compare the page with. */
export async function ask(route, question) {
  const response = await fetch(url + route, { method: "POST", body: JSON.stringify(question) });
  return response.json();
}

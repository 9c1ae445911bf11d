// Fails any test whose page logs an error, and lets a test stand between the page and the server.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, afterEach } from "node:test";
import { page, stop, url } from "./harness.js";
import { here, settled } from "./user.js";

/** Chromium logs every refusal, though the page handles it. */
const REFUSAL = /the server responded with a status of|favicon/;

const errors = [];
page.on("pageerror", (error) => errors.push(error.message));
page.on("console", (message) => {
  if (message.type() === "error" && !REFUSAL.test(message.text())) errors.push(message.text());
});
after(stop);
afterEach(async () => {
  await page.evaluate(() => void window.restore?.());
  assert.deepEqual(errors.splice(0), []);
});

/** The server's own reply, to compare the page with. */
export async function ask(route, question) {
  const response = await fetch(url + route, { method: "POST", body: JSON.stringify(question) });
  return response.json();
}

/** What a command prints in a shell. */
export const run = (command) => String(execFileSync("sh", { input: command, stdio: "pipe" }));

/** A question whose answer the page remembers would never reach a stand-in for the server. */
async function forgetAnswers() {
  await page.$eval(here(".again"), (button) => button.click());
  await settled();
}

/** Holds back every reply, as a long solve would, until the function that it gives is called. */
export async function holdReplies() {
  await forgetAnswers();
  await page.evaluate(() => {
    const { fetch } = window;
    const gate = new Promise((open) => (window.letGo = open));
    window.restore = () => (window.fetch = fetch);
    window.signals = [];
    window.fetch = async (address, { signal, ...options }) => {
      window.signals.push(signal);
      await gate;
      return fetch(address, options);
    };
  });
  return () => page.evaluate(() => window.letGo());
}

/** Makes the questions whose body matches get a problem, until the function is called. */
export async function refuse(pattern, refusal) {
  await forgetAnswers();
  const standIn = (source, problem) => {
    const { fetch } = window;
    const headers = { "Content-Type": "application/problem+json" };
    window.restore = () => (window.fetch = fetch);
    window.fetch = async (address, options) =>
      new RegExp(source).test(options.body)
        ? Response.json(problem, { status: problem.status, headers })
        : fetch(address, options);
  };
  await page.evaluate(standIn, pattern.source, refusal);
  return () => page.evaluate(() => void window.restore());
}

export const limit = (pattern) =>
  refuse(pattern, { type: "/problems/time-limit", status: 422, detail: "Raise --timeout-ms." });

/** Another server on loopback, for the length of a test. */
export async function serveElsewhere(t, handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

export const rowsOf = (height, row) => Array(height).fill(row).join("\n");
export const MARKS = { "marked-mine": "M", "marked-safe": "s" };
export const SQUARES = { usable: "#" };

/** A labelled table in which nobody may take themselves. */
export const tableOf = (names) =>
  [["", ...names], ...names.map((name, i) => [name, ...names.map((_, j) => +(i !== j))])].join(
    "\n",
  );
export const namesOf = (length) => Array.from({ length }, (_, i) => `Name${i + 1}`);

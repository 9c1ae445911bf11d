import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import {
  click,
  clipboard,
  drawn,
  fill,
  follow,
  fragmentOf,
  navigate,
  paste,
  settled,
  status,
} from "./harness.js";
import { ask, browser, url, visit } from "./suite.js";

/** Holds back the page's next request, as a long solve would, and gives it once it is made. */
const holdRequest = (page) =>
  new Promise((resolve) => page.route("**/chessboard", resolve, { times: 1 }));

async function serveElsewhere(t, handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}/`;
}

test("a slow solve shows that it is working, and Cancel aborts its request", async () => {
  const page = await visit(fragmentOf("chessboard", { board: "##\n##", k: "1" }));
  holdRequest(page);
  await page.fill("#k", "2");
  const cancel = page.getByRole("button", { name: "Cancel" });
  await cancel.waitFor();
  assert.equal(await status(page), "Solving…");
  assert.ok(await page.isHidden("#count"));
  const [request] = await Promise.all([page.waitForEvent("requestfailed"), cancel.click()]);
  assert.equal(request.failure().errorText, "net::ERR_ABORTED");
  assert.equal(await status(page), "Cancelled");
  await click(page, "#chessboard .status button");
  assert.equal(await page.textContent("#count"), "2");
});

test("a newer request aborts an older one, whose reply is never shown", async () => {
  const page = await visit(fragmentOf("chessboard", { board: "##\n##", k: "0" }));
  const [older] = await Promise.all([holdRequest(page), page.fill("#k", "1")]);
  await Promise.all([page.waitForEvent("requestfailed"), fill(page, "#k", "2")]);
  await older.fulfill({ json: { count: "4" } });
  assert.equal(await page.textContent("#count"), "2");
  assert.match(await status(page), /^Solved/);
});

test("the copied command gets the same reply in a shell, whatever was typed", async () => {
  const page = await visit(fragmentOf("mines", { grid: "1" }));
  const large = Array(400).fill("0".repeat(400)).join("\n");
  for (const grid of ["111\n111", "1,it's $HOME `x` \\ \"!", large]) {
    await paste(page, "#clues", grid);
    await page.click("#copy-curl");
    const reply = execFileSync("sh", { input: await clipboard(page), stdio: "pipe" });
    assert.deepEqual(JSON.parse(reply), await ask("mine", { grid }));
  }
});

test("a copied link restores the board, also without the clipboard API", async () => {
  const page = await visit(fragmentOf("mines", { grid: "? 1 ? 1 ?", rule: "minesweeper" }));
  await fill(page, "#total", "2");
  await click(page, "#minefield-0-0");
  await page.evaluate(() => (navigator.clipboard.writeText = undefined));
  await page.click("#copy-link");
  const command = await page.textContent("#curl");
  const restored = await visit(await clipboard(page));
  assert.deepEqual(await drawn(restored, { "marked-mine": "M", mine: "*" }), ["M1.1*"]);
  assert.equal(await restored.textContent("#curl"), command);
});

test("a painted board outlasts the other panel, a reload and the back button", async () => {
  const page = await visit(fragmentOf("chessboard", { board: "##\n##", k: "1" }));
  await click(page, "#board-0-0");
  await follow(page, "Mines");
  await follow(page, "Chessboard");
  await page.reload();
  await follow(page, "Eight rooks");
  await navigate(page, () => page.goBack());
  assert.deepEqual(await drawn(page, { usable: "#" }), [".#", "##"]);
  assert.equal(await page.textContent("#count"), "3");
});

test("a malformed link leaves the page working", async () => {
  const page = await visit();
  for (const fragment of [
    "#%E0%A4%A",
    "#constructor?__proto__=1",
    "#mines?grid=%&rule=%22]&show=x&known=**%0A!&total=-1",
    "#mines?grid=99999999999x99999999999:z",
    "#chessboard?board=%00%0A,,&k=1e999",
    "#chessboard?k=1",
  ]) {
    await navigate(page, () => page.evaluate((hash) => (location.hash = hash), fragment));
  }
  await follow(page, "Eight rooks");
  assert.equal(await page.textContent("#count"), "40320");
});

test("the page works under a proxy's path prefix, and reports the proxy's failure", async (t) => {
  let isDown = false;
  const proxy = await serveElsewhere(t, async (request, response) => {
    const [, path] = /^\/tools\/(.*)/.exec(request.url) ?? [];
    if (path === undefined || isDown) return response.writeHead(400).end("<h1>No</h1>");
    const body = request.method === "POST" ? Buffer.concat(await request.toArray()) : undefined;
    const reply = await fetch(url + path, { method: request.method, body });
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
  const page = await visit(`${proxy}tools/`);
  assert.equal(await page.textContent("#verdict"), "Exactly one layout");
  assert.ok((await page.textContent("#curl")).includes(`${proxy}tools/mine`));
  isDown = true;
  await page.click("#hint");
  await settled(page);
  assert.equal(await status(page), "No answer came from the server (HTTP status 400).");
});

test("a page on another origin passes a preflight and reads the exposed headers", async (t) => {
  const page = await browser.newPage();
  await page.goto(await serveElsewhere(t, (_, response) => response.end("elsewhere")));
  const reply = await page.evaluate(async (server) => {
    const response = await fetch(`${server}chessboard`, {
      method: "POST",
      // Either header makes the browser send a preflight first.
      headers: { "Content-Type": "application/json", "X-Request-Id": "from-elsewhere" },
      body: JSON.stringify({ board: ["#.", ".#"], k: 1 }),
    });
    return {
      type: response.type,
      headers: Object.fromEntries(response.headers),
      body: await response.json(),
    };
  }, url);
  assert.equal(reply.type, "cors");
  assert.deepEqual(reply.body, { count: "2" });
  assert.equal(reply.headers["x-request-id"], "from-elsewhere");
  assert.match(reply.headers["server-timing"], /solve;dur=/);
});

// The page's dealings with the server.

import assert from "node:assert/strict";

import { test } from "node:test";
import { page, url } from "./harness.js";
import { ask, holdReplies, refuse, rowsOf, run, serveElsewhere } from "./suite.js";
import * as user from "./user.js";

const aborted = () => page.evaluate(() => window.signals.map((signal) => signal.aborted));

async function slowSolve() {
  await user.open("chessboard", { board: "##\n##", k: "1" });
  const letGo = await holdReplies();
  await user.select("#k");
  await page.keyboard.type("2");
  await user.appears("[data-status=working]");
  return letGo;
}

test("a slow solve says so, and a double click on Cancel cancels it", async () => {
  const letGo = await slowSolve();
  assert.equal(await user.textOf(".count"), "");
  await page.mouse.click(...(await user.centreOf(".again")), { count: 2 });
  assert.equal(await user.textOf("[role=status]"), "Cancelled");
  assert.deepEqual(await aborted(), [true]);
  await letGo();
  await user.click(".again");
  assert.equal(await user.textOf(".count"), "2");
});

test("a newer question aborts an older one, whose reply is never shown", async () => {
  const letGo = await slowSolve();
  await user.fill("#k", "1");
  await letGo();
  assert.deepEqual(await aborted(), [true]);
  assert.equal(await user.textOf(".count"), "4");
});

test("the copied command gets the same reply in a shell, whatever was typed", async () => {
  const reply = async () => JSON.parse(run(await user.copy("#copy-curl")));
  for (const grid of ["111\n111", rowsOf(400, "0".repeat(400))]) {
    await user.open("mines", { grid: "1" });
    await user.paste(grid);
    assert.deepEqual((await reply()).mines, (await ask("mine", { grid })).mines);
  }
  await user.open("mines", { text: "1,it's $HOME `x` \\" });
  assert.match((await reply()).detail, /it's \$HOME `x` \\/);
});

test("the page works under a proxy's path prefix, and reports the proxy's failure", async (t) => {
  let isDown = false;
  const proxy = await serveElsewhere(t, async (request, response) => {
    const [, path] = /^\/tools\/(.*)/.exec(request.url) ?? [];
    if (path === undefined || isDown) return response.writeHead(502).end("<h1>No</h1>");
    const body = request.method === "POST" ? Buffer.concat(await request.toArray()) : undefined;
    const reply = await fetch(url + path, { method: request.method, body });
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
  await user.visit(`${proxy}tools/`);
  assert.equal(await user.headline(), "Exactly one layout");
  assert.ok((await user.textOf("#curl")).includes(`${proxy}tools/mine`));
  isDown = true;
  await user.click(".again");
  assert.match(await user.note(), /^The server did not answer \(HTTP status 502\)/);
});

test("a server that has stopped is not called busy", async () => {
  await user.open("mines", { grid: "1" });
  await refuse(/./, { type: "/problems/overloaded", status: 503, detail: "No replica is up." });
  await user.click(".again");
  assert.deepEqual([await user.headline(), await user.note()], ["No answer", "No replica is up."]);
});

test("a page on another origin passes a preflight and reads the exposed headers", async (t) => {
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

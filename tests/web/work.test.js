// The page keeps the user's work: undo, reloads, the Back button and links.

import assert from "node:assert/strict";

import { test } from "node:test";
import { browser, page } from "./harness.js";
import { MARKS, rowsOf, SQUARES } from "./suite.js";
import * as user from "./user.js";

const chessboard = (settings) => user.visit(user.link("chessboard", settings));

test("Ctrl+Z undoes a mark, and not the paste before it", async () => {
  await user.open("mines", { grid: "1" });
  await user.paste("???");
  await user.click("#minefield-0-0");
  await user.rightClick("#minefield-0-1");
  await user.press("Control+z");
  assert.deepEqual(await user.drawn(MARKS), ["M.."]);
  await user.select("#clues", 0);
  await user.press("Control+z", "Control+z");
  assert.equal(await user.valueOf("#clues"), "1");
  await user.press("Control+Shift+Z", "Control+y");
  assert.deepEqual(await user.drawn(MARKS), ["M.."]);
});

test("k, a stroke, Fill, Clear and a resize are each one step, also after a reload", async () => {
  await chessboard({ board: "###\n#.#", k: "1" });
  const look = async () => [await user.drawn(SQUARES), await user.valueOf("#k")];
  const looks = [];
  for (const action of [
    () => user.fill("#k", "10"),
    () => user.drag("#board-0-0", "#board-0-2"),
    () => user.click(".fill"),
    () => user.click(".clear"),
    () => user.fill("[name=width]", "12"),
  ]) {
    looks.push(await look());
    await action();
  }
  await user.reload();
  while (looks.length) {
    await user.press("Control+z");
    assert.deepEqual(await look(), looks.pop());
  }
  assert.equal(await user.countOf(".undo[aria-disabled]"), 1);
});

test("a painted board outlasts the other panel, a reload, Back and a new visit", async () => {
  await chessboard({ board: "##\n##", k: "1" });
  await user.click("#board-0-0");
  await user.follow("Mines");
  await user.reload();
  await user.follow("Chessboard");
  await user.click("#board-1-1");
  await user.back();
  await user.back();
  assert.deepEqual(await user.drawn(SQUARES), [".#", "#."]);
  await user.follow("Eight rooks");
  await user.back();
  assert.deepEqual(await user.drawn(SQUARES), [".#", "#."]);
  await user.visit("", user.DESKTOP, { keepsStorage: true });
  await user.follow("Chessboard");
  assert.deepEqual(await user.drawn(SQUARES), [".#", "#."]);
});

test("Back to a first visit's plain address finds its marks", async () => {
  await user.visit();
  await user.follow("Chessboard");
  await user.follow("Mines");
  await user.click("#minefield-1-1");
  await user.back();
  await user.back();
  assert.equal(await user.countOf(".grid .marked-mine"), 1);
});

test("a board too large for a link outlasts Back and a reload", async () => {
  await user.open("chessboard", { board: "#", k: "1" });
  await user.paste(rowsOf(40, "#".repeat(9000)));
  await user.click("#board-0-0");
  assert.equal(await user.countOf("#copy-link:disabled"), 1);
  await user.follow("Eight rooks");
  await user.back();
  await user.reload();
  assert.equal(await user.textOf(".count"), "359999");
});

test("a copied link restores the board, also without the clipboard API", async () => {
  await user.visit(user.link("mines", { grid: "? 1 ? 1 ?", rule: "minesweeper" }));
  await user.fill("#total", "2");
  await user.click("#minefield-0-0");
  await page.evaluate(() => (navigator.clipboard.writeText = undefined));
  const command = await user.textOf("#curl");
  await user.visit(await user.copy("#copy-link"));
  assert.deepEqual(await user.drawn({ ...MARKS, mine: "*" }), ["M1.1*"]);
  assert.equal(await user.textOf("#curl"), command);
});

test("Back finds a game", async () => {
  await user.visit(
    user.link("mines", { grid: "1???", rule: "minesweeper", game: "1x4x4", mode: "play" }),
  );
  await user.follow("Two layouts");
  await user.back();
  await user.click("#minefield-0-3");
  assert.equal(await user.headline(), "Solved");
});

test("two windows keep their own work, and a later one is offered both", async (t) => {
  await chessboard({ board: "###", k: "1" });
  await user.click("#board-0-0");
  const other = await browser.newPage();
  t.after(() => page.bringToFront());
  await other.goto(page.url());
  await other.locator("#board-0-1").click();
  await other.waitForFunction(() => location.hash.includes("board=..%23"));
  await other.reload();
  await other.close();
  await page.bringToFront();
  await user.reload();
  assert.equal(await user.valueOf("#squares"), ".##");
  await user.click("#board-0-2");
  await user.visit("#chessboard", user.DESKTOP, { keepsStorage: true });
  assert.equal(await user.valueOf("#squares"), ".#.");
  await user.follow(await user.textOf(".presets a"));
  assert.equal(await user.valueOf("#squares"), "..#");
});

test("a malformed link leaves the page working", async () => {
  await user.open("mines", { grid: "1" });
  for (const fragment of [
    "#%E0%A4%A",
    "#constructor?__proto__=1",
    "#mines?grid=%&rule=%22]&show=x&known=**%0A!&total=-1",
    "#mines?grid=99999999999x99999999999:z",
    "#mines?grid=1&rule=minesweeper&game=9x0xf&given=*%0A**&mode=play",
    "#mines?mode=make&picture=%0Aq",
    "#chessboard?board=%00%0A,,&k=1e999&seed=x",
    "#chessboard?k=1",
    "#chessboard?board=%23&row_names=[{},1]&col_names=5&row_capacity=x&min_cycle=q",
    "#mines?grid=1&groups=[1]&neighbours=[[],3]&moves=9,9&step=x&show=steps&size=q&tool=q",
    "#draw?people=a,b&drawn=7,7+0,1&seed=x&never=:",
    "#chessboard",
  ]) {
    await user.navigate((hash) => (location.hash = hash), fragment);
  }
  await user.follow("Eight rooks");
  assert.equal(await user.textOf(".count"), "40320");
});

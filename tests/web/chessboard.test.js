import assert from "node:assert/strict";
import { test } from "node:test";
import {
  click,
  drawn,
  fill,
  follow,
  fragmentOf,
  paste,
  PHONE,
  settled,
  status,
} from "./harness.js";
import { ask, visit } from "./suite.js";

const SQUARES = { usable: "#" };
const full = (side) => Array(side).fill("#".repeat(side)).join("\n");
const chessboard = (settings, options) => visit(fragmentOf("chessboard", settings), options);
const count = (page) => page.textContent("#count");

async function centreOf(page, cell) {
  const { x, y, width, height } = await page.locator(`#board-${cell}`).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test("every example solves, with the published counts", async () => {
  const page = await visit("#chessboard");
  assert.equal(await page.locator(".rook").count(), 12);
  for (const [name, expected] of Object.entries({
    "Eight rooks": "40320",
    Staircase: "26826851689001", // S(21, 11), OEIS A008277
    "Ménage problem": "80399425364623070680706", // OEIS A000179
    "Domino tilings of 8×8": "12988816", // OEIS A004003
  })) {
    await follow(page, name);
    assert.equal(await count(page), expected, name);
  }
});

test("a count past the largest Number keeps every digit, and has a chart", async () => {
  const page = await visit("#chessboard");
  await follow(page, "Derangements of 180");
  let derangements = 1n;
  for (let n = 1n; n <= 180n; n++) derangements = n * derangements + (-1n) ** n;
  assert.equal(await count(page), String(derangements));
  assert.doesNotMatch(await page.getAttribute(".bars", "d"), /NaN|Infinity/);
  assert.equal(await page.textContent(".scale span:last-child sup"), "300");
  await page.getByText("Exact values").click();
  assert.equal(await page.textContent("#chart li[value='180']"), String(derangements));
});

test("k comes from its field, the slider or the chart, and a placement is drawn", async () => {
  const page = await chessboard({ board: "#..\n##.\n###" });
  assert.ok(await page.isHidden("#count"));
  assert.equal((await page.getAttribute(".bars", "d")).match(/M/g).length, 4);
  await fill(page, "#k", "3");
  assert.deepEqual(await drawn(page, { rook: "R", ...SQUARES }), ["R..", "#R.", "##R"]);
  await fill(page, "#k-slider", "2");
  assert.equal(await count(page), "7");
  await page.click(".plot svg", { position: { x: 2, y: 2 } });
  await settled(page);
  assert.equal(await page.inputValue("#k"), "0");
  await fill(page, "#k", "4");
  assert.equal(await count(page), "0");
  assert.equal(await page.locator(".rook").count(), 0);
});

test("a click paints a square, and a drag all that it crosses", async () => {
  const page = await chessboard({ board: full(4), k: "1" });
  await click(page, "#board-3-0");
  await page.hover("#board-0-0");
  await page.mouse.down();
  await page.hover("#board-3-3", { force: true });
  await page.mouse.up();
  await settled(page);
  assert.deepEqual(await drawn(page, SQUARES), [".###", "#.##", "##.#", ".##."]);
  assert.equal(await page.inputValue("#squares"), ".###\n#.##\n##.#\n.##.");
  assert.equal(await count(page), "11");
});

test("a finger paints by tap and by drag", async () => {
  const page = await chessboard({ board: full(3), k: "1" }, PHONE);
  await page.tap("#board-2-1");
  const screen = await page.context().newCDPSession(page);
  for (const [type, touchPoints] of [
    ["touchStart", [await centreOf(page, "0-0")]],
    ["touchMove", [await centreOf(page, "2-0")]],
    ["touchEnd", []],
  ]) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await page.locator("#count", { hasText: /^5$/ }).waitFor();
  assert.deepEqual(await drawn(page, SQUARES), [".##", ".##", "..#"]);
});

test("resizing keeps what is painted; Clear and Fill do not", async () => {
  const page = await chessboard({ board: ".#\n#.\n..", k: "2" });
  for (const [selector, side] of Object.entries({ "#height": "2", "#width": "3" })) {
    await page.fill(selector, side);
    await page.press(selector, "Enter");
  }
  await settled(page);
  assert.deepEqual(await drawn(page, SQUARES), [".##", "#.#"]);
  assert.equal(await count(page), "3");
  await click(page, "#clear");
  assert.equal(await count(page), "0");
  await click(page, "#fill");
  assert.equal(await count(page), "6");
});

test("each form of a pasted board draws like the clean one", async () => {
  const page = await chessboard({ board: "#", k: "2" });
  for (const form of [
    "101\r\n011\r\n",
    " # . #\n . # #",
    "1,0,1,\n0,1,1,",
    "\tTRUE\tFALSE\tTRUE\n\tFALSE\tTRUE\tTRUE",
    "＃。＃\n．＃＃",
  ]) {
    await paste(page, "#squares", form);
    assert.deepEqual(await drawn(page, SQUARES), ["#.#", ".##"], form);
    assert.equal(await count(page), "3", form);
  }
  await paste(page, "#squares", "##\n#@");
  assert.equal(await status(page), (await ask("chessboard", { board: "##\n#@" })).detail);
  assert.equal(await page.textContent("#board-1-1.invalid"), "@");
});

test("a million pasted squares are counted and charted", async () => {
  const page = await chessboard({ board: "#", k: "1" });
  await paste(page, "#squares", full(1000));
  assert.equal(await count(page), "1000000");
  await click(page, "#board-0-0");
  assert.equal(await count(page), "999999");
  await page.getByText("Exact values").click();
  assert.equal(await page.textContent("#chart li[value='1']"), "999999");
});

test("a count stays when the chart is beyond the server's limits", async () => {
  let seed = 1;
  const board = full(60).replace(/#/g, () =>
    (seed = (seed * 48271) % 2147483647) % 2 ? "#" : ".",
  );
  const page = await chessboard({ board, k: "1" });
  assert.equal(await count(page), String(board.match(/#/g).length));
  assert.ok(await page.isHidden("#chart"));
  assert.match(await page.textContent("#no-chart"), /limit/);
});

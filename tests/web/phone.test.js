import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isFirefox, page } from "./harness.js";
import { MARKS, namesOf, rowsOf, SQUARES, tableOf } from "./suite.js";
import * as user from "./user.js";

const BOARD = rowsOf(5, "#####");
const chessboard = () => user.visit(user.link("chessboard", { board: BOARD, k: "1" }), user.PHONE);

async function tap(selector) {
  await page.touchscreen.tap(...(await user.centreOf(selector)));
  await user.settled();
}

/** Each finger goes from one cell of the board to another, all at once. */
async function slide(...paths) {
  const fingers = [];
  for (const path of paths) {
    const [from, to] = await Promise.all(path.map((cell) => user.centreOf(`#board-${cell}`)));
    fingers.push({ from, to, touch: await page.touchscreen.touchStart(...from) });
  }
  for (const fraction of [0.25, 0.5, 1]) {
    for (const { from, to, touch } of fingers) {
      await touch.move(...from.map((start, axis) => start + fraction * (to[axis] - start)));
    }
  }
  for (const { touch } of fingers) await touch.end();
  await user.settled();
}

test("a tap paints one cell, and a long touch makes the other mark", async () => {
  await chessboard();
  await tap("#board-2-1");
  assert.equal(await user.textOf(".count"), "24");
  await user.open("mines", { grid: "???" }, user.PHONE);
  const finger = await page.touchscreen.touchStart(...(await user.centreOf("#minefield-0-1")));
  await sleep(600);
  await finger.end();
  await user.settled();
  assert.deepEqual(await user.drawn(MARKS), [".s."]);
});

// Firefox's driver sends the events of a touch, but does not scroll or zoom for it.
test("a swipe scrolls and a pinch zooms, and neither paints", async () => {
  await chessboard();
  await slide(["2-1", "2-0"], ["2-3", "2-4"]);
  if (!isFirefox) await user.until(() => visualViewport.scale > 1);
  assert.equal(await user.valueOf("#squares"), BOARD);
  await chessboard();
  await slide(["4-2", "1-2"]);
  if (!isFirefox) await user.until(() => visualViewport.pageTop > 0);
  assert.equal(await user.valueOf("#squares"), BOARD);
});

test("with Paint on, a finger paints, but two still do not", async () => {
  await chessboard();
  await tap(".finger");
  await user.appears(".finger :checked");
  await slide(["0-0", "0-4"]);
  await slide(["2-1", "2-0"], ["2-3", "2-4"]);
  assert.deepEqual(await user.drawn(SQUARES), [".....", "#####", "#####", "#####", "#####"]);
});

test("the board, its tools and the answer or error are in sight together", async () => {
  await user.visit("#mines", user.PHONE);
  for (const address of [
    "#mines",
    user.link("mines", { grid: "1??", mode: "play" }),
    "#chessboard",
    user.link("chessboard", { text: tableOf(namesOf(14)), seed: "1" }),
  ]) {
    await user.navigate((hash) => (location.hash = hash), address);
    for (const part of [".grid", ".note", ".stage .toolbar:has(.segments)"])
      assert.ok(await user.isInSight(part), `${part} at ${address}`);
  }
  await user.paste("#q");
  for (const part of ["[data-tone=bad]", ".note", "textarea"])
    assert.ok(await user.isInSight(part), part);
});

test("names are drawn on a phone, with no board, and the draw comes into sight", async () => {
  await user.visit("#draw", user.PHONE);
  await user.fill("#people", "Ann, Bo, Cy, Di");
  assert.ok(await user.isInSight("#do-draw"));
  await tap("#do-draw");
  await user.appears(".pairs tr");
  assert.ok(await user.isInSight(".pairs tr"));
  assert.ok(await user.isInSight(".pairs button"));
  assert.equal(await user.countOf(".grid"), 0);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { isFirefox, page } from "./harness.js";
import { MARKS, namesOf, tableOf } from "./suite.js";
import * as user from "./user.js";

/** Takes the page through each kind of thing that it can show, and checks it there. */
async function tour(check) {
  const open = (panel, settings) => user.open(panel, settings, page.viewport());
  await open("mines", { grid: "?1?\n0??\n??2", rule: "square", show: "odds" });
  await check("odds");
  await open("mines", { grid: "0??\n???", known: "???\n??*", rule: "cross", mode: "play" });
  await page.$eval("#hint", (button) => button.click());
  await user.settled();
  await check("a hint");
  await open("mines", { grid: "1.1" });
  await check("an error");
  await open("mines", { mode: "make", picture: "*." });
  await check("a picture");
  await open("chessboard", { board: "###\n#..\n#..", k: "2", show: "cover" });
  await check("a count and its chart");
  await open("chessboard", { text: tableOf(namesOf(3)), seed: "1" });
  await check("names and a draw");
  await open("mines", { grid: "1??\n???", rule: "hex", row_totals: "1 ?", show: "steps" });
  await check("hexagons and totals");
  await open("draw", { people: "Ann, Bo, Cy", never: "Ann: Bo", drawn: "0,2 1,0 2,1", seed: "1" });
  await check("a list of names");
}

for (const value of ["light", "dark"]) {
  test(`axe finds no fault in ${value}`, { skip: isFirefox }, async (t) => {
    await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
    t.after(() => page.emulateMediaFeatures([]));
    await user.open("mines", { grid: "1" });
    await page.evaluate(axe.source);
    await tour(async (state) => {
      const { violations } = await page.evaluate(() =>
        window.axe.run({ preload: false, resultTypes: ["violations"] }),
      );
      const faults = violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html}`),
      );
      assert.deepEqual(faults, [], state);
    });
  });
}

test("nothing overflows a narrow phone", async () => {
  await user.visit("#mines", { ...user.PHONE, width: 320 });
  const check = async (state) =>
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 320, state);
  await tour(check);
  await user.follow("Derangements of 180");
  await check("a wide board and a long count");
});

const focused = () => page.evaluate(() => document.activeElement.name);

test("the minefield is one tab stop, marked with keys", async () => {
  await user.open("mines", { grid: "???\n???" });
  await page.focus("#mines .presets a:last-child");
  await user.press(
    "Tab",
    "PageUp",
    "Home",
    "s",
    "ArrowDown",
    "ArrowDown",
    " ",
    "End",
    "Shift+Enter",
  );
  assert.deepEqual(await user.drawn(MARKS), ["s..", "M.s"]);
  assert.equal(await user.countOf("#minefield[aria-activedescendant=minefield-1-2]"), 1);
  await user.press("Tab");
  assert.equal(await focused(), "tool");
});

test("the board is one tab stop, and scrolls to follow the cursor", async () => {
  await user.open("chessboard", { board: ".".repeat(200), k: "1" });
  await page.focus("#chessboard .presets a:last-child");
  await user.press("Tab", "End", "ArrowLeft", " ");
  assert.equal(await user.countOf('#board-0-198[aria-label="usable, rook"]'), 1);
  await user.press("Tab");
  assert.equal(await focused(), "k");
});

test("a screen reader's click, which has no pointer, paints its cell", async () => {
  await user.visit(user.link("chessboard", { board: "##", k: "1" }));
  await page.$eval("#board-0-1", (cell) => cell.click());
  assert.equal(await user.valueOf("#squares"), "#.");
});

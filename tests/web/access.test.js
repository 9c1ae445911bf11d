import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { click, DESKTOP, drawn, fill, follow, fragmentOf, PHONE, settled } from "./harness.js";
import { visit } from "./suite.js";

/** Takes a page through each kind of thing that it can show, and checks it there. */
async function tour(page, check) {
  await follow(page, "Two layouts");
  await click(page, "#hint");
  await page.getByLabel("Layout", { exact: true }).check();
  await check("a layout and a hint");
  await click(page, "#minefield-0-0");
  await check("a conflict");
  await fill(page, "#clues", "1.1");
  await check("an error");
  await follow(page, "Chessboard");
  await follow(page, "Eight rooks");
  await page.getByText("Exact values").click();
  await check("a count and its chart");
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no fault in ${colorScheme}`, async () => {
    const page = await visit("", { ...DESKTOP, colorScheme });
    await page.evaluate(axe.source);
    await tour(page, async (state) => {
      const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
      const faults = violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html}`),
      );
      assert.deepEqual(faults, [], state);
    });
  });
}

test("nothing overflows a narrow phone", async () => {
  const page = await visit("", { ...PHONE, viewport: { width: 320, height: 640 } });
  const check = async (state) =>
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, state);
  await tour(page, check);
  await follow(page, "Derangements of 180");
  await check("a wide board and a long count");
});

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settled(page);
}

const focused = (page) => page.evaluate(() => document.activeElement.id);

test("the minefield is one tab stop, marked with the arrows and Space", async () => {
  const page = await visit(fragmentOf("mines", { grid: "???\n???" }));
  await page.focus("#mines .presets a:last-child");
  await press(
    page,
    "Tab",
    "ArrowDown",
    "ArrowDown",
    "ArrowRight",
    "Space",
    "End",
    "Enter",
    "Enter",
  );
  assert.deepEqual(await drawn(page, { "marked-mine": "M", "marked-safe": "s" }), ["...", ".Ms"]);
  assert.equal(await page.getAttribute("#minefield", "aria-activedescendant"), "minefield-1-2");
  await press(page, "Tab", "Tab");
  assert.equal(await focused(page), "hint");
});

test("the board is one tab stop, and scrolls to follow the cursor", async () => {
  const page = await visit(fragmentOf("chessboard", { board: ".".repeat(200), k: "1" }));
  await page.focus("#chessboard .presets a:last-child");
  await press(page, "Tab", "End", "ArrowLeft", "Space");
  assert.equal(await page.getAttribute("#board-0-198", "aria-label"), "usable, rook");
  await press(page, "Tab");
  assert.equal(await focused(page), "height");
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { click, drawn, fill, follow, fragmentOf, paste, status } from "./harness.js";
import { ask, url, visit } from "./suite.js";

const LAYOUT = { mine: "*" };
const MARKS = { "marked-mine": "M", "marked-safe": "s" };
const mines = (settings) => visit(fragmentOf("mines", settings));

test("a first visit shows a solved puzzle, and every example has its verdict", async () => {
  const page = await visit();
  assert.equal(page.url(), url);
  assert.equal(await page.locator("#minefield .mine").count(), 84);
  for (const [name, verdict] of Object.entries({
    "Every clue shown": "unique",
    "Two layouts": "multiple",
    "One wrong clue": "none",
    "Minesweeper game": "multiple",
    "Mosaic game ID": "unique",
    "Picture puzzle": "unique",
  })) {
    await follow(page, name);
    assert.equal(await page.getAttribute("#verdict", "data-verdict"), verdict, name);
    assert.equal(await page.textContent("#mines .presets [aria-current]"), name);
  }
});

test("the layout is drawn over typed clues, and flips to the alternative", async () => {
  const page = await mines({ rule: "cross" });
  await fill(page, "#clues", "111\n111");
  assert.deepEqual(await drawn(page), ["111", "111"]);
  assert.deepEqual(await drawn(page, LAYOUT), ["*11", "11*"]);
  await page.getByLabel("Alternative").check();
  assert.deepEqual(await drawn(page, LAYOUT), ["11*", "*11"]);
  assert.deepEqual(await drawn(page, { differs: "d" }), ["d1d", "d1d"]);
  await fill(page, "#clues", "1");
  assert.ok(await page.getByLabel("Alternative").isDisabled());
  assert.deepEqual(await drawn(page, LAYOUT), ["*"]);
});

test("the rule and the mine total decide the answer", async () => {
  const page = await mines({ grid: "?1?1?" });
  await click(page, "[value=minesweeper]");
  await fill(page, "#total", "1");
  assert.deepEqual(await drawn(page, LAYOUT), [".1*1."]);
  await fill(page, "#total", "2");
  assert.deepEqual(await drawn(page, LAYOUT), ["*1.1*"]);
  await fill(page, "#total", "9");
  assert.match(await page.textContent("#verdict-note"), /the mine total/);
  assert.ok(await page.isVisible("#total.conflict"));
});

test("marks cycle, and a wrong one is highlighted with the clue that it breaks", async () => {
  const page = await mines({ grid: "1??", rule: "minesweeper" });
  await click(page, "#minefield-0-1");
  assert.deepEqual(await drawn(page, MARKS), ["1M."]);
  await click(page, "#minefield-0-1");
  assert.deepEqual(await drawn(page, MARKS), ["1s."]);
  assert.deepEqual(await drawn(page, { conflict: "!" }), ["!!."]);
  assert.match(await page.textContent("#verdict-note"), /1 clue and 1 mark/);
  await click(page, "#clear-marks");
  assert.deepEqual(await drawn(page, { ...MARKS, conflict: "!" }), ["1.."]);
});

test("hints hide the layout and mark certain cells until none is left", async () => {
  const page = await mines({ grid: "1??0??", rule: "minesweeper" });
  for (const [advice, marks] of [
    ["Row 1, column 2 must be a mine.", "1M.0.."],
    ["Row 1, column 3 must be safe.", "1Ms0.."],
    ["Row 1, column 5 must be safe.", "1Ms0s."],
    ["No open cell is certain.", "1Ms0s."],
  ]) {
    await click(page, "#hint");
    assert.equal(await page.textContent("#verdict-note"), advice);
    assert.deepEqual(await drawn(page, { ...LAYOUT, ...MARKS }), [marks]);
  }
});

test("pasted clues go out as typed, and each form draws like the clean one", async () => {
  const page = await mines({ grid: "?23\n12?", rule: "square" });
  const clean = await drawn(page, LAYOUT);
  for (const form of [
    "\ufeff  _23 \r\n\r\n  12-\r\n",
    "? 2 3\n1\u00a02 -1",
    "\t2\t3\n1\t2\t",
    'null, 2, 3\n"1","2",""',
    ";2;3\r1;2;",
    "\t?, 2, 3\n1, 2,\t",
    "？２３\n１２\u2212",
    "3x2:a2312a\n",
  ]) {
    const request = page.waitForRequest("**/mine");
    await paste(page, "#clues", form);
    assert.equal((await request).postDataJSON().grid, form.replace(/\r\n?/g, "\n"));
    assert.match(await status(page), /^Solved/, form);
    assert.deepEqual(await drawn(page), [".23", "12."], form);
    assert.deepEqual(await drawn(page, LAYOUT), clean, form);
  }
});

test("a game ID picks its rule", async () => {
  const page = await mines({ grid: "1", rule: "cross" });
  await paste(page, "#clues", "2x2:4c");
  assert.ok(await page.isChecked("[value=square]"));
  assert.deepEqual(await drawn(page, LAYOUT), ["**", "**"]);
});

test("an error is the server's sentence as text, and points at its cell or row", async () => {
  const page = await mines({ grid: "1" });
  for (const [grid, pointed] of [
    ["1,1\n1,<b>x</b>", ["11", "1^"]],
    ["111\n11", ["111", "^^^"]],
  ]) {
    await fill(page, "#clues", grid);
    assert.equal(await status(page), (await ask("mine", { grid })).detail);
    assert.deepEqual(await drawn(page, { invalid: "^" }), pointed);
    assert.equal(await page.getAttribute("#clues", "aria-invalid"), "true");
  }
  await fill(page, "#clues", "0");
  assert.equal(await page.locator(".invalid, [aria-invalid]").count(), 0);
});

test("a million pasted clues are drawn only where they are in sight", async () => {
  const page = await mines({ grid: "1" });
  const rows = Array(1000).fill("0".repeat(1000));
  await paste(page, "#clues", rows.join("\n"));
  assert.equal(await page.textContent("#verdict"), "Exactly one layout");
  assert.equal(await page.getAttribute("#minefield", "aria-rowcount"), "1000");
  assert.ok((await page.getByRole("gridcell").count()) < 2000);
  assert.ok(await page.isDisabled("#copy-link"));
  await paste(page, "#clues", `${rows.join("\n").slice(0, -1)}x`);
  await page.locator("#minefield-999-999.invalid").waitFor();
  await page.$eval("#minefield", (grid) => grid.scrollTo(0, 0));
  await page.locator("#minefield-0-0").waitFor();
});

// Mines, in the mode Solve.

import assert from "node:assert/strict";
import { test } from "node:test";
import { page, url } from "./harness.js";
import { limit, MARKS, rowsOf } from "./suite.js";
import * as user from "./user.js";

const LAYOUT = { mine: "*", "mine-here": "*" };
const mines = (settings) => user.open("mines", settings);

test("a first visit shows a solved puzzle, and every example has its verdict", async () => {
  await user.visit();
  assert.equal(page.url(), url);
  assert.equal(await user.countOf(".grid .mine"), 84);
  for (const [name, verdict] of Object.entries({
    "Every clue shown": /^Exactly one layout$/,
    "Two layouts": /^2 layouts$/,
    "One wrong clue": /^No layout$/,
    "Minesweeper position": /layouts$/,
    Hexagons: /^Exactly one layout$/,
    Knights: /^Exactly one layout$/,
    Torus: /^Exactly one layout$/,
    "Line totals": /^Exactly one layout$/,
    "Mosaic game ID": /^144 cells to go$/,
  })) {
    await user.follow(name);
    assert.match(await user.headline(), verdict, name);
    assert.equal(await user.textOf(".presets [aria-current]"), name);
  }
});

test("the layout is drawn over typed clues, and flips to the other one", async () => {
  await mines({ rule: "cross" });
  await user.fill("#clues", "111\n111");
  assert.deepEqual(await user.drawn(LAYOUT), ["*11", "11*"]);
  await user.choose("show", "alternative");
  assert.deepEqual(await user.drawn(LAYOUT), ["11*", "*11"]);
  assert.deepEqual(await user.drawn({ differs: "d" }), ["d1d", "d1d"]);
});

test("the rule and the mine total decide the answer", async () => {
  await mines({ grid: "?1?1?" });
  await user.choose("rule", "minesweeper");
  await user.fill("#total", "1");
  assert.deepEqual(await user.drawn(LAYOUT), [".1*1."]);
  await user.fill("#total", "9");
  assert.match(await user.note(), /the mine total/);
  assert.equal(await user.countOf("#total.clashing"), 1);
});

test("certain and uncertain cells look different, also if the server cannot tell", async () => {
  const CERTAINTY = { mine: "*", safe: "s", uncertain: "u" };
  await mines({ grid: "1??0??1?", rule: "minesweeper" });
  assert.deepEqual(await user.drawn(CERTAINTY), ["1*s0su1u"]);
  await limit(/"explain"/);
  await user.click(".again");
  assert.deepEqual(await user.drawn(CERTAINTY), ["1uu0uu1u"]);
  assert.match(await user.note(), /which cells are certain/);
});

test("the odds are mapped, and the layouts counted in full", async () => {
  await mines({ grid: "?1?\n0??\n???", rule: "minesweeper", show: "odds" });
  assert.deepEqual(await user.oddsDrawn(), ["50%", "50%", "50%"]);
  await user.paste(rowsOf(10, "?".repeat(10)));
  assert.equal(await user.headline(), "About 1.27\u00a0×\u00a010³⁰ layouts");
  assert.equal(await user.copy(".copy"), String(2n ** 100n));
});

test("a verdict that rests on a guess says so", async () => {
  await mines({ grid: "?1?", rule: "minesweeper" });
  assert.equal(await user.headline(), "2 layouts");
  await user.click("#minefield-0-0");
  assert.equal(await user.headline(), "Exactly one layout, given your marks");
});

test("a conflict shows whether a cell's clue or its mark clashes", async () => {
  await mines({ grid: "0?\n??", rule: "cross" });
  await user.click("#minefield-0-1");
  assert.deepEqual(await user.drawn({ "clashing-clue": "C", "clashing-mark": "M" }), ["CM", ".."]);
  assert.match(await user.note(), /1 clue and 1 mark/);
  await user.click("#clear-marks");
  assert.deepEqual(await user.drawn(MARKS), ["0.", ".."]);
});

test("a conflict or a difference far away is scrolled to, whole", async () => {
  const zeros = "0".repeat(200);
  await mines({ grid: `${rowsOf(199, zeros)}\n${zeros.slice(1)}1`, rule: "square" });
  assert.ok(await user.isInSight(".grid .clashing-clue"));
  await mines({ grid: `${zeros}???${"0".repeat(40)}???${zeros}`, total: "1" });
  assert.equal(await user.countOf(".grid .differs"), 2);
  assert.ok(await user.isInSight(".grid .differs"));
});

test("clues are typed on the board, with keys or with the keypad", async () => {
  await mines({ grid: "???", rule: "cross" });
  await page.focus("#minefield");
  await user.press("Home", "1", "ArrowRight", "2", "7");
  assert.equal(await user.valueOf("#clues"), "12?");
  await user.press("Delete");
  await user.choose("tool", "clue");
  await user.click("#minefield-0-2");
  await user.click("#keypad :first-child");
  assert.equal(await user.valueOf("#clues"), "1?0");
  assert.deepEqual(await user.drawn({ ...MARKS, ...LAYOUT }), ["*.0"]);
  await user.press("ArrowLeft", "1");
  assert.equal(await user.valueOf("#clues"), "110");
});

test("errors are in the page's words, with advice that can be followed there", async () => {
  await mines({ grid: "2x2:4c", rule: "square" });
  await user.fill("#total", "ten");
  assert.equal(await user.note(), "Write the mines in total as digits, or leave that box empty.");
  assert.equal(await user.countOf("#total[aria-invalid]"), 1);
  await user.fill("#total", "");
  await user.paste("3x3:d9d");
  await user.choose("rule", "cross");
  assert.match(await user.note(), /ow 2, column 2: /);
  await user.accept(/Mosaic/);
  assert.equal(await user.headline(), "Exactly one layout");
  await limit(/./);
  await user.click(".again");
  assert.equal(await user.headline(), "Out of reach");
  assert.doesNotMatch(await user.note(), /Raise|timeout/);
});

test("the odds of an expert game have figures, and a click only reads them", async () => {
  await mines({ grid: rowsOf(16, "?".repeat(30)), rule: "minesweeper", total: "99", show: "odds" });
  assert.equal(await user.countOf(".grid.figures:not(.scrolls)"), 1);
  await user.click("#minefield-1-2");
  assert.equal(await user.textOf(".readout"), "Row 2, column 3: 20.63%");
  assert.equal(await user.countOf(".grid .marked-mine"), 0);
  await user.choose("tool", "*");
  await user.click("#minefield-1-2");
  assert.equal(await user.countOf(".grid .marked-mine"), 1);
});

test("hexagons are drawn, clicked and solved as hexagons", async () => {
  await mines({ grid: "???\n?6?\n???", rule: "hex", total: "6" });
  assert.deepEqual(await user.drawn(LAYOUT), [".**", "*6*", ".**"]);
  const [[left], [middle], [right]] = await Promise.all(
    ["0-1", "1-1", "0-2"].map((cell) => user.centreOf(`#minefield-${cell}`)),
  );
  assert.ok(Math.abs(left + right - 2 * middle) <= 2);
  await user.click("#minefield-1-0");
  await user.click("#minefield-2-2");
  assert.deepEqual(await user.drawn(MARKS), ["...", "M6.", "..M"]);
});

test("a knight's clue and a clue at a joined edge point out the cells that they count", async () => {
  await mines({ grid: "2???\n????\n????", rule: "knight", total: "2" });
  await page.hover("#minefield-0-0");
  assert.deepEqual(await user.drawn({ near: "n" }), ["2...", "..n.", ".n.."]);
  assert.deepEqual(await user.drawn(LAYOUT), ["2...", "..*.", ".*.."]);
  await mines({ grid: "2???", rule: "minesweeper", total: "2", wrap: "true" });
  await page.hover("#minefield-0-0");
  assert.deepEqual(await user.drawn({ near: "n" }), ["nn.n"]);
  assert.deepEqual(await user.drawn(LAYOUT), ["2*.*"]);
});

test("line totals stand beside their lines, make a board alone, and can clash", async () => {
  await mines({ row_totals: "2 0", col_totals: "1 ? 1" });
  assert.deepEqual(await user.drawn(LAYOUT), ["*.*", "..."]);
  assert.deepEqual(await user.textsOf(".total"), ["1", "", "1", "2", "0"]);
  await user.fill("[name=row_totals]", "4");
  assert.deepEqual(await user.textsOf(".grid .clashing-mark"), ["4"]);
  await user.fill("[name=row_totals]", "1 x");
  assert.equal(await user.countOf("[name=row_totals][aria-invalid]"), 1);
});

test("the groups of a pasted request count, also after a clue is changed", async () => {
  await mines({ grid: "1" });
  await user.paste('{"grid": ["1??"], "groups": [{"cells": [[0, 1], [0, 2]], "mines": 2}]}');
  assert.deepEqual(await user.drawn(LAYOUT), ["1**"]);
  await page.focus("#minefield");
  await user.press("PageUp", "Home", "2");
  assert.deepEqual(await user.drawn(LAYOUT), ["***"]);
  assert.equal(await user.headline(), "Exactly one layout");
});

// Text that is typed, pasted or dropped.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { page } from "./harness.js";
import { MARKS, rowsOf, SQUARES } from "./suite.js";
import * as user from "./user.js";

const mines = (settings) => user.open("mines", settings);
const chessboard = (settings) => user.open("chessboard", settings);

test("cells copied from spreadsheets are read, empty edges included", async () => {
  await mines({ grid: "1", rule: "square" });
  const html = "<table><tr><td></td><td>2</td><td>3</td></tr></table>";
  // Excel ends every row with CRLF, Calc with LF, and Sheets all but the last.
  for (const end of ["\r\n", "\n", ""]) {
    await user.paste(`\t2\t3\t${end || "\n"}\t\t\t${end || "\n"}\t2\t\t${end}`, { html });
    assert.deepEqual(await user.drawn(), [".23.", "....", ".2.."], JSON.stringify(end));
  }
  await chessboard({ board: "#", k: "2" });
  await user.paste("TRUE\tFALSE\tTRUE\r\nFALSE\tTRUE\tTRUE\r\n", { html, into: "#board" });
  assert.deepEqual(await user.drawn(SQUARES), ["#.#", ".##"]);
});

test("a contest file gets its answer, with one case or several", async () => {
  await mines({ grid: "1", rule: "square" });
  await user.paste("1\n3 4\n1222\n2321\n2210\n");
  assert.deepEqual(await user.drawn({ mine: "*" }), ["12**", "**21", "2*10"]);
  await user.choose("rule", "minesweeper");
  await user.paste("2\n1 1\n1\n1 2\n01\n");
  assert.equal(await user.headline(), "2 contest cases");
  assert.equal(await user.copy(".copy"), "Case 1:\n*\nCase 2:\nNo solution\n");
  await user.follow("Chessboard");
  await user.paste("3 2\n##.\n.##\n..#\n-1 -1\n");
  assert.equal(await user.valueOf("#k"), "2");
  assert.equal(await user.textOf(".count"), "6");
});

test("a game ID or a puzz.link link picks its rule", async () => {
  await mines({ grid: "1", rule: "cross" });
  await user.paste("2x2:4c");
  assert.equal(await user.valueOf("#rule"), "square");
  await user.paste("https://puzz.link/p?mines/2/1/1g");
  assert.equal(await user.valueOf("#rule"), "minesweeper");
  assert.deepEqual(await user.drawn({ mine: "*" }), ["1*"]);
});

test("marks outlast a slip in the text, but not another puzzle", async () => {
  await mines({ grid: "1??\n???", known: "?*?\n???", total: "1" });
  await user.select("#clues", 0);
  await user.press("2", "Delete");
  assert.deepEqual(await user.drawn(MARKS), ["2M.", "..."]);
  await user.paste("0??\n???");
  assert.deepEqual(await user.drawn(MARKS), ["0..", "..."]);
});

test("a total that was typed outlasts a paste and an edit, until the text gives a new one", async () => {
  const total = () => user.valueOf("#total");
  await user.visit();
  await user.follow("Minesweeper position");
  await user.paste("?1?1?");
  assert.equal(await total(), "");
  await user.fill("#total", "2");
  await user.paste("?1?1??");
  assert.equal(await total(), "2");
  await user.paste("Mines: 1\n?1?1?");
  assert.equal(await total(), "1");
  for (const typed of ["", "2"]) {
    await user.fill("#total", typed);
    await user.select("#clues", 1000);
    await user.press("?");
    assert.equal(await total(), typed);
  }
  await user.select("#clues", 8);
  await user.press("Backspace", "3");
  assert.equal(await total(), "3");
});

test("a flag follows its F in the text, and one that is taken off leaves the text", async () => {
  await mines({ text: "F1??", rule: "minesweeper" });
  await user.rightClick("#minefield-0-3");
  await user.select("#clues", 0);
  await user.press("Delete", "?", "ArrowRight", "Delete", "F");
  assert.deepEqual(await user.drawn(MARKS), [".1Ms"]);
  await user.click("#minefield-0-2");
  assert.deepEqual(await user.drawn(MARKS), [".1.s"]);
  assert.equal(await user.valueOf("#clues"), "?1??");
});

test("a contest file with a bad letter gets its layouts once that is corrected", async () => {
  for (const cases of [1, 2]) {
    await mines({ grid: "1", rule: "square" });
    await user.paste(`${cases}\n3 4\n1222\n2q21\n2210\n${cases > 1 ? "1 1\n1\n" : ""}`);
    await user.click(".show-me");
    await user.press("3");
    if (cases > 1) assert.match(await user.textOf(".listing"), /^Case 1:\n\.\.\*\*\n/);
    else assert.deepEqual(await user.drawn({ mine: "*" }), ["12**", "**21", "2*10"]);
  }
});

test("a size line leaves the rule alone, and a bad cell is blamed on its own row", async () => {
  await mines({ grid: "1", rule: "square" });
  await user.paste("2 3\n443\n443\n");
  assert.equal(await user.valueOf("#rule"), "square");
  await user.paste("2 3 2\n3 x 3\n2 3 2\n");
  assert.match(await user.note(), /row 2/i);
});

test("pasted clues that nothing fits put the rule in doubt", async () => {
  await mines({ grid: "1", rule: "square" });
  await user.paste("1222\n2321\n2210");
  assert.match(await user.note(), /Is square the right rule/);
});

test("flags and a total in the text are taken up", async () => {
  await mines({ grid: "1", rule: "minesweeper" });
  await user.paste("Mines: 1\nF1H\n");
  assert.deepEqual(await user.drawn(MARKS), ["M1."]);
  assert.equal(await user.valueOf("#total"), "1");
});

test("the reader's notes are shown, and can be followed", async () => {
  await mines({ grid: "1", rule: "square" });
  await user.paste("1\t2\t3\n0\t0\t0\n0\t0\t0\n");
  assert.match(await user.textOf(".notes"), /first row/);
  assert.doesNotMatch(await user.textOf(".notes"), /header/);
  await user.accept(/first row/);
  assert.deepEqual(await user.drawn(), ["000", "000"]);
  assert.equal(await user.textOf(".notes"), "");
});

test("each likely reading of a symbol is offered", async () => {
  for (const [pattern, rows] of [
    [/zero|0/, ["40", "00"]],
    [/hidden/, ["4.", ".."]],
  ]) {
    await mines({ text: "4.\n..", rule: "square" });
    assert.doesNotMatch(await user.note(), /legend/);
    await user.accept(pattern);
    assert.deepEqual(await user.drawn(), rows);
    assert.equal(await user.countOf("[aria-invalid]"), 0);
  }
  const counts = [];
  for (const place of [1, 2]) {
    await chessboard({ text: ",Ann,Bo,Cy\nAnn,x,,\nBo,,x,\nCy,,,x\n" });
    await user.click(`.offers button:nth-child(${place})`);
    counts.push(await user.textOf(".count"));
  }
  assert.deepEqual(counts.sort(), ["1", "2"]);
});

test("refused text stays as it is, as text, whatever is clicked", async () => {
  await chessboard({ board: "#,#\n#,#", k: "1" });
  await user.select("#squares", 7);
  await page.keyboard.type("<b>");
  await user.settled();
  assert.match(await user.note(), /<b>/);
  await user.click("#board-0-0");
  await user.reload();
  assert.equal(await user.valueOf("#squares"), "#,#\n#,#<b>");
  assert.equal(await user.countOf("#squares[aria-invalid]"), 1);
});

for (const side of [300, 500]) {
  test(`one bad letter in a ${side}×${side} paste can be corrected`, async () => {
    const half = rowsOf(side / 2, "0".repeat(side));
    await mines({ grid: "1" });
    await user.paste(`${half}\n${half.replace("000", "00q")}`);
    await user.click(".show-me");
    await user.press("0");
    assert.equal(await user.headline(), "Exactly one layout");
    assert.equal(await user.countOf(`#minefield[aria-rowcount="${side}"]`), 1);
    assert.ok((await user.countOf("[role=gridcell]")) < 2000);
  });
}

test("an emptied box is no error", async () => {
  await mines({ grid: "1" });
  await user.fill("#clues", "");
  assert.equal(await user.headline(), "No clues yet");
  assert.equal(await user.countOf(":is([aria-invalid], [data-tone=bad])"), 0);
});

test("a file is dropped, here in UTF-16, or chosen", async () => {
  await chessboard({ board: "#", k: "1" });
  await page.evaluate(() => {
    const units = Uint16Array.from("\ufeff#.#\r\n.##\r\n", (letter) => letter.charCodeAt(0));
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([units], "board.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await user.appears("#board-1-2");
  assert.deepEqual(await user.drawn(SQUARES), ["#.#", ".##"]);
  const input = await page.$(user.here("[type=file]"));
  await input.uploadFile(fileURLToPath(new URL("board.csv", import.meta.url)));
  await user.appears("#board-2-0");
  assert.deepEqual(await user.drawn(SQUARES), ["#.", "##", ".#"]);
});

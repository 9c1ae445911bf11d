import assert from "node:assert/strict";
import { test } from "node:test";
import { page } from "./harness.js";
import { holdReplies, limit, namesOf, rowsOf, run, SQUARES, tableOf } from "./suite.js";
import * as user from "./user.js";

const ROOKS = { rook: "R", ...SQUARES };
const full = (side) => rowsOf(side, "#".repeat(side));
const chessboard = (settings) => user.open("chessboard", settings);
const count = () => user.textOf(".count");

test("the examples have their published counts", async () => {
  await user.visit("#chessboard");
  assert.equal(await user.countOf(".rook"), 12);
  for (const [name, expected] of Object.entries({
    "Eight rooks": "40320",
    Staircase: "26826851689001", // S(21, 11), OEIS A008277
    "Ménage problem": "80399425364623070680706", // OEIS A000179
    "Domino tilings of 8×8": "12988816", // OEIS A004003
  })) {
    await user.follow(name);
    assert.equal(await count(), expected, name);
  }
});

test("a count past the largest Number keeps every digit, is charted and is copied", async () => {
  await chessboard({ board: "#" });
  await user.follow("Derangements of 180");
  let derangements = 1n;
  for (let n = 1n; n <= 180n; n++) derangements = n * derangements + (-1n) ** n;
  assert.equal(await user.copy(".copy"), String(derangements));
  assert.equal(await user.textOf(".scale span:last-child sup"), "300");
  assert.equal((await user.copy("#copy-numbers")).split("\n")[180], String(derangements));
  await user.click("#chart summary");
  await user.appears("#chart li[value='180']");
});

test("k comes from its field, the slider or the chart, and a placement is drawn", async () => {
  await chessboard({ board: "#..\n##.\n###" });
  assert.equal(await user.headline(), "How many rooks?");
  await user.fill("#k", "3");
  assert.deepEqual(await user.drawn(ROOKS), ["R..", "#R.", "##R"]);
  await page.focus("#chessboard [type=range]");
  await user.press("ArrowLeft");
  assert.equal(await count(), "7");
  await page.click(".plot svg", { offset: { x: 2, y: 2 } });
  assert.equal(await user.valueOf("#k"), "0");
  await user.fill("#k", "-1");
  assert.match(await user.note(), /^Write the number of rooks as digits/);
});

test("a click paints a square, and a drag all that it crosses", async () => {
  await chessboard({ board: full(4), k: "1" });
  await user.click("#board-3-0");
  await user.drag("#board-0-0", "#board-3-3");
  assert.equal(await user.valueOf("#squares"), ".###\n#.##\n##.#\n.##.");
  assert.equal(await count(), "11");
});

test("a size that is typed keeps what is painted, and never changes under a click", async () => {
  await chessboard({ board: ".#\n#.\n..", k: "2" });
  await user.fill("[name=height]", "12");
  const [x, y] = await user.centreOf("#board-5-1");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 1, y);
  await page.mouse.up();
  assert.equal(await user.valueOf("#squares"), `.#\n#.\n..\n##\n##\n#.\n${rowsOf(6, "##")}`);
});

test("a held drag marks the count stale, and a late reply draws nothing", async () => {
  await chessboard({ board: "#.\n.#", k: "1" });
  const letGo = await holdReplies();
  await user.select("#k");
  await page.keyboard.type("2");
  await page.mouse.move(...(await user.centreOf("#board-0-0")));
  await page.mouse.down();
  await page.mouse.move(...(await user.centreOf("#board-1-1")));
  await letGo();
  assert.ok(await user.isInSight(".paused"));
  assert.deepEqual(await user.drawn(ROOKS), ["..", ".."]);
  await page.mouse.up();
  await user.settled();
  assert.equal(await count(), "0");
});

test("Shuffle draws another placement, which its link brings back", async () => {
  await chessboard({ board: full(12), k: "12" });
  await user.click("#another");
  const first = await user.drawn(ROOKS);
  await user.click("#another");
  const second = await user.drawn(ROOKS);
  assert.notDeepEqual(second, first);
  assert.equal(await user.countOf(".rook"), 12);
  const { hash } = new URL(page.url());
  await user.click("#another");
  await user.navigate((fragment) => (location.hash = fragment), hash);
  assert.deepEqual(await user.drawn(ROOKS), second);
});

test("each usable square shows its odds", async () => {
  await chessboard({ board: "##.\n.##", k: "2" });
  await user.choose("show", "odds");
  assert.deepEqual(await user.oddsDrawn(), ["67%", "33%", "33%", "67%"]);
});

test("the lines that hold every square say why no more fit", async () => {
  const COVER = { "cover-row": "-", "cover-column": "|" };
  await chessboard({ board: "###\n#..\n#..", k: "3" });
  assert.match(await user.note(), /The most that fit is 2: .* 1 row and 1 column/);
  assert.deepEqual(await user.drawn(COVER), ["---", "|..", "|.."]);
  await user.accept(/^Place 2$/);
  assert.equal(await user.countOf(".cover-row"), 0);
  await user.choose("show", "cover");
  assert.equal(await user.countOf(".cover-row"), 3);
});

test("a count that is out of reach gives way to an estimate that says so", async () => {
  await chessboard({ board: "#" });
  await user.follow("Too many to count");
  assert.match(await user.headline(), /^About \d\.\d+\s×\s10[⁰¹²³⁴-⁹]+$/);
  assert.match(await user.note(), /This is an estimate.* 99% confidence/);
  assert.equal(await count(), "");
  assert.ok((await user.countOf(".rook")) > 0);
  const { estimate } = JSON.parse(run(await user.copy("#copy-curl")));
  assert.equal(
    parseFloat((await user.headline()).slice(6)),
    +(+estimate.value).toExponential(2).slice(0, 4),
  );
});

test("a count outlasts a chart that meets its limit, and Solve again retries it", async () => {
  await chessboard({ board: full(2), k: "1" });
  const lift = await limit(/\]\}$/);
  await user.click("#board-0-0");
  assert.equal(await count(), "3");
  assert.match(await user.textOf("#no-chart"), /limits/);
  await lift();
  await user.click(".again");
  assert.equal(await user.textOf("#no-chart"), "");
  assert.equal(await user.copy("#copy-numbers"), "1\n3\n1");
});

test("one line alone is spoken of in the singular", async () => {
  await chessboard({ board: "##\n..", k: "2" });
  assert.match(await user.note(), /the 1 row that is struck through/);
});

test("a size that cannot be says so, and changes nothing", async () => {
  await chessboard({ board: full(2), k: "1" });
  assert.ok(!(await user.isInSight(".size p")));
  for (const side of ["0", "-1"]) {
    await user.fill("[name=width]", side);
    await user.centreOf(".size p");
    assert.ok(await user.isInSight(".size p"));
    assert.equal(await user.valueOf("#squares"), full(2));
  }
  await user.fill("[name=width]", "2500");
  assert.ok(await user.isInSight(".size p"));
  assert.equal(await user.valueOf("#squares"), full(2));
});

test("a table dropped on a first visit places everyone, and only Shuffle makes a draw", async () => {
  await user.visit("#chessboard");
  await user.drop(tableOf(namesOf(14)));
  assert.equal(await user.countOf(".rook"), 14);
  assert.deepEqual(await user.textsOf("[role=rowheader]"), namesOf(14));
  assert.match(await user.note(), /is no draw/);
  assert.deepEqual(await user.pairs(), []);
  await user.click("#another");
  assert.equal(await user.countOf(".copy[hidden]"), 1);
  const pairs = await user.pairs();
  assert.deepEqual(pairs.map(([, taker]) => taker).sort(), namesOf(14).sort());
  assert.equal(await user.copy(".pairs button"), pairs.map((pair) => pair.join(" → ")).join("\n"));
});

test("names outlast the link, Back, and a painted square whose text is then edited", async () => {
  const names = ["<b>A</b>", 'Bo, "B"', "7"];
  await chessboard({ board: "#", k: "9" });
  await user.paste(
    '\t<b>A</b>\t"Bo, ""B"""\t7\n<b>A</b>\t0\t1\t1\n"Bo, ""B"""\t1\t0\t1\n7\t1\t1\t0\n',
  );
  await user.click("#another");
  const pairs = await user.pairs();
  assert.deepEqual(
    pairs.map(([giver]) => giver),
    names,
  );
  await user.visit(page.url());
  assert.deepEqual(await user.pairs(), pairs);
  await user.follow("Eight rooks");
  await user.back();
  assert.deepEqual(await user.pairs(), pairs);
  await user.click("#board-0-0");
  await user.select("#squares", 1000);
  await user.press("Backspace", "1");
  assert.deepEqual(await user.drawn(SQUARES), ["###", "#.#", "###"]);
  assert.deepEqual(await user.textsOf("[role=rowheader]"), names);
});

test("odds have figures, names and a scale, and a click or a key only reads them", async () => {
  const text = tableOf(namesOf(20));
  await chessboard({ text, show: "odds" });
  assert.equal(await user.countOf(".grid.figures"), 1);
  assert.equal(await user.textOf(".scale-key .most"), "5.3%");
  await user.click("#board-0-1");
  await user.press("ArrowRight");
  assert.equal(await user.textOf(".readout"), "Name1 → Name3: 5.26%");
  assert.equal(await user.valueOf("#squares"), text);
});

test("weights are shown, whole or real, and the fix for decimals is a button", async () => {
  await chessboard({ board: "#", k: "2" });
  await user.paste('{"board": [[1, -2], [3, 4]], "weighted": true}');
  assert.deepEqual(await user.drawn(), ["1-2", "34"]);
  assert.equal(await count(), "-2");
  await chessboard({ text: "0.5,2\n1e-9,0.25", weighted: "true", k: "2" });
  await user.accept(/real/i);
  assert.deepEqual(await user.drawn(), ["0.52", "1e-90.25"]);
  assert.equal(await user.headline(), "0.125");
  await user.click("#board-1-0");
  assert.equal(await user.textOf(".readout"), "At row 2, column 1, weight 1e-9");
  await user.fill("#k", "any");
  assert.equal(await user.headline(), "3.875");
});

test("a board takes capacities and a rule for loops, and names who is the cause", async () => {
  await chessboard({ board: rowsOf(4, "##"), k: "full", col_capacity: "3 1" });
  assert.equal(await count(), "4");
  await chessboard({ text: tableOf(namesOf(3)).replace("0,1,1", "0,0,0") });
  assert.deepEqual(await user.textsOf(".grid .clashing-mark"), ["Name1"]);
  assert.match(await user.note(), /Name1/);
  await chessboard({ text: tableOf(namesOf(2)), min_cycle: "3" });
  assert.equal(await user.headline(), "No draw fits");
  await user.choose("min_cycle", "full");
  assert.equal(await user.headline(), "A draw is possible");
});

// Mines, in the modes Play and Make.

import assert from "node:assert/strict";
import { test } from "node:test";
import { page } from "./harness.js";
import { ask, holdReplies, MARKS, run } from "./suite.js";
import * as user from "./user.js";

const SPOILERS = ".grid :is(.mine, .safe, .uncertain, .odds, .clashing-mark, .mistake)";
const play = (grid, settings) =>
  user.open("mines", { grid, rule: "minesweeper", mode: "play", ...settings });

async function orderNew(kind, settings) {
  await play("?", { size: "6", ...settings });
  await user.choose("kind", kind);
  await user.click("#new");
}

/** A mine in the second cell. */
const game = () => play("1?????", { total: "1", game: "1x6x40", moves: "0,0" });

test("a pasted puzzle is played with no spoilers, and mistakes come on request", async () => {
  await play("?");
  await user.paste("1??0?");
  await user.rightClick("#minefield-0-1");
  assert.deepEqual(await user.drawn(MARKS), ["1s.0."]);
  assert.equal(await user.headline(), "2 cells to go");
  assert.equal(await user.countOf(SPOILERS), 0);
  await user.click("#check");
  assert.deepEqual(await user.drawn({ mistake: "!" }), ["1!.0."]);
  await user.choose("tool", ".");
  await user.drag("#minefield-0-2", "#minefield-0-4");
  assert.deepEqual(await user.drawn(MARKS), ["1ss0s"]);
  assert.equal(await user.headline(), "Not solved yet");
  assert.equal(await user.countOf(SPOILERS), 0);
  await user.rightClick("#minefield-0-1");
  assert.equal(await user.headline(), "Solved");
});

test("marks that are only wrong together are found too", async () => {
  await play("?1??", { known: "*?*?" });
  await user.click("#check");
  assert.deepEqual(await user.drawn({ "clashing-mark": "M", "clashing-clue": "C" }), ["MCM."]);
});

test("an open number cannot be flagged", async () => {
  await play("1??");
  await user.click("#minefield-0-0");
  await user.press("m");
  assert.deepEqual(await user.drawn(MARKS), ["1.."]);
});

test("a hint lights up a move and its reason, and makes it on request", async () => {
  await play("1???");
  await user.click("#hint");
  assert.deepEqual(await user.drawn({ reason: "R", hint: "H" }), ["RH.."]);
  const { hint } = await ask("mine", { grid: "1???", rule: "minesweeper", hint: true });
  assert.equal(await user.note(), hint.text);
  await user.accept(/^Make this move$/);
  assert.deepEqual(await user.drawn({ hint: "H", ...MARKS }), ["1M.."]);
});

test("hints and odds do not build on a guess", async () => {
  await play("?1?");
  await user.click("#minefield-0-0");
  assert.equal(await user.note(), "The clues have more than one layout.");
  await user.click("#hint");
  assert.equal(await user.headline(), "No other cell is certain");
  assert.deepEqual(await user.drawn(MARKS), ["M1."]);
  await user.choose("show", "odds");
  assert.deepEqual(await user.oddsDrawn(), ["50%", "50%"]);
});

test("every quick press of Hint counts, and is a step of its own", async () => {
  await play("0??0???0");
  const letGo = await holdReplies();
  await page.click("#hint", { count: 3 });
  await letGo();
  await user.settled();
  assert.deepEqual(await user.drawn({ ...MARKS, hint: "H" }), ["0ss0s.H0"]);
  await user.click(".undo");
  assert.deepEqual(await user.drawn(MARKS), ["0s.0...0"]);
});

test("a new puzzle has one layout, and is another each time", async () => {
  await orderNew("square");
  const grid = await user.valueOf("#clues");
  assert.equal(await user.headline(), "36 cells to go");
  assert.equal(await user.countOf(SPOILERS), 0);
  assert.equal((await ask("mine", { grid, rule: "square" })).verdict, "unique");
  await user.click("#new");
  assert.notEqual(await user.valueOf("#clues"), grid);
});

test("a new puzzle has the level that was chosen, and a reload keeps the choices", async () => {
  await orderNew("cross", { size: "10", level: "3" });
  await user.reload();
  assert.match(await user.note(), /level 3,/);
  assert.equal(await user.valueOf("[name=kind]"), "cross");
  assert.equal(await user.valueOf("[name=level]"), "3");
});

test("Cancel leaves the game as it was, for good", async () => {
  await game();
  const letGo = await holdReplies();
  await page.click("#new");
  await user.appears("[data-status=working]");
  await user.click(".again");
  await letGo();
  await user.choose("tool", "*");
  await user.reload();
  assert.deepEqual(await user.drawn(), ["1....."]);
});

for (const [kind, joined] of [
  ["minesweeper", "true"],
  ["hex", ""],
  ["knight", ""],
]) {
  test(`a game of ${kind}${joined && " that wraps"} is won by hints, from its link`, async () => {
    await orderNew(kind, { joined });
    assert.doesNotMatch(page.url(), /\*/);
    await user.visit(page.url());
    for (let moves = 0; moves < 40 && (await user.headline()) !== "Solved"; moves++) {
      await user.click("#hint");
    }
    assert.equal(await user.note(), "You never guessed. Every safe cell is open.");
    const { grid } = JSON.parse(run(await user.copy("#copy-curl")));
    assert.deepEqual(await user.drawn({}, "?"), grid);
  });
}

test("a flag shields its cell from any click, and a won game stays won", async () => {
  await game();
  await user.rightClick("#minefield-0-1");
  await user.click("#minefield-0-1", { count: 2 });
  await user.press("s");
  assert.deepEqual(await user.drawn(MARKS), ["1M...."]);
  await user.rightClick("#minefield-0-1");
  await user.click("#minefield-0-5");
  await user.click("#minefield-0-1");
  assert.deepEqual(await user.drawn(), ["1.1000"]);
  assert.equal(await user.headline(), "Solved");
});

test("a loss shows the other mines, and Undo takes it back even after a toggle", async () => {
  await play("1?????", { total: "2", game: "1x6x44" });
  await user.click("#minefield-0-1");
  await user.click("#minefield-0-3");
  assert.equal(await user.headline(), "That was a mine");
  assert.deepEqual(await user.drawn({ blast: "!", unexploded: "*" }), ["1!...*"]);
  await user.choose("show", "odds");
  await user.click(".undo");
  assert.equal(await user.headline(), "3 cells to go");
});

test("a review tells the needless guesses from the needed, each in its position", async () => {
  // The mines are the second cell and the last.
  await play("1??????", { total: "2", game: "1x7x42", moves: "0,0" });
  await user.click("#minefield-0-2");
  await user.click("#minefield-0-6");
  assert.match(await user.note(), /^You made 2 guesses: 1 needless, 1 needed/);
  assert.deepEqual(await user.drawn({ guessed: "g", needless: "n" }), ["1.g...n"]);
  await user.accept(/^Review/);
  assert.deepEqual(await user.drawn({ guessed: "g" }), ["1.g...."]);
  await user.click("#later");
  assert.match(await user.note(), /No guess was needed, since row 1, column 4 was certainly safe/);
  assert.deepEqual(await user.drawn({ needless: "n", hint: "H" }), ["1.1H..n"]);
});

test("a game that may need guesses offers the best one, with its reason", async () => {
  await orderNew("minesweeper", { luck: "true", level: "10", size: "10" });
  assert.equal(await user.valueOf("#total"), "21");
  await play("1??????", { total: "2", game: "1x7x42", moves: "0,0", known: "?*?????" });
  await user.click("#hint");
  await user.accept(/best guess/);
  const { guess } = JSON.parse(run(await user.copy("#copy-curl")));
  assert.equal(await user.headline(), `Open row 1, column ${guess.col + 1}`);
  assert.equal(await user.note(), guess.text);
  assert.equal(await user.countOf(`#minefield-0-${guess.col}.hint`), 1);
  await user.accept(/^Open it$/);
  assert.match(decodeURIComponent(page.url()), new RegExp(`moves=0,0\\+0,${guess.col}`));
});

test("a walkthrough is stepped through, and changes nothing until it is played", async () => {
  await play("1?1?1?", { show: "steps" });
  const { steps } = await ask("mine", { grid: "1?1?1?", rule: "minesweeper", steps: "all" });
  await user.click("#later");
  await user.click("#later");
  await user.click("#earlier");
  assert.deepEqual([await user.headline(), await user.note()], ["Step 2 of 3", steps[1].text]);
  assert.deepEqual(await user.drawn(MARKS), ["1M1s1."]);
  assert.doesNotMatch(page.url(), /known/);
  await user.accept(/^Play up to here$/);
  assert.equal(await user.headline(), "1 cell to go");
});

test("neither Odds nor an example gives a solution away in Play", async () => {
  await play("1?1?");
  await user.choose("show", "odds");
  assert.match(await user.note(), /give it away/);
  assert.equal(await user.countOf(SPOILERS), 0);
  await user.follow("Picture puzzle");
  assert.equal(await user.headline(), "225 cells to go");
  assert.equal(await user.countOf(SPOILERS), 0);
});

test("a puzz.link dot is the puzzle's, so it outlasts a click and Clear", async () => {
  await play("?");
  await user.paste("https://puzz.link/p?mines/4/1/g1.g");
  await user.click("#minefield-0-2");
  await user.click("#minefield-0-3");
  await user.click("#clear-marks");
  assert.deepEqual(await user.drawn({ given: "g", ...MARKS }), [".1g."]);
});

test("a picture is pasted as a picture, outlasts an example, and has its command", async () => {
  await user.open("mines", { mode: "make" });
  await user.paste("*.*\n.#.\n", { into: "#minefield" });
  await user.follow("Two layouts");
  await user.choose("mode", "make");
  assert.deepEqual(await user.drawn({ mine: "*" }), ["*.*", ".*."]);
  await user.choose("kind", "cross");
  const { grid, rule } = JSON.parse(run(await user.copy("#copy-curl")));
  await user.click("#make");
  assert.deepEqual([await user.drawn({}, "?"), await user.valueOf("#rule")], [grid, rule]);
});

test("a painted picture becomes a puzzle with that solution", async () => {
  await user.visit();
  await user.choose("mode", "make");
  await user.fill("[name=height]", "2");
  await user.fill("[name=width]", "5");
  await user.click(".clear");
  await user.drag("#minefield-0-0", "#minefield-0-3");
  await user.click("#make");
  assert.match(await user.headline(), /cells to go$/);
  assert.equal(await user.countOf(SPOILERS), 0);
  await user.visit(page.url());
  await user.choose("mode", "solve");
  assert.equal(await user.headline(), "Exactly one layout");
  const layout = await user.drawn({ mine: "*", "marked-mine": "*" });
  assert.equal(layout.join().replace(/\d/g, "."), "****.,.....");
});

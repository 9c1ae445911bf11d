// The Draw tab.

import assert from "node:assert/strict";
import { test } from "node:test";
import { page } from "./harness.js";
import { namesOf, run } from "./suite.js";
import * as user from "./user.js";

const open = (settings) => user.open("draw", settings);

async function drawn() {
  await user.click("#do-draw");
  return user.pairs();
}

test("households are kept apart, whatever the case of their letters", async () => {
  await open({ people: "" });
  await user.fill("#people", "Ann\nBo\nCy\nDi");
  assert.equal(await user.note(), "The rules allow 9 draws.");
  await user.fill("#apart", "ann, BO\nCy; Di");
  assert.equal(await user.note(), "The rules allow 4 draws.");
  for (const pair of await drawn()) assert.match(pair.sort().join(), /^(Ann|Bo),(Cy|Di)$/);
});

test("names that share a line can be made a household", async () => {
  await open({ people: 'Ann, "Lee, Bo"\nCy\nDi' });
  assert.equal(await user.headline(), "Ready: 4 names");
  await user.accept(/apart/);
  assert.equal(await user.note(), "The rules allow 4 draws.");
});

test("one loop goes through everyone, and its link and its command give the same draw", async () => {
  await open({ people: namesOf(30).join() });
  await user.choose("min_cycle", "full");
  const pairs = await drawn();
  const [next, seen] = [new Map(pairs), new Set()];
  for (let name = "Name1"; !seen.has(name); name = next.get(name)) seen.add(name);
  assert.equal(seen.size, 30);
  const { samples } = JSON.parse(run(await user.copy("#copy-curl")));
  assert.deepEqual(
    samples[0].map((piece) => [piece.row_name, piece.col_name]),
    pairs,
  );
  await user.visit(page.url());
  assert.deepEqual(await user.pairs(), pairs);
  assert.notDeepEqual(await drawn(), pairs);
});

test("a change of the names ends the draw, and Undo brings it back", async () => {
  await open({ people: "Ann, Bo, Cy" });
  const pairs = await drawn();
  await user.fill("#people", "Ann, Bo, Di");
  assert.deepEqual(await user.pairs(), []);
  await user.click(".undo");
  assert.deepEqual(await user.pairs(), pairs);
});

test("where nothing fits, the cause is named", async () => {
  await open({ people: "Ann, Bo, Cy, Di", never: "Cy: Ann, Bo\nCy -> Di" });
  assert.equal(await user.headline(), "No draw fits");
  assert.match(await user.note(), /Cy/);
  assert.doesNotMatch(await user.note(), /Ann|Bo|Di/);
  assert.deepEqual(await drawn(), []);
  await open({ people: "Ann, Bo", min_cycle: "3" });
  await user.accept(/^Allow/);
  assert.equal(await user.note(), "The rules allow 1 draw.");
});

test("a name that is unknown, or there twice, is pointed out in its box", async () => {
  await open({ people: "Ann, Bo, Cy", apart: "Ann, Bob" });
  assert.equal(await user.note(), "“Bob” is not among the people.");
  assert.equal(await user.countOf("#apart[aria-invalid]"), 1);
  await user.fill("#people", "Ann, Bob, ann");
  assert.equal(await user.countOf("#people[aria-invalid]"), 1);
});

test("places fill up to their seats, and those who are left over are named", async () => {
  await open({ people: namesOf(7).join(), only: "Name1: Art" });
  await user.choose("to", "places");
  await user.fill("#places", "Art: 1, Choir, Robots");
  const places = (await drawn()).map(([, place]) => place[0]);
  assert.deepEqual([places[0], places.sort().join("")], ["A", "ACCCRRR"]);
  await user.fill("#seats", "2");
  assert.match(await user.note(), /too few seats/);
  assert.equal((await drawn()).length, 5);
  assert.match(await user.note(), /too few seats for Name\d and Name\d\.$/);
});

test("each may draw two", async () => {
  await open({ people: "Ann, Bo, Cy", each: "2" });
  assert.equal((await drawn()).join(" "), "Ann,Bo Ann,Cy Bo,Ann Bo,Cy Cy,Ann Cy,Bo");
});

test("names stay text in the page, the link, a shell and a spreadsheet", async () => {
  const names = ["=1+1", "<img src=x> it's $(id) `id` \\ &a=b#"];
  await open({ people: names.join("\n") });
  const pairs = [names, names.toReversed()];
  assert.deepEqual(await drawn(), pairs);
  await user.visit(await user.copy("#copy-link"));
  assert.deepEqual(await user.pairs(), pairs);
  assert.equal(JSON.parse(run(await user.copy("#copy-curl"))).samples[0][0].col_name, names[1]);
  assert.equal(await user.copy(".pairs button + button"), `'=1+1\t${names[1]}\n${names[1]}\t'=1+1`);
});

test("letters that were not saved as UTF-8 are pointed out, also beside an error", async () => {
  await open({ people: "J\ufffdrg, J\ufffdrg" });
  assert.match(await user.textOf(".notes"), /UTF-8/);
});

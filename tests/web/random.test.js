// Seeded random sequences of actions. After each action, the link shows the same in a browser that
// keeps nothing, the command gives the figures on the screen, and Undo, Redo and Back restore what
// was there. TEST_SEEDS=100 runs more of them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { browser, page, url } from "./harness.js";
import { run, tableOf } from "./suite.js";
import * as user from "./user.js";

const SEEDS = Number(process.env.TEST_SEEDS ?? 1);
const ACTIONS_IN_A_ROW = 20;
const LINKS_TO_A_LOAD = 7;

/** The settings that say how things are shown, and so make no step to undo. */
const VIEWS = ["mode", "show", "step", "tool", "kind", "size", "level", "joined", "luck"];

const TABS = {
  mines: {
    start: { grid: "1???\n??2?\n????", rule: "minesweeper", size: "6" },
    texts: [
      ...["?1?1?\n?????", "Mines: 2\nF 1 H 1 H\nH H H H H\n", "3x2:a2312a", "1.?\n..?"],
      ...[
        "1\n3 4\n1222\n2321\n2210\n",
        "2\n1 1\n1\n1 2\n01\n",
        "https://puzz.link/p?mines/3/2/g1.i",
      ],
      '{"grid": ["1??", "???"], "rule": "hex", "wrap": true, "row_totals": [1, null]}',
    ],
    keys: ["1", "?", "F", "Backspace", "Delete"],
    fields: { total: ["", "2", "3"], row_totals: ["", "1"], height: ["4"], legend: ["", ".=zero"] },
    examples: ["Two layouts", "Line totals"],
  },
  chessboard: {
    start: { board: "##.\n.##\n###", k: "2" },
    texts: [
      ...[tableOf(["Ann", "Bo", "=Cy"]), ",A,B\nA,x,\nB,,x\n", "3 2\n##.\n.##\n..#\n-1 -1\n"],
      ...["1 0\n1 1\n", "0.5,2\n1,0\n", '{"people": ["A", "B", "C", "D"], "apart": [["A", "B"]]}'],
    ],
    keys: ["1", "0", "#", "Backspace", "Delete"],
    fields: { k: ["", "1", "full", "9"], width: ["2", "4"], col_capacity: ["", "2"] },
    examples: ["Eight rooks", "Weights and names"],
  },
  draw: {
    start: { people: "Ann, Bo, Cy, Di", places: "Art, Choir" },
    texts: ["Ann, Bo\nCy, Di\nEd", "Ann\nBo\nCy"],
    keys: [",", "Backspace"],
    fields: { apart: ["", "Ann, Bo"], each: ["", "2"], seats: ["", "1"], never: ["", "Ann: Cy"] },
    examples: ["Gift exchange", "Pupils and projects"],
  },
};

/** Gives a function that picks from a list, by the minimal standard generator. */
function picker(seed) {
  let state = 1 + 7919 * seed;
  return (list) => list[(state = (state * 48271) % 0x7fffffff) % list.length];
}

/** Runs in a page: all that the open tab shows. A dimmed board is that of an earlier text. */
function look() {
  const all = (selector) =>
    [...document.querySelectorAll(`.panel:not([hidden]) :is(${selector})`)].filter((one) =>
      one.checkVisibility(),
    );
  const texts = (selector) => all(selector).map((element) => element.textContent);
  const fields = all("input, select, textarea").filter((field) => !field.closest("details"));
  const cells = all(".grid:not([aria-disabled]) [role=row]");
  return {
    answer: texts(".headline, .count, .note, .listing, .notes, .offers button"),
    fields: fields.map((field) =>
      field.matches("[type=radio], [type=checkbox]") ? field.checked : field.value,
    ),
    cells: cells.map((row) => [...row.children].map((cell) => cell.ariaLabel)),
    pairs: texts(".pairs tr"),
    command: document.querySelector("#curl").textContent,
  };
}

/** Runs in the page: marks one of the things that match and can be used, and describes it. */
function aim(selector, index) {
  const panel = document.querySelector(".panel:not([hidden])");
  for (const details of panel.querySelectorAll("details")) details.open = true;
  const usable = [...panel.querySelectorAll(selector)].filter(
    (one) => one.checkVisibility() && !one.disabled && !one.ariaDisabled,
  );
  panel.querySelector("[data-aim]")?.removeAttribute("data-aim");
  const target = usable[index % usable.length];
  target?.setAttribute("data-aim", "");
  return (
    target && {
      name: target.name,
      id: target.id || target.value || target.textContent,
      options: [...(target.options ?? [])].map(({ value }) => value),
    }
  );
}

const NUMBERS = [...Array(997).keys()];
const BUTTONS = `.stage button, .offers button, #new, #clear-marks, .fill,
  :is([type=radio], [type=checkbox]):not(.finger *)`;

/** Does something at random, and says what. */
async function act(tab, pick) {
  const { texts, keys, fields, examples } = TABS[tab];
  const aimAt = (selector) => page.evaluate(aim, selector, pick(NUMBERS));
  const onTarget = (selector, action) => async () => {
    const target = await aimAt(selector);
    return target ? `${target.name ?? ""} ${target.id} ${(await action(target)) ?? ""}` : "";
  };
  const typing = async () => {
    const key = pick(keys);
    await user.select("[data-aim]", pick(NUMBERS) % 12);
    await user.press(key);
    return key;
  };
  const clicking = () => user.click("[data-aim]");
  const given = (value, action) => action(value).then(() => JSON.stringify(value));
  const named = Object.keys(fields).map((name) => `[name=${name}]:not([type=range])`);
  const actions = [
    () => given(pick(texts), user.drop),
    () => given(pick(examples), user.follow).then((name) => `example ${name}`),
    onTarget(".text textarea, #people", typing),
    onTarget(named.join(), ({ name }) =>
      given(pick(fields[name]), (text) => user.fill("[data-aim]", text)),
    ),
    onTarget("select:not([name=size])", ({ name, options }) =>
      given(pick(options), (value) => user.choose(name, value)),
    ),
    onTarget("[role=gridcell]", clicking),
    onTarget("[role=gridcell]", () => user.rightClick("[data-aim]")),
    ...Array(3).fill(onTarget(BUTTONS, clicking)),
    onTarget("#another, #do-draw, #hint, #make", clicking),
  ];
  return (await pick(actions)()) || act(tab, pick);
}

async function assertCommandAgrees({ answer, cells, pairs, command }) {
  if (!command) return;
  const printed = run(command.includes("…") ? await user.copy("#copy-curl") : command);
  if (!printed.startsWith("{")) return assert.ok(answer.includes(printed));
  const reply = JSON.parse(printed);
  const [headline, words] = [answer[0], answer.join(" ")];
  const labels = cells.flat().filter((label) => /%$/.test(label));
  if (reply.status)
    return assert.ok(
      words.toLowerCase().includes((reply.cause ?? reply.detail).toLowerCase()),
      words,
    );
  if (await user.textOf(".count")) assert.equal(headline, reply.count);
  if (/^[\d,]+ layouts/.test(headline)) assert.equal(headline.replace(/\D/g, ""), reply.count);
  if (/^Exactly one/.test(headline)) assert.equal(reply.verdict, "unique");
  if (/^No layout/.test(headline)) assert.equal(reply.verdict, "none");
  if (/^Hint/.test(headline)) assert.ok(words.includes(reply.hint.text));
  if (/^Step/.test(headline)) assert.ok(reply.steps.some(({ text }) => words.includes(text)));
  if (/allow \d+ draw/.test(words)) assert.ok(words.includes(`allow ${reply.count} draw`));
  if (labels.length) {
    const odds = await page.$$eval(user.here(".odds"), (all) =>
      all.map(({ id, dataset }) => [id, dataset.odds]),
    );
    for (const [id, figure] of odds) {
      const [, row, col] = id.split("-");
      assert.ok(Math.abs(100 * reply.probabilities[row][col] - figure.replace(/[<>]/, "")) <= 1);
    }
  }
  const drawn = reply.samples?.[0]?.map(
    ({ row, col, row_name = `Row ${row + 1}`, col_name = `Column ${col + 1}` }) =>
      row_name + col_name,
  );
  assert.deepEqual(pairs, drawn ?? []);
  return undefined;
}

/** A link's settings, but for the views. */
function contentOf(link) {
  const settings = new URLSearchParams(link.split("?")[1]);
  return String([...settings].filter(([name]) => !VIEWS.includes(name)));
}

async function snapshot() {
  // A field tidies what is half typed when it is left.
  const link = await page.evaluate(() => (document.activeElement.blur(), location.hash));
  return { link, shown: await page.evaluate(look) };
}

async function assertRestores(before, after, action) {
  const isNavigation = action.startsWith("example");
  const changesMode = /^mode /.test(action);
  if (contentOf(before.link) === contentOf(after.link) || changesMode) return;
  await (isNavigation ? user.back() : user.click(".undo"));
  assert.deepEqual(await snapshot(), before);
  await (isNavigation ? user.navigate(() => history.forward()) : user.click(".redo"));
  assert.deepEqual(await snapshot(), after);
}

/** Gives a function that says what a link shows in a browser with no storage. */
async function stranger(t) {
  const context = await browser.createBrowserContext();
  t.after(() => context.close());
  const other = await context.newPage();
  await other.setViewport(user.DESKTOP);
  await other.evaluateOnNewDocument(() => (indexedDB.open = undefined));
  let visits = 0;
  return async (link) => {
    // Loading the page takes long, so most links are opened in the one that is there.
    if (visits++ % LINKS_TO_A_LOAD === 0) await other.goto(`${url}?${visits}${link}`);
    else await other.evaluate((hash) => void (location.hash = hash), link);
    await other.waitForFunction(
      (hash, result) => history.state?.fragment === hash && document.querySelector(result),
      { polling: 5 },
      link,
      user.here(".result:is([data-status=done], [data-status=failed])"),
    );
    return other.evaluate(look);
  };
}

for (const [tab, { start }] of Object.entries(TABS)) {
  test(`random actions in ${tab} leave one truth`, async (t) => {
    const lookAt = await stranger(t);
    for (let seed = 1; seed <= SEEDS; seed++) {
      const [pick, actions] = [picker(seed), []];
      await user.visit(user.link(tab, { ...start }));
      for (let before = await snapshot(); actions.length < ACTIONS_IN_A_ROW;) {
        actions.push(await act(tab, pick));
        const after = await snapshot();
        try {
          assert.deepEqual(await lookAt(after.link), after.shown);
          await assertCommandAgrees(after.shown);
          await assertRestores(before, after, actions.at(-1));
        } catch (cause) {
          throw new Error(`Seed ${seed}, at ${after.link}, after:\n${actions.join("\n")}`, {
            cause,
          });
        }
        before = after;
      }
    }
  });
}

// What users kept from earlier releases opens whole. Each release's own page made the links and
// the stored work in released/, and showed what stands beside them. Never change those files.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { page, url } from "./harness.js";
import { SQUARES } from "./suite.js";
import * as user from "./user.js";

const FOLDER = new URL("released/", import.meta.url);
const VERDICTS = { unique: /^Exactly one/, multiple: /layouts/, none: /^No layout/ };

const filesOf = (kind) => readdirSync(FOLDER).filter((name) => name.startsWith(kind));
const contentOf = (name) => JSON.parse(readFileSync(new URL(name, FOLDER)));

/** How to see each thing that a release showed. */
const SIGHTS = {
  tab: () => page.$eval(".panel:not([hidden])", ({ id }) => id),
  text: () => user.valueOf("textarea"),
  isRefused: async () => (await user.countOf("textarea[aria-invalid]")) > 0,
  listing: () => user.textOf(".listing"),
  headline: user.headline,
  mode: () => user.valueOf("[name=mode]:checked"),
  show: () => user.valueOf(".segments [name=show]:checked"),
  clues: () => user.drawn({}, "?"),
  marks: async () => {
    const rows = await user.drawn({ "marked-mine": "*", "marked-safe": ".", blast: "." }, "?");
    return rows.map((row) => row.replace(/\d/g, "?"));
  },
  given: () => user.countOf(".grid .given"),
  rule: () => user.valueOf("#rule"),
  total: () => user.valueOf("#total"),
  picture: () => user.drawn({ mine: "*" }),
  squares: () => user.drawn(SQUARES),
  k: () => user.valueOf("#k"),
  count: () => user.textOf(".count"),
  names: async () =>
    `${(await user.textsOf("[role=rowheader]"))[1]} – ${(await user.textsOf("[role=columnheader]"))[2]}`,
  pairs: user.pairs,
};

async function assertShown(shown, where) {
  for (const [name, expected] of Object.entries(shown)) {
    // Release 1.1 showed a painted board without its names, and now they are in its text.
    if (name === "text" && shown.names && !expected.includes(",")) continue;
    assert.deepEqual(await SIGHTS[name](), expected, `${name} of ${where}`);
  }
}

for (const file of filesOf("links")) {
  test(`each of ${file} opens whole`, async () => {
    await user.open("mines", { grid: "1" });
    for (const { link, verdict, ...shown } of contentOf(file)) {
      await user.navigate((fragment) => (location.hash = fragment), link);
      await assertShown(shown, link);
      const show = verdict && new URLSearchParams(link).get("show");
      if (show) await assertShown(show === "marks" ? { mode: "play" } : { show }, link);
      if (show && show !== "marks") assert.match(await user.headline(), VERDICTS[verdict], link);
    }
  });
}

for (const file of filesOf("work")) {
  test(`${file} opens whole, with its undo steps`, async () => {
    const { record, records = { 0.5: record }, shown } = contentOf(file);
    await user.visit();
    await page.goto(`${url}problems/not-found`);
    await page.evaluate(async (entries) => {
      const opening = indexedDB.open("gridsolve");
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const writing = opening.result.transaction("windows", "readwrite");
      for (const [key, value] of entries) writing.objectStore("windows").put(value, key);
      await new Promise((resolve) => (writing.oncomplete = resolve));
      opening.result.close();
    }, Object.entries(records));
    // The second load finds the work as the first one left it.
    await user.visit("", user.DESKTOP, { keepsStorage: true });
    await user.visit("#draw", user.DESKTOP, { keepsStorage: true });
    for (const [tab, steps] of Object.entries(shown)) {
      await user.follow(tab);
      for (const [step, sights] of steps.entries()) {
        if (step) await user.click(".undo");
        await assertShown(sights, `${tab} after ${step} of Undo`);
      }
      assert.equal(await user.countOf(".undo[aria-disabled]"), 1);
    }
  });
}

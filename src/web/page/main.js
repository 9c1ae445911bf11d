// Opens the panel and the board that the address names.

import * as chessboard from "./chessboard.js";
import { create, find } from "./dom.js";
import { fromFragment, toFragment } from "./link.js";
import * as mines from "./mines.js";
import { PRESETS } from "./presets.js";

const panels = [mines, chessboard];
const opened = new Set();

/** @param {string} address */
function route(address) {
  const { panel: name, settings } = fromFragment(new URL(address).hash);
  const wanted = panels.find((panel) => panel.element.id === name);
  const current = wanted ?? mines;
  for (const panel of panels) {
    panel.runner.abort();
    panel.element.hidden = panel !== current;
    const tab = find(`nav [href="#${panel.element.id}"]`, HTMLElement);
    tab.ariaCurrent = panel === current ? "page" : null;
  }
  const [firstPreset] = Object.values(PRESETS[current.element.id]);
  if (wanted && (settings || opened.has(wanted))) wanted.open(settings);
  else current.open(firstPreset);
  opened.add(current);
}

for (const { element } of panels) {
  const links = Object.entries(PRESETS[element.id]).map(([name, settings]) =>
    create("a", { href: toFragment(element.id, settings) }, name),
  );
  find(".presets", HTMLElement, element).append(...links);
}
addEventListener("hashchange", (event) => route(event.newURL));
route(location.href);

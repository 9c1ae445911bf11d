// The document of the Draw tab, and the request that its lists of names mean.

import { oneOf, picked } from "../document.js";
import { cellsFromText } from "../grid/rows.js";
import { numberIn, PageError } from "../panel/advice.js";

/** @import { Question } from "../api.js" */
/** @import { Doc } from "../document.js" */
/** @typedef {ReturnType<typeof stateOf>} State */

const RULES = ["to", "apart", "min_cycle", "places", "seats", "each", "never", "only"];
export const VIEWS = /** @type {string[]} */ ([]);
export const SETTINGS = ["people", ...RULES, "seed", "drawn"];

/**
 * Names end at a comma, a semicolon, a tab or a line end, unless they are in double quotes.
 * @param {string} [text]
 */
const namesIn = (text = "") =>
  [...text.matchAll(/ *"((?:[^"\n]|"")+)" *(?=[,;\t\n，、]|$)|[^,;\t\n，、]+/g)]
    .map(([bare, quoted]) => (quoted?.replaceAll('""', '"') ?? bare).trim())
    .filter(Boolean);

/** @param {string} [text] */
const linesIn = (text = "") => text.split("\n").filter((line) => line.trim());

/** @param {string} name as it is compared */
const folded = (name) => name.normalize("NFKC").replace(/\s+/g, " ").toLowerCase();

/** @param {Doc} doc the settings */
export function stateOf(doc) {
  const to = oneOf(doc.to, "people", "places");
  const people = namesIn(doc.people);
  // "Garden: 4" has four seats.
  const places = namesIn(doc.places).map((entry) => /^(.*?)(?:\s*:\s*(\d+))?$/s.exec(entry) ?? []);
  const targets = to === "people" ? people : places.map(([, name = ""]) => name);
  /** @type {Doc} */
  const settings = { ...doc, to };
  return {
    settings,
    to,
    people,
    targets,
    seats: places.map(([, , seats]) => seats),
    /** Lines of the list of people that hold several, unless there is no other line. */
    households: linesIn(doc.people).filter((line, _, all) => all[1] && namesIn(line)[1]),
    /** The draw is part of the document, so that no later release can change it. */
    drawn: cellsFromText(doc.drawn).filter(({ row, col }) => people[row] && targets[col]),
  };
}

/**
 * Gives a function from a name as it was typed to the same name in a list.
 * @param {string[]} names
 * @param {string} list the setting that holds them
 * @returns {(name: string, field: string) => string}
 */
function lookupIn(names, list) {
  const known = new Map();
  for (const name of names) {
    if (known.has(folded(name))) {
      const advice = `“${name}” is among the ${list} twice. Add an initial to tell them apart.`;
      throw new PageError("The same name twice", advice, list);
    }
    known.set(folded(name), name);
  }
  return (name, field) => {
    if (known.has(folded(name))) return known.get(folded(name));
    throw new PageError("Who is that?", `“${name}” is not among the ${list}.`, field);
  };
}

/**
 * The pairs that `never` and `only` bar. Their lines are like "Ann: Bo, Cy".
 * @param {State} state
 */
function holesOf({ settings, people, targets, to }) {
  const [person, target] = [lookupIn(people, "people"), lookupIn(targets, to)];
  return ["never", "only"].flatMap((field) => {
    /** @type {Map<string, string[]>} */
    const named = new Map();
    for (const line of linesIn(settings[field])) {
      const [, left, right] = /^(.+?)(?:[:：→\t]|->)(.*\S.*)$/.exec(line) ?? [];
      const advice = `In “${line}”, write a name, a colon, and then the ${to}.`;
      if (!left) throw new PageError("Who draws whom?", advice, field);
      const others = namesIn(right).map((name) => target(name, field));
      for (const who of namesIn(left).map((name) => person(name, field))) {
        named.set(who, [...(named.get(who) ?? []), ...others]);
      }
    }
    return [...named].flatMap(([who, others]) =>
      targets
        .filter((name) => others.includes(name) === (field === "never"))
        .map((name) => [who, name]),
    );
  });
}

/** @type {(state: State) => Question<"chessboard">} */
export function problemOf(state) {
  const { settings, people, targets, to } = state;
  const barred = new Map(holesOf(state).map((hole) => [JSON.stringify(hole), hole]));
  const holes = barred.size ? [...barred.values()] : undefined;
  const each = numberIn(settings.each, "each", "how many each draws") || 1;
  const capacity = each > 1 ? each : undefined;
  if (to === "people") {
    const person = lookupIn(people, "people");
    const apart = linesIn(settings.apart).map((line) => [
      ...new Set(namesIn(line).map((name) => person(name, "apart"))),
    ]);
    return {
      people,
      apart: apart.length ? apart : undefined,
      holes,
      k: "full",
      min_cycle: settings.min_cycle,
      row_capacity: capacity,
      col_capacity: capacity,
    };
  }
  const seats = seatsOf(state, each);
  return {
    row_names: people,
    col_names: targets,
    holes,
    k: "full",
    row_capacity: capacity,
    col_capacity: seats,
  };
}

/**
 * Places with no seats of their own share the rest of the people as evenly as they can.
 * @type {(state: State, each: number) => number[]}
 */
function seatsOf({ settings, people, seats }, each) {
  const taken = seats.reduce((sum, own) => sum + Number(own ?? 0), 0);
  const even = Math.ceil((people.length * each - taken) / seats.filter((own) => !own).length);
  const usual = numberIn(settings.seats, "seats", "the seats in each place") ?? Math.max(1, even);
  return seats.map((own) => Number(own ?? usual));
}

/** @type {(doc: Doc, people: string) => Doc} */
export const pasted = (doc, people) => ({ ...picked(doc, RULES), people });

/**
 * A draw belongs to the names and rules that it was made under.
 * @returns {Doc}
 */
export const implied = () => ({ seed: "", drawn: "" });

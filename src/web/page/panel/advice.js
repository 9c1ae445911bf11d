// What went wrong, in the page's words, with the server's fixes as buttons.

import { ProblemError } from "../api.js";
import { wholeNumber } from "../numbers.js";

/** @import { Schemas } from "../api.js" */
/** @import { Doc } from "../document.js" */
/** @import { Offer, Report } from "./result.js" */

/** Something that the page itself cannot go on with. The message says what to do. */
export class PageError extends Error {
  /**
   * @param {string} headline
   * @param {string} message
   * @param {string} [field] the name of the input at fault
   */
  constructor(headline, message, field) {
    super(message);
    this.headline = headline;
    this.field = field;
  }
}

/**
 * A setting's whole number, or undefined if it is blank. Any other text is an error.
 * @param {string | undefined} text
 * @param {string} name of the setting
 * @param {string} meaning
 */
export function numberIn(text, name, meaning) {
  const number = wholeNumber(text);
  if (!Number.isNaN(number)) return number;
  const advice = `Write ${meaning} as digits, or leave that box empty.`;
  throw new PageError("Not a whole number", advice, name);
}

/**
 * Where the server's own sentence is for a programmer or an operator, there is advice in its place.
 * @type {Record<string, [headline: string, advice?: string] | undefined>}
 */
const BY_TYPE = {
  "invalid-json": ["This cannot be read"],
  "invalid-request": ["This cannot be used"],
  "time-limit": ["Out of reach", "This needs more time than the server gives. Try a smaller one."],
  "memory-limit": [
    "Out of reach",
    "This needs more memory than the server gives. Try a smaller one.",
  ],
  "too-large": ["Too large", "This is more text than the server takes. Try a smaller grid."],
  "request-timeout": ["The connection stalled", "Press Try again."],
  internal: ["The server failed", "Nothing is lost. Press Try again."],
};

/** @type {(field?: string) => string} the setting that holds a field of the API */
export const settingOf = (field = "") => (field === "total_mines" ? "total" : field);

/**
 * The fixes that a tab's settings can follow.
 * @param {Schemas["Fixes"] | undefined} fixes
 * @param {string[]} names of the settings
 * @returns {Offer[]}
 */
export const offersFor = (fixes = [], names) =>
  fixes.flatMap(({ text, set }) => {
    const settings = Object.entries(set).map(([field, value]) => [settingOf(field), `${value}`]);
    const canFollow = settings.every(([name]) => names.includes(name));
    return canFollow ? { text, set: Object.fromEntries(settings) } : [];
  });

/**
 * @param {unknown} error
 * @param {string[]} names of the tab's settings
 * @returns {Report}
 */
export function adviceFor(error, names) {
  if (error instanceof PageError) return { headline: error.headline, sentences: [error.message] };
  if (error instanceof ProblemError) {
    const { type, detail, cause = detail, fixes } = error.problem;
    const [headline = "No answer", advice = cause] = BY_TYPE[type.replace("/problems/", "")] ?? [];
    const sentences = [advice.charAt(0).toUpperCase() + advice.slice(1)];
    return { headline, sentences, offers: offersFor(fixes, names) };
  }
  const cause = error instanceof Error ? error.message : error;
  const text = `The server did not answer (${cause}). Your work is kept: press Try again.`;
  return { headline: "No answer", sentences: [text] };
}

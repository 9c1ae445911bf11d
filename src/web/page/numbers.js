// Numbers to and from text. A count is a decimal string of any length, too long for a Number.

import { create } from "./dom.js";

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string[]} words */
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

/**
 * -Infinity for 0.
 * @param {string} count
 */
export function log10(count) {
  const head = count.slice(0, 15);
  return Math.log10(Number(head)) + count.length - head.length;
}

/**
 * Every digit, in groups of three that the style sheet sets apart, so that a copy has digits only.
 * @param {string} count
 */
export function groupDigits(count) {
  const groups = document.createDocumentFragment();
  for (let end = count.length % 3 || 3; end <= count.length; end += 3) {
    groups.append(create("span", {}, count.slice(Math.max(0, end - 3), end)));
  }
  return groups;
}

/** A field's text as a number: undefined if it is blank, and NaN if it is not a whole number. */
export function wholeNumber(text = "") {
  const digits = text.normalize("NFKC").trim();
  if (!digits) return undefined;
  return /^\d+$/.test(digits) ? Math.min(Number(digits), Number.MAX_SAFE_INTEGER) : NaN;
}

/**
 * Only what is certain reads as 0% or 100%.
 * @param {number} probability
 */
export function percent(probability, places = 0) {
  const [rounded, least] = [Number((100 * probability).toFixed(places)), 1 / 10 ** places];
  if (rounded === 0 && probability > 0) return `<${least}%`;
  return rounded === 100 && probability < 1 ? `>${100 - least}%` : `${rounded}%`;
}

/**
 * A count, or a number such as "6.541e+127" that no Number may hold, as in 6.54 × 10¹²⁷.
 * @param {string} number
 */
export function scientific(number, round = Math.round, places = 2) {
  const [head, tail] = number.includes("e")
    ? number.split("e")
    : [number.slice(0, 15), Math.max(0, number.search(/\.|$/) - 15)];
  const [mantissa, power] = Number(head).toExponential().split("e");
  const rounded = round(Number(`${mantissa}e${places}`)) / 10 ** places;
  const [digits, carry] = rounded.toExponential().split("e");
  const exponent = Number(tail) + Number(power) + Number(carry);
  if (Math.abs(exponent) < 4) return String(Number(`${digits}e${exponent}`));
  const raised = String(exponent).replace(/./g, (sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[+sign] ?? "⁻");
  return `${digits}\u00a0×\u00a010${raised}`;
}

/** Never 0, and below the API's limit of 2^53. */
export const randomSeed = () => 1 + Math.floor(Math.random() * 2 ** 48);

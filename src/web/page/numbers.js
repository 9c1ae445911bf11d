// Numbers to and from text. A count is a decimal string of any length, too long for a Number.

import { create } from "./dom.js";

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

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

/**
 * A field's text for a request. What is not plainly a number is left for the server to judge.
 * @param {string} text
 */
export function wholeNumber(text) {
  return /^\d{1,15}$/.test(text) ? Number(text) : text.trim() || undefined;
}

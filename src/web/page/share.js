// Ways to take the board elsewhere: the curl command for its request, and a link that restores it.

import { SERVER } from "./api.js";
import { copyOnClick } from "./clipboard.js";
import { find } from "./dom.js";

/** @import { Route } from "./api.js" */
/** @typedef {{ route: Route, body: unknown, query?: Record<string, string> }} Request */

/** Linux takes 128 KiB in one argument, and a character may need three bytes. */
const LONGEST_ARGUMENT = 40_000;
const LONGEST_SHOWN = 600;

const preview = find("#curl", HTMLElement);
const copyCommand = find("#copy-curl", HTMLButtonElement);
const copyLink = find("#copy-link", HTMLButtonElement);
const notice = find("#no-link", HTMLElement);

let command = "";
let link = "";

/** @param {string} word */
const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** @param {Request} request */
function commandFor({ route, body, query }) {
  const url = new URL(route, SERVER);
  url.search = String(new URLSearchParams(query));
  const curl = `curl ${quote(url.href)}`;
  const text = typeof body === "string" ? body : JSON.stringify(body);
  // printf is part of the shell, so its argument may have any length.
  return typeof body === "string" || text.length > LONGEST_ARGUMENT
    ? `printf %s ${quote(text)} | ${curl} --data-binary @-`
    : `${curl} -d ${quote(text)}`;
}

/** @param {Request} [request] missing if there is nothing to ask yet */
export function shareCommand(request) {
  command = request ? commandFor(request) : "";
  copyCommand.disabled = preview.hidden = !request;
  preview.textContent =
    command.length > LONGEST_SHOWN
      ? `${command.slice(0, LONGEST_SHOWN - 100)} … ${command.slice(-80)}`
      : command;
}

/** @param {string} [fragment] missing if the board is too large for a link */
export function shareLink(fragment) {
  link = new URL(fragment ?? "", location.href).href;
  copyLink.disabled = !fragment;
  notice.hidden = Boolean(fragment);
}

copyOnClick(copyCommand, () => command);
copyOnClick(copyLink, () => link);

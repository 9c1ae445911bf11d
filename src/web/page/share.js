// Ways to take the board elsewhere: the curl command for its request, and a link that restores it.

import { SERVER } from "./api.js";
import { find } from "./dom.js";
import { toFragment } from "./link.js";

/** @import { Question, Route } from "./api.js" */
/** @import { Settings } from "./link.js" */

/** Linux takes 128 KiB in one argument, and a character may need three bytes. */
const LONGEST_ARGUMENT = 40_000;
/** Chrome takes 2 MB in a URL. */
const LONGEST_LINK = 1_000_000;
const LONGEST_SHOWN = 600;

const preview = find("#curl", HTMLElement);
const copyCommand = find("#copy-curl", HTMLButtonElement);
const copyLink = find("#copy-link", HTMLButtonElement);
const notice = find("#share-notice", HTMLElement);

let command = "";
let link = "";

/** @param {string} word */
const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/**
 * @template {Route} R
 * @param {R} route
 * @param {Question<R>} question
 */
export function shareRequest(route, question) {
  const curl = `curl ${quote(new URL(route, SERVER).href)}`;
  const json = JSON.stringify(question);
  command =
    json.length > LONGEST_ARGUMENT
      ? `${curl} --data-binary @- <<'END'\n${json}\nEND\n`
      : `${curl} -d ${quote(json)}`;
  preview.textContent =
    command.length > LONGEST_SHOWN
      ? `${command.slice(0, LONGEST_SHOWN - 100)} … ${command.slice(-80)}`
      : command;
}

/**
 * Also puts the link in the address bar, so that a reload keeps the board.
 * @param {string} panel
 * @param {Settings} settings
 */
export function shareBoard(panel, settings) {
  const fragment = toFragment(panel, settings);
  copyLink.disabled = fragment.length > LONGEST_LINK;
  notice.textContent = copyLink.disabled ? "This board is too large for a link." : "";
  link = new URL(copyLink.disabled ? `#${panel}` : fragment, location.href).href;
  for (const preset of document.querySelectorAll(".presets a")) {
    preset.ariaCurrent = preset.getAttribute("href") === fragment ? "true" : null;
  }
  // A first visit keeps its plain address.
  if (!location.hash && document.querySelector(".presets :first-child[aria-current]")) return;
  try {
    history.replaceState(null, "", link);
  } catch {
    // Safari refuses calls in quick succession. The next edit catches up.
  }
}

/**
 * @param {string} text
 * @param {string} name
 */
async function copy(text, name) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Plain HTTP has no clipboard API, except on localhost.
    document.oncopy = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    copied = document.execCommand("copy");
    document.oncopy = null;
  }
  notice.textContent = copied ? `Copied the ${name}.` : "The browser refused to copy.";
}

copyCommand.addEventListener("click", () => copy(command, "command"));
copyLink.addEventListener("click", () => copy(link, "link"));

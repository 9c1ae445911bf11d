// A document's text on its way to being a grid. The page takes clean rows as they are. It sends any
// other text to the server, which echoes what it read.

import { ProblemError } from "../api.js";
import { picked } from "../document.js";

/** @import { Schemas } from "../api.js" */
/** @import { Doc } from "../document.js" */
/** @import { Ask } from "./inquiry.js" */
/**
 * How a tab reads its text. That is the setting `text`, which is sent as a whole body and so may
 * be a contest file or JSON, or else the setting `field`, which is sent as the API's field.
 * @typedef {object} Reader
 * @property {"mine" | "chessboard"} route
 * @property {"grid" | "board"} field
 * @property {RegExp} cleanRow
 * @property {string[]} options the settings that the reading depends on
 * @property {(read: any, doc: Doc) => Doc} stated the settings that the text itself gives
 * @property {(doc: Doc) => Doc} [editable] makes what the text box shows the text
 */
/**
 * @typedef {object} Reading
 * @property {object} [read] the server's echo
 * @property {Doc} stated
 * @property {string[]} [notes]
 * @property {Schemas["Fixes"]} [fixes]
 * @property {number} [cases] in place of `read`, for a contest file of several
 */

/** @type {(doc: Doc, reader: Reader) => string} */
export const textOf = (doc, { field }) => doc.text ?? doc[field] ?? "";

/**
 * Undefined if the text needs the server.
 * @type {(doc: Doc, reader: Reader) => Reading | undefined}
 */
export function readClean(doc, reader) {
  if (doc.legend || doc.header === "true") return undefined;
  const text = textOf(doc, reader);
  if (!/\S/.test(text)) return { read: {}, stated: {} };
  const rows = text.split("\n");
  const isClean = rows.every((row) => row.length === rows[0].length && reader.cleanRow.test(row));
  return isClean && !doc.text ? { read: { [reader.field]: rows }, stated: {} } : undefined;
}

/**
 * Sends the text as it is.
 * @param {Ask} ask
 * @param {Doc} doc
 * @param {Reader} reader
 * @param {Doc} [more] for the query
 * @returns {Promise<any>}
 */
export function askWithText(ask, doc, reader, more) {
  const text = textOf(doc, reader);
  // Rows from a link or the board are all cells, even if they count up as column numbers do.
  const query = { ...(!doc.text && { header: "false" }), ...picked(doc, reader.options), ...more };
  // A line with no end would be taken for a file that has lost its line ends.
  const body = doc.text ? text.replace(/\n?$/, "\n") : JSON.stringify({ [reader.field]: text });
  return ask(reader.route, body, /** @type {Record<string, string>} */ (query));
}

/** @type {(ask: Ask, doc: Doc, reader: Reader) => Promise<Reading>} */
export async function readText(ask, doc, reader) {
  try {
    const answer = await askWithText(ask, doc, reader, { echo: "true", solve: "false" });
    const { read, assumed, fixes } = answer;
    /** @type {string[]} as they are for someone who sets no fields */
    const notes = answer.notes?.map(
      (/** @type {string} */ note, /** @type {number} */ i) => assumed?.[i] || note,
    );
    return { read, stated: reader.stated(read, doc), notes, fixes };
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    const { field, cases } = error.problem;
    if (cases) return { cases, stated: reader.stated({}, doc) };
    // A game ID, a link or JSON knows its own rule.
    if (field !== "rule" || !doc.rule) throw error;
    return readText(ask, { ...doc, rule: undefined }, reader);
  }
}

/**
 * The patch that makes clean rows the document's text. What the old text stated is kept.
 * @param {Doc} stated settings that the text may have given
 * @param {Reader} reader
 * @param {string[]} rows
 * @returns {Doc}
 */
export const rewritten = (stated, { field }, rows) => ({
  ...stated,
  text: "",
  legend: "",
  header: "",
  [field]: rows.join("\n"),
});

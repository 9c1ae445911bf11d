// A document is all that one tab holds: a few named strings. The text box, the board, the link, the
// undo steps, the stored work and the questions to the server are all functions of it.
// Its names are those of the link, such as `#mines?grid=111%0A111&rule=cross`.

/** @typedef {Partial<Record<string, string>>} Doc it is never changed, only replaced */

/**
 * The named settings that are not empty.
 * @param {Doc} doc
 * @param {string[]} names
 * @returns {Doc}
 */
export const picked = (doc, names) =>
  Object.fromEntries(names.filter((name) => doc[name]).map((name) => [name, doc[name]]));

/**
 * The settings whose names pass a test.
 * @param {Doc} doc
 * @param {(name: string) => unknown} isKept
 * @returns {Doc}
 */
export const filtered = (doc, isKept) =>
  Object.fromEntries(Object.entries(doc).filter(([name]) => isKept(name)));

/**
 * The names of the settings in which two documents differ.
 * @param {Doc} one
 * @param {Doc} other
 */
export const differences = (one, other) =>
  Object.keys({ ...one, ...other }).filter((name) => one[name] !== other[name]);

/**
 * Equal documents give equal fragments.
 * @param {string} tab
 * @param {Doc} doc
 */
export function toFragment(tab, doc) {
  const query = new URLSearchParams(/** @type {Record<string, string>} */ (doc));
  query.sort();
  return `#${tab}?${query}`;
}

/**
 * Takes any text. `doc` is missing when the fragment names only a tab.
 * @param {string} fragment
 * @returns {{ tab: string, doc?: Doc }}
 */
export function fromFragment(fragment) {
  const [, tab, query] = /^#?([^?]*)\??(.*)/s.exec(fragment) ?? ["", "", ""];
  return { tab, doc: query ? Object.fromEntries(new URLSearchParams(query)) : undefined };
}

/**
 * A setting's word if it is one of those that are allowed, and else the first of them.
 * @template {string} T
 * @param {string | undefined} word
 * @param {T[]} allowed
 */
export const oneOf = (word, ...allowed) => allowed.find((name) => name === word) ?? allowed[0];

/**
 * A setting that holds a JSON array. Anything else gives undefined.
 * @param {string} [json]
 * @returns {any[] | undefined}
 */
export function arrayOf(json = "") {
  try {
    const value = JSON.parse(json);
    return Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

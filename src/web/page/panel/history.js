// A document with its past and its future.

/** @import { Doc } from "../document.js" */
/** @typedef {{ past: Doc[], present: Doc, future: Doc[] }} Steps */

const MOST_STEPS = 200;
/** Each change writes the record anew, so it holds only as many steps as are quick to write. */
const MOST_SAVED_CHARACTERS = 500_000;

/** @type {Doc} */
const BLANK = {};

/**
 * The last of the steps that are worth saving.
 * @param {Doc[]} docs
 */
function affordable(docs) {
  let left = MOST_SAVED_CHARACTERS;
  for (let i = docs.length; i--;) {
    for (const value of Object.values(docs[i])) left -= value?.length ?? 0;
    if (left < 0) return docs.slice(i + 1);
  }
  return docs;
}

export class History {
  /** Setting it is no step. */
  present = BLANK;
  /** @type {string | undefined} the name of the changes that are merging into one step */
  run;
  /** @type {Doc[]} */
  #past = [];
  /** @type {Doc[]} */
  #future = [];

  get isBlank() {
    return this.present === BLANK;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** @returns {Steps} */
  get record() {
    const [past, future] = [affordable(this.#past), affordable(this.#future)];
    return { past, present: this.present, future };
  }

  set record({ past, present, future }) {
    [this.#past, this.present, this.#future] = [[...past], present, [...future]];
  }

  /**
   * Takes a step that can be undone.
   * @param {Doc} doc
   * @param {string} [run] changes in a row with the same name are one step, until `endRun`
   */
  step(doc, run) {
    const goesOn = run && run === this.run;
    if (!goesOn && !this.isBlank) this.#past = [...this.#past, this.present].slice(-MOST_STEPS);
    this.#future = [];
    this.run = run;
    this.present = doc;
  }

  endRun() {
    this.run = undefined;
  }

  /** @param {boolean} isRedo */
  travel(isRedo) {
    const [from, to] = isRedo ? [this.#future, this.#past] : [this.#past, this.#future];
    const doc = from.pop();
    if (!doc) return;
    to.push(this.present);
    this.present = doc;
    this.endRun();
  }
}

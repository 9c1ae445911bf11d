// One tab of the page. Every control changes its one document, and all else follows from that:
//
//   reading  = the server's echo of the document's text
//   settings = what the text states, overruled by what the document says
//   state    = stateOf(settings, reading)
//   found    = the server's answers about the state
//   display  = a function of state and found

import { differences, filtered, picked } from "../document.js";
import { find } from "../dom.js";
import { PRESETS } from "../presets.js";
import { display } from "./display.js";
import { History } from "./history.js";
import { Inquiry } from "./inquiry.js";
import { askWithText, readClean, readText } from "./source.js";

/** @import { Doc } from "../document.js" */
/** @import { Ask, Findings } from "./inquiry.js" */
/** @import { Report } from "./result.js" */
/** @import { Reader, Reading } from "./source.js" */
/**
 * What makes a panel one for mines, rooks or names: functions of its state S and findings F.
 * @template S, F
 * @typedef {object} Subject
 * @property {string[]} SETTINGS the names that its document may have
 * @property {string[]} VIEWS those of them whose change is no step to undo
 * @property {(doc: Doc) => Reader | undefined} [readerOf] undefined while the tab shows no text
 * @property {(settings: Doc, read: any) => S} stateOf
 * @property {(state: S, ask: Ask, found: Partial<F>) => Promise<unknown>} study
 * @property {(state: S, found: Partial<F>) => Report} report
 * @property {(doc: Doc, text: string, state: S) => Doc} pasted the document for a whole new text
 * @property {(patch: Doc, state: S) => Doc} [implied] what else a control's change sets
 * @property {(doc: Doc) => Doc} [linkOf] if a link must leave something out
 * @property {(link: Doc, doc: Doc) => Doc} [opened] puts back what a link leaves out
 * @property {(example: Doc, state: S) => Doc} [exampleFor]
 */

/** @type {Reading} */
const NO_TEXT = { read: {}, stated: {} };

/**
 * @template {{ settings: Doc }} S
 * @template {Findings} F
 */
export class Panel {
  /** Called when the document has changed. */
  onChange = () => {};
  /** @type {((state: S, found: Partial<F>) => void)[]} */
  drawings = [];
  history = new History();
  /** @type {Inquiry<F & { cases: string }>} */
  inquiry = new Inquiry(() => this.#draw());
  /** @type {WeakMap<Doc, Reading>} */
  #readings = new WeakMap();
  /** @type {Doc | undefined} what the text stated before a change of it that is yet to be read */
  #statedBefore;
  /** @type {(() => void)[]} */
  #waiting = [];

  /**
   * @param {string} id
   * @param {Subject<S, F>} subject
   */
  constructor(id, subject) {
    this.id = id;
    this.subject = subject;
    this.state = subject.stateOf({}, {});
    this.element = find(`#${id}`, HTMLElement);
    this.element.addEventListener("focusout", () => {
      if (this.inquiry.status !== "paused") this.history.endRun();
    });
    display(this);
  }

  get doc() {
    return this.history.present;
  }

  get link() {
    return this.subject.linkOf?.(this.doc) ?? this.doc;
  }

  get reader() {
    return this.subject.readerOf?.(this.doc);
  }

  get reading() {
    return this.reader ? this.#readings.get(this.doc) : NO_TEXT;
  }

  /** The board does not show the text, so it must not be changed. */
  get isLocked() {
    return !this.reading?.read;
  }

  /** @param {string[]} names of settings */
  isView = (names) => names.every((name) => this.subject.VIEWS.includes(name));

  /**
   * Whether the document is an example, perhaps with marks or settings of the user's.
   * @param {Doc} example
   */
  isFrom(example) {
    const [[name, text]] = Object.entries(example);
    return text === (this.doc[name] ?? "");
  }

  /** @param {Doc} [link] without one, the panel goes on with what it has */
  open(link) {
    const { SETTINGS, opened } = this.subject;
    const known = link && filtered(link, (name) => SETTINGS.includes(name));
    this.element.hidden = false;
    if (known && differences(known, this.link).length) {
      this.#step(opened?.(known, this.doc) ?? known);
    } else if (this.history.isBlank) this.#step(Object.values(PRESETS[this.id])[0]);
    this.#settle();
  }

  close() {
    this.element.hidden = true;
    this.inquiry.stop("waiting");
  }

  /**
   * An empty value removes a setting, unless it is needed to overrule the text.
   * @param {Doc} patch
   * @param {string} [run] see History. A "stroke" is not asked about until `endStroke`.
   */
  change(patch, run) {
    const all = { ...this.doc, ...this.subject.implied?.(patch, this.state), ...patch };
    const stated = "text" in patch ? {} : this.reading?.stated;
    const overrules = (/** @type {string} */ name) =>
      stated ? stated[name] : this.doc[name] === "";
    const doc = filtered(all, (name) => all[name] || (all[name] === "" && overrules(name)));
    if (this.isView(differences(doc, this.doc))) this.#amend(doc);
    else this.#step(doc, run, this.#statedBefore);
    if (run !== "stroke") return this.#settle();
    this.#derive();
    this.inquiry.stop("paused");
    this.#draw();
  }

  endStroke() {
    this.history.endRun();
    if (this.inquiry.status === "paused") this.#settle();
  }

  /** @param {string} text changed in place */
  editText(text) {
    const reader = /** @type {Reader} */ (this.reader);
    const old = reader.editable?.(this.doc) ?? this.doc;
    const doc = { ...old, [old.text ? "text" : reader.field]: text };
    const stated = this.#statedBefore ?? this.reading?.stated ?? {};
    this.#step(text ? doc : filtered(doc, (name) => doc[name]), "text", stated);
    this.#settle();
  }

  /** @param {string} text in place of all the old, which takes an example's settings with it */
  replaceText(text, isTyped = false) {
    const example = Object.values(PRESETS[this.id]).find((one) => this.isFrom(one));
    const own = filtered(this.doc, (name) => this.doc[name] !== example?.[name]);
    const doc = this.subject.pasted(own, text, this.state);
    this.history.endRun();
    this.#step(picked(doc, this.subject.SETTINGS), isTyped ? "text" : "", {});
    this.#settle();
  }

  /** @param {string} text pasted or dropped on the page */
  takeText = (text) => this.replaceText(text);

  /**
   * Makes a change that needs the server. Cancel, or any other change, leaves no trace of it.
   * @param {(ask: Ask, found: Partial<F>) => Promise<Doc>} job gives the patch
   */
  perform(job) {
    this.inquiry.run(async (ask, found) => this.change(await job(ask, found)));
    this.#draw();
  }

  /** @param {() => void} action which needs the answers, so it waits for them */
  whenAnswered(action) {
    this.#waiting.push(action);
    this.#draw();
  }

  /** @param {boolean} isRedo */
  travel(isRedo) {
    this.#statedBefore = undefined;
    this.history.travel(isRedo);
    this.#settle();
  }

  retry() {
    this.inquiry.forget();
    this.#settle();
  }

  cancel() {
    this.inquiry.stop("cancelled");
    this.#draw();
  }

  /** @type {(doc: Doc, run?: string, statedBefore?: Doc) => void} */
  #step(doc, run, statedBefore) {
    this.#statedBefore = statedBefore;
    this.#passReading(doc);
    this.history.step(doc, run);
  }

  /** @param {Doc} doc */
  #amend(doc) {
    this.#passReading(doc);
    this.history.present = doc;
  }

  /** @param {Doc} next */
  #passReading(next) {
    const { doc, reader, reading } = this;
    if (!reader || !reading) return;
    const source = ["text", reader.field, ...reader.options];
    if (source.every((name) => doc[name] === next[name])) this.#readings.set(next, reading);
  }

  /** The newest word holds: what the text has just come to state ends any setting against it. */
  #adopt() {
    const [before, stated] = [this.#statedBefore, this.reading?.stated];
    if (!before || !stated) return;
    this.#statedBefore = undefined;
    this.#amend(filtered(this.doc, (name) => !stated[name] || stated[name] === before[name]));
  }

  #derive() {
    const clean = this.reader && !this.reading && readClean(this.doc, this.reader);
    if (clean) this.#readings.set(this.doc, clean);
    this.#adopt();
    const { stated, read = {} } = this.reading ?? {};
    this.state = this.subject.stateOf({ ...stated, ...this.doc }, read);
  }

  #settle() {
    this.#derive();
    const { doc, reader, reading, state } = this;
    this.inquiry.run(async (ask, found) => {
      if (!reader || reading?.read) await this.subject.study(state, ask, found);
      else if (reading) Object.assign(found, { cases: await askWithText(ask, doc, reader) });
      else {
        this.#readings.set(doc, await readText(ask, doc, reader));
        this.#settle();
      }
    });
    this.#draw();
    this.onChange();
  }

  #draw() {
    const { status, found } = this.inquiry;
    for (const draw of this.drawings) draw(this.state, found);
    if (status === "done") this.#waiting.shift()?.();
    else if (status === "failed" || status === "cancelled") this.#waiting = [];
  }
}

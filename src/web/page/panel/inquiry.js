// Puts the questions that a document raises to the server. Only the newest one's are answered.

import { ProblemError, solve } from "../api.js";

/** @import { Answer, Question, Route } from "../api.js" */
/** @import { Request } from "../share.js" */
/** @typedef {{ request: Request }} Findings `request` is the one that gives the figures shown */
/**
 * @typedef {<R extends Route>(
 *   route: R, question: Question<R> | string, query?: Record<string, string>
 * ) => Promise<Answer<R>>} Ask
 */
/**
 * While "waiting" or "paused", the findings are still those of an earlier document.
 * @typedef {"waiting" | "paused" | "working" | "done" | "cancelled" | "failed"} Status
 */

/** A quicker answer replaces the last one with no flicker in between. */
const PATIENCE_MS = 200;
const MOST_REMEMBERED = 12;

/** What the user has not asked for gets little of the server's time. */
export const GLANCE = { timeout_ms: "1500" };

/** @param {unknown} error */
const isLimit = (error) => error instanceof ProblemError && error.problem.status === 422;

/**
 * For a question that the rest can do without: null if it is beyond the server's limits.
 * @template T
 * @param {Promise<T>} answer
 */
export const ifInReach = (answer) =>
  answer.catch((error) => (isLimit(error) ? null : Promise.reject(error)));

/**
 * Gives a function that asks a question again with more fields each time. The last answer in reach
 * goes into `found` with its request, so one command gives all that is shown.
 * @template {Route} R
 * @param {Ask} ask
 * @param {R} route
 * @param {Question<R>} question
 * @param {Partial<Findings>} found
 * @returns {(more: Partial<Question<R>>, query?: Record<string, string>) => Promise<Answer<R>>}
 */
export const widening = (ask, route, question, found) => async (more, query) => {
  const body = { ...question, ...more };
  const answer = await ask(route, body, query);
  question = body;
  Object.assign(found, answer, { request: { route, body } });
  return answer;
};

/** @template {Findings} F */
export class Inquiry {
  /** @type {Status} */
  status = "waiting";
  /** @type {Partial<F>} */
  found = {};
  /** @type {unknown} */
  error;
  /** @type {Request | undefined} the one that failed, or else the findings' or the last one sent */
  request;
  /** The server's time for all that was found. */
  ms = 0;
  #controller = new AbortController();
  /**
   * Answers and limits, by their question, the least recently used first.
   * @type {Map<string, Promise<{ answer: any, ms: number }>>}
   */
  #replies = new Map();
  #onNews;

  /** @param {() => void} onNews */
  constructor(onNews) {
    this.#onNews = onNews;
  }

  get isStale() {
    return this.status === "waiting" || this.status === "paused";
  }

  /** @param {(ask: Ask, found: Partial<F>) => Promise<void>} study fills in what it finds */
  async run(study) {
    this.stop("waiting");
    const { signal } = (this.#controller = new AbortController());
    /** @type {Partial<F>} */
    const found = {};
    let ms = 0;
    /** @type {Request | undefined} */
    let sent;
    /** @type {(status: Status, error?: unknown) => void} */
    const tell = (status, error) => {
      if (signal.aborted) return;
      const request = error instanceof ProblemError ? sent : (found.request ?? sent);
      Object.assign(this, { status, found, error, ms, request });
      this.#onNews();
    };
    /** @type {Ask} */
    const ask = async (route, question, query) => {
      signal.throwIfAborted();
      sent = { route, body: question, query };
      if (this.status === "working") tell("working");
      const reply = await this.#reply(route, question, signal, query);
      signal.throwIfAborted();
      ms += reply.ms;
      return reply.answer;
    };
    const timer = setTimeout(tell, PATIENCE_MS, "working");
    await study(ask, found).then(
      () => tell("done"),
      (error) => tell("failed", error),
    );
    clearTimeout(timer);
  }

  /** @param {Status} status */
  stop(status) {
    this.#controller.abort();
    this.status = status;
  }

  forget() {
    this.#replies.clear();
  }

  /** @param {Parameters<typeof solve>} request */
  async #reply(...request) {
    const key = JSON.stringify(request);
    const reply = this.#replies.get(key) ?? solve(...request);
    await ifInReach(reply);
    this.#replies.delete(key);
    this.#replies.set(key, reply);
    const [oldest] = this.#replies.keys();
    if (this.#replies.size > MOST_REMEMBERED) this.#replies.delete(oldest);
    return reply;
  }
}

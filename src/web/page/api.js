// The gridsolve API from a browser. To use it on another site, copy this file and set SERVER.
// The types come from `npx openapi-typescript openapi.yaml`.

/** @import { components, paths } from "#openapi" */
/** @typedef {components["schemas"]} Schemas */
/** @typedef {"mine" | "mine/generate" | "mine/review" | "chessboard"} Route */
/**
 * @template {Route} R
 * @typedef {NonNullable<paths[`/${R}`]["post"]["requestBody"]>["content"]["application/json"]} Question
 */
/**
 * @template {Route} R
 * @typedef {paths[`/${R}`]["post"]["responses"][200]["content"]["application/json"]} Answer
 */

export const SERVER = new URL(".", import.meta.url);

/** A refusal by the server. The message is its sentence, fit to show as it is. */
export class ProblemError extends Error {
  /** @param {Schemas["Problem"]} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/**
 * Asks a solver, and gives its answer with the milliseconds that it took there.
 * Aborting the signal also stops the work on the server.
 * @template {Route} R
 * @param {R} route
 * @param {Question<R> | string} question a string is sent as it is; contest text gets a string back
 * @param {AbortSignal} [signal]
 * @param {Record<string, string>} [query]
 * @returns {Promise<{ answer: Answer<R>, ms: number }>}
 */
export async function solve(route, question, signal, query) {
  const url = new URL(route, SERVER);
  url.search = String(new URLSearchParams(query));
  const isText = typeof question === "string";
  const response = await fetch(url, {
    method: "POST",
    headers: { "Content-Type": isText ? "text/plain" : "application/json" },
    body: isText ? question : JSON.stringify(question),
    signal,
  });
  const type = response.headers.get("Content-Type") ?? "";
  if (type.startsWith("application/problem+json")) throw new ProblemError(await response.json());
  // Any other failure is a proxy's.
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  const timing = response.headers.get("Server-Timing")?.match(/solve;dur=([\d.]+)/);
  const answer = await (type.startsWith("text/plain") ? response.text() : response.json());
  return { answer, ms: Number(timing?.[1] ?? 0) };
}

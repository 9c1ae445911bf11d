// The gridsolve API from a browser. To use it on another site, copy this file and set SERVER.
// The types come from `npx openapi-typescript openapi.yaml`.

/** @import { components, paths } from "#openapi" */
/** @typedef {components["schemas"]} Schemas */
/** @typedef {"mine" | "chessboard"} Route */
/**
 * @template {Route} R
 * @typedef {paths[`/${R}`]["post"]["requestBody"]["content"]["application/json"]} Question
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
 * @param {Question<R>} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<{ answer: Answer<R>, ms: number }>}
 */
export async function solve(route, question, signal) {
  const response = await fetch(new URL(route, SERVER), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(question),
    signal,
  });
  if (response.headers.get("Content-Type")?.startsWith("application/problem+json")) {
    throw new ProblemError(await response.json());
  }
  // Any other failure is a proxy's.
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  const timing = response.headers.get("Server-Timing")?.match(/solve;dur=([\d.]+)/);
  return { answer: await response.json(), ms: Number(timing?.[1] ?? 0) };
}

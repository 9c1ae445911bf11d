// Runs a panel's requests, the newest only, and shows how they go: working, done, or why not.

import { ProblemError } from "./api.js";
import { find } from "./dom.js";

/** @import { GridView } from "./grid_view.js" */
/** @typedef {(signal: AbortSignal) => Promise<number>} Task gives the server's milliseconds */

/** A quicker answer replaces the last one with no flicker in between. */
const PATIENCE_MS = 200;

export class Runner {
  #controller = new AbortController();
  #panel;
  #view;
  #status;
  #message;
  #button;

  /**
   * @param {HTMLElement} panel
   * @param {GridView} view
   * @param {() => void} solve starts the panel's usual task
   */
  constructor(panel, view, solve) {
    this.#panel = panel;
    this.#view = view;
    this.#status = find(".status", HTMLElement, panel);
    this.#message = find("p", HTMLElement, this.#status);
    this.#button = find("button", HTMLButtonElement, this.#status);
    this.#button.addEventListener("click", () =>
      this.#status.dataset.state === "working" ? this.#cancel() : solve(),
    );
  }

  /**
   * Aborts the task before it, whose reply can then never arrive.
   * @param {Task} task
   * @param {() => void} redraw called when the task is slow and when it ends, to show what is known
   */
  async run(task, redraw) {
    this.abort();
    const { signal } = (this.#controller = new AbortController());
    this.#pointAt({});
    this.#status.toggleAttribute("data-pending", true);
    const timer = setTimeout(() => {
      if (signal.aborted) return;
      this.#show("working", "Solving…");
      redraw();
    }, PATIENCE_MS);
    try {
      const ms = await task(signal);
      signal.throwIfAborted();
      this.#show(
        "done",
        `Solved in ${ms.toLocaleString("en", { maximumSignificantDigits: 2 })} ms`,
      );
    } catch (error) {
      if (signal.aborted) return;
      this.#fail(error);
    } finally {
      clearTimeout(timer);
    }
    redraw();
  }

  abort() {
    this.#controller.abort();
  }

  #cancel() {
    this.abort();
    this.#show("cancelled", "Cancelled");
  }

  /** @param {unknown} error */
  #fail(error) {
    if (error instanceof ProblemError) {
      this.#show("failed", error.message);
      this.#pointAt(error.problem);
    } else {
      const cause = error instanceof Error ? error.message : error;
      this.#show("failed", `No answer came from the server (${cause}).`);
    }
  }

  /** @param {{ field?: string, row?: number, col?: number }} place */
  #pointAt(place) {
    this.#view.pointAt(place);
    for (const control of this.#panel.querySelectorAll("textarea, input")) {
      control.ariaInvalid = control.getAttribute("name") === place.field ? "true" : null;
    }
  }

  /**
   * @param {"working" | "done" | "cancelled" | "failed"} state
   * @param {string} message
   */
  #show(state, message) {
    this.#status.dataset.state = state;
    this.#status.toggleAttribute("data-pending", state === "working");
    this.#message.textContent = message;
    this.#button.textContent = state === "working" ? "Cancel" : "Solve again";
  }
}

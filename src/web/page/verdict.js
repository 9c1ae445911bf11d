// What a mine answer means for a player: its verdict in words, and the next certain move.

import { counted } from "./numbers.js";

/** @import { Schemas } from "./api.js" */
/** @import { Cell } from "./cells.js" */

/** @param {Schemas["Fact"][]} conflict */
function describeConflict(conflict) {
  /** @param {Schemas["Fact"]["kind"]} kind */
  const countOf = (kind) => conflict.filter((fact) => fact.kind === kind).length;
  const parts = [
    countOf("clue") && counted(countOf("clue"), "clue"),
    countOf("known") && counted(countOf("known"), "mark"),
    countOf("total_mines") && "the mine total",
  ].filter((part) => part !== 0);
  const facts = new Intl.ListFormat("en").format(parts);
  return `${conflict.length > 1 ? "These cannot all" : "This cannot"} hold: ${facts}, in red.`;
}

/**
 * @param {Schemas["MineAnswer"]} answer
 * @returns {[headline: string, note: string]}
 */
export function describe({ verdict, mines, conflict }) {
  if (!mines) return ["No layout", conflict ? describeConflict(conflict) : "Nothing fits."];
  if (verdict === "multiple") {
    return ["More than one layout", "Flip to the alternative: dashed cells differ."];
  }
  const total = mines.reduce((sum, row) => sum + row.replaceAll(".", "").length, 0);
  return ["Exactly one layout", `It has ${counted(total, "mine")}, and no other fits.`];
}

/**
 * Of the cells on which every layout agrees, the open one that is nearest to `from`.
 * @param {string[]} forced
 * @param {(cell: Cell) => boolean} isOpen
 * @param {Cell} from
 */
export function nextMove(forced, isOpen, from) {
  let move;
  let least = Infinity;
  for (const [row, symbols] of forced.entries()) {
    for (let col = 0; col < symbols.length; col++) {
      const distance = (row - from.row) ** 2 + (col - from.col) ** 2;
      if (distance >= least || symbols[col] === "?" || !isOpen({ row, col })) continue;
      least = distance;
      move = { row, col, symbol: symbols[col] };
    }
  }
  return move;
}

/* The two ways to rank the cells that a player may open. Each writes up to `wanted` choices, the
 * best first, and returns how many. Their work is counted, so a position has one ranking. */
#pragma once

#include "mine/play/toss.h"

struct choice {
    uint32_t cell;
    double score;
    double progress; /* after a look-ahead: P(it proves another cell safe | it is safe) */
};

/* By perfect play, and the score is the exact chance to win. Where a cell is certainly safe, the
 * first such is the only choice. Fewer than wanted, or none, if the work runs out. */
size_t endgame_rank(const struct chain *chain, const struct tosses *tosses, struct choice *ranked,
                    size_t wanted);

/* By the chance to survive this guess and the next, where no cell is certainly safe. Without a
 * chain, by safety alone. */
size_t lookahead_rank(struct chain *chain, const struct tosses *tosses, struct choice *ranked,
                      size_t wanted);

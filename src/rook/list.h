/* Lists of placements. Distinct ones can be listed on any board, without counting them. */
#pragma once

#include "rook/board.h"
#include "rook/rook.h"

/* Finds `most` placements of k rooks, or all if there are fewer, and returns how many. `*cells`,
 * which the caller frees, holds k cells for each, in order of rows. No search ends in vain twice
 * for one placement, and each takes O(cells) at worst and mostly about O(k). */
size_t list_placements(const struct board *board, size_t k, size_t most, struct cell **cells);

/* Appends a placement with room for k cells, and returns those. `*room` is 0 at first. */
struct cell *placements_add(struct placements *placements, size_t *room, size_t k);

/* Fills the rest of the room of a placement that has only `size` cells. */
void placement_end(struct cell *cells, size_t size, size_t k);

/* Moves placements to the board's source, without any slack, and puts each in reading order. */
void placements_restore(const struct board *board, struct placements *placements, size_t k);

/* Cells of a nearly full board that a symmetry of the board carries into one another.
 *
 * These are the orbits of automorphisms of the holes' graph. From each line, the lines that holes
 * connect to it are numbered breadth first. If two lines give the same adjacency lists, matching up
 * their numberings is an automorphism. This misses some, but finds all among blocks, paths and
 * rings of holes. */
#pragma once

#include "rook/board.h"

/* For each cell of a board without weights, the first cell that is known to be like it. The caller
 * frees the result. */
uint32_t *orbits_find(const struct board *board);

/* The holes that orbits_find() sees, from all lines together. They bound its time and memory. */
double orbits_sightings(const struct board *board);

/* Boards for the tests. Those that take a seed advance it. */
#pragma once

#include <stdbool.h>

#include "base/grid.h"

/* Rows and columns count from 0. `n` is the number of rows, and `size` the rule's own. */
typedef bool board_rule(size_t row, size_t col, size_t n, size_t size);

struct grid board_by_rule(size_t rows, size_t cols, board_rule *rule, size_t size);
board_rule rule_full;
board_rule rule_band;       /* within `size` of the diagonal */
board_rule rule_discordant; /* all but `size` neighbouring diagonals, which wrap around */
board_rule rule_blocks;     /* squares of side `size` along the diagonal */

/* Each cell is usable with probability `share`. */
struct grid board_random(size_t rows, size_t cols, double share, uint64_t *seed);

/* Rows that start at the left edge, of random lengths. */
struct grid board_ferrers(size_t rows, size_t cols, uint64_t *seed);

/* Each row is one of `kinds` random rows. */
struct grid board_of_kinds(size_t rows, size_t cols, size_t kinds, uint64_t *seed);

/* The even points of a box against the odd ones, so that a rook is a domino. */
struct grid board_dominoes(size_t x, size_t y, size_t z);

/* The diagonals of an n by n chessboard against its antidiagonals, so that a rook is a bishop. */
struct grid board_bishops(size_t n);

/* Parts, complements, full lines and random pieces, within one another. */
struct grid board_mixed(size_t rows, size_t cols, uint64_t *seed);

/* These take a board over, and return the changed one. */
struct grid board_shuffled(struct grid board, uint64_t *seed);
struct grid board_thinned(struct grid board, double share_kept, uint64_t *seed);
struct grid board_inverted(struct grid board);
struct grid board_beside(struct grid upper_left, struct grid lower_right);

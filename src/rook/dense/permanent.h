/* The permanent of a square matrix of zeros and ones. */
#pragma once

#include "rook/numbers.h"

enum { PERMANENT_MIN_SIDE = 10, PERMANENT_MAX_SIDE = 63 };

/* Modulo 2^128. Row i has a one in column j if rows[i] has bit j. */
uint128 permanent_of(const uint64_t *rows, size_t side, unsigned threads);

/* The estimated time on one thread. */
double permanent_seconds(size_t side);

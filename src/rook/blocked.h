/* Why a full placement does not fit: a minimal Hall violator. That is a set of lines on one side
 * which need more pieces than the lines that they cross can give, and of which no part does. */
#pragma once

#include "base/matrix.h"

struct blocked {
    bool are_cols;      /* the lines in need */
    size_t needy;       /* how many they are; 0 if a full placement fits */
    size_t needs, gets; /* their pieces */
    bool *is_involved;  /* for each row and then each column: in need, or open to one that is */
};

/* `capacity` has a number for each row and then each column, or is NULL if all are 1. Where both
 * sides must be filled, the smaller violator is given. The caller frees `is_involved`. */
struct blocked blocked_find(const struct matrix *matrix, const uint32_t *capacity);

/* Why a sheet's cells cannot be read. The first misfit, a token that is no cell, is refused. If it
 * is a symbol the reading goes on, so that the advice can take in all the others. */
#pragma once

#include "input/sheet.h"
#include "input/unknowns.h"

/* The zero value has met none. */
struct diagnosis {
    bool has_misfit;
    struct cell first;
    bool has_name; /* in the row of the first */
    struct unknowns unknowns;
    size_t in_row, in_col,
        at_ends; /* the misfits in the first one's lines, and those that end a row */
};

/* Meets a misfit, and sets the reader's problem if it is the first. Returns whether to read on. */
bool diagnosis_add(struct diagnosis *diagnosis, const struct sheet *sheet, struct cell at,
                   struct span token);

/* Adds to that problem, if there is one, the header or the legends that would settle it. */
void diagnosis_advise(const struct diagnosis *diagnosis, const struct sheet *sheet, size_t width);

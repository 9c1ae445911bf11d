/* The input files of the two contest problems. Every case is read before any is solved.
 *
 *     SDUT 2410: the number of cases, then for each "n m" and n rows of clues.
 *     POJ 1321:  cases of "n k" and n rows of a board, ended by "-1 -1".
 */
#pragma once

#include "input/reader.h"

struct contest_case {
    struct matrix cells;
    size_t k;    /* for a board */
    size_t line; /* of its header */
};

struct contest {
    struct contest_case *cases;
    size_t count, capacity;
    bool is_answered; /* as a contest, in text; see file_read() */
    bool has_title;   /* that was skipped */
    bool has_header;  /* of one case at least */
    bool is_framed;   /* by a count of cases or a closing mark, as no mere grid is */
};

/* Fills a zeroed contest, which the caller frees in any case. A total in a title goes to
 * `reader->input`. With `strictly`, what could be a row of cells is never passed over. */
bool contest_read(struct reader *reader, struct span text, bool strictly, struct contest *contest);

/* Leaves the zero value. */
void contest_free(struct contest *contest);

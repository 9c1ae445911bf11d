/* What one solve may spend. The pool enforces it from outside; a solver reads it only to choose
 * a method, or to decline work that cannot fit. */
#pragma once

#include <stddef.h>

struct budget {
    size_t bytes;
    double seconds;   /* of wall time */
    unsigned threads; /* at least 1 */
};

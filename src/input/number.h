/* Numbers as programs print them: 3, -3, 3., 3.0, 3.000000000000000000e+00 and 0,25. */
#pragma once

#include <stdint.h>

#include "base/span.h"

enum number_form {
    NUMBER_NONE,
    NUMBER_WHOLE, /* and below 2^53 in size */
    NUMBER_FRACTION,
    NUMBER_HUGE
};

/* Works on the digits, so nothing is rounded. Sets `value` only for NUMBER_WHOLE. */
enum number_form number_read(struct span text, int64_t *value);

/* Whether an exponent supplies its last digits, as it does for 1.23457e+11. */
bool number_may_be_rounded(struct span text);

/* The least real weight but 0. A double near it still has all its digits. */
#define LEAST_REAL 1e-307

/* The nearest double, with a point or a comma before the decimals. It is NaN for what is no number,
 * and infinite for one that is too large, or that is below LEAST_REAL in size and not 0. */
double number_read_real(struct span text);

/* What the numbers of one board show of its decimal mark. The zero value has seen none. */
struct decimal_marks {
    bool has_comma, has_point;
    bool is_surely_decimal; /* some comma cannot be one that separates thousands */
};

void number_watch_marks(struct decimal_marks *marks, struct span token);

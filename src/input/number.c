#include "input/number.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "base/util.h"
#include "input/text.h"

#define LIMIT ((int64_t)1 << 53)

static bool take(struct span *text, const char *set)
{
    const bool found = text->size && text->at[0] && strchr(set, text->at[0]);
    *text = span_after(*text, found);
    return found;
}

/* Returns whether it was a minus. */
static bool take_sign(struct span *text)
{
    return !take(text, "+") && take(text, "-");
}

static struct span take_digits(struct span *text)
{
    const struct span all = *text;
    *text = span_trim_start(all, TEXT_DIGITS);
    return span_first(all, all.size - text->size);
}

/* The digits of both parts, with the point after the first `point` of them. */
static enum number_form evaluate(struct span whole, struct span fraction, int64_t point,
                                 int64_t *value)
{
    const int64_t count = (int64_t)(whole.size + fraction.size);
    int64_t sum = 0;
    for (int64_t i = 0; i < count || (sum && i < point); i++) {
        const size_t at = (size_t)i;
        const int digit = i >= count        ? 0
                          : at < whole.size ? whole.at[at] - '0'
                                            : fraction.at[at - whole.size] - '0';
        if (i >= point && digit)
            return NUMBER_FRACTION;
        if (i < point && (sum = sum * 10 + digit) >= LIMIT)
            return NUMBER_HUGE;
    }
    *value = sum;
    return NUMBER_WHOLE;
}

enum number_form number_read(struct span text, int64_t *value)
{
    const bool negative = take_sign(&text);
    const struct span whole = take_digits(&text);
    const struct span fraction = take(&text, ".") ? take_digits(&text) : span_of("");
    int64_t point = (int64_t)whole.size;
    if (take(&text, "eE")) {
        const bool downwards = take_sign(&text);
        size_t exponent;
        if (!span_to_size(take_digits(&text), &exponent))
            return NUMBER_NONE;
        point += (downwards ? -1 : 1) * (int64_t)min_size(exponent, INT32_MAX);
    }
    if (text.size || !(whole.size + fraction.size))
        return NUMBER_NONE;
    const enum number_form form = evaluate(whole, fraction, point, value);
    if (form == NUMBER_WHOLE && negative)
        *value = -*value;
    return form;
}

bool number_may_be_rounded(struct span text)
{
    enum { FEWEST_DECIMALS = 2 }; /* 2.5e3 is how a person types 2500 */
    text = span_trim_start(text, "\"'+-" TEXT_DIGITS);
    const size_t decimals = take(&text, ".") ? take_digits(&text).size : 0;
    size_t exponent;
    return decimals >= FEWEST_DECIMALS && take(&text, "eE") && !take_sign(&text) &&
           span_to_size(take_digits(&text), &exponent) && exponent > decimals;
}

double number_read_real(struct span text)
{
    char copy[1100]; /* the exact decimals of any double */
    if (text.size >= sizeof copy)
        return NAN;
    span_copy(text, copy, sizeof copy);
    char *comma = strchr(copy, ',');
    if (comma)
        *comma = '.';
    if (!number_read(span_of(copy), &(int64_t){0}))
        return NAN;
    errno = 0;
    const double real = strtod(copy, NULL);
    return fabs(real) >= LEAST_REAL ? real : real != 0 || errno ? INFINITY : 0;
}

void number_watch_marks(struct decimal_marks *marks, struct span token)
{
    token = span_trim(token, "\"'+");
    const struct span whole = take_digits(&token);
    marks->has_point |= token.size > 1 && token.at[0] == '.';
    if (token.size < 2 || !take(&token, ","))
        return;
    marks->has_comma = true;
    marks->is_surely_decimal |=
        token.size != 3 || !whole.size || whole.size > 3 || whole.at[0] == '0';
}

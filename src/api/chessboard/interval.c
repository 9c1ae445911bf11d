#include "api/chessboard/interval.h"

#include <math.h>
#include <stdio.h>

#include "base/json_writer.h"

/* Rounding takes at most this fraction of the tolerance. */
#define ROUNDING_FRACTION 0.002

/* No sampling comes this close, so such an estimate is a count. */
#define COUNTED_ERROR 1e-12

enum { MOST_DECIMALS = 16 };

double interval_error_for(double tolerance)
{
    return tolerance * (1 - ROUNDING_FRACTION);
}

double interval_tolerance_for(double error)
{
    const double tolerance = error / (1 - ROUNDING_FRACTION);
    const double unit = pow(10, floor(log10(tolerance)) - 1);
    return ceil(tolerance / unit) * unit;
}

static void put_number(struct buffer *out, const char *name, long double log_value, int decimals,
                       long double (*round_to_whole)(long double))
{
    const long double log10_value = log_value / M_LN10l;
    const long double digits =
        round_to_whole(powl(10, log10_value - floorl(log10_value) + decimals));
    const long double one = powl(10, decimals);
    const bool carries = digits >= 10 * one;
    char text[64];
    snprintf(text, sizeof text, "%.*Lfe%+03ld", decimals, carries ? 1 : digits / one,
             (long)floorl(log10_value) + carries);
    json_put_text(out, name, text);
}

void interval_put(struct buffer *out, const char *name, struct estimate estimate, double tolerance)
{
    const int decimals = (int)fmin(ceil(-log10(tolerance * ROUNDING_FRACTION / 2)), MOST_DECIMALS);
    const double whole = round(exp(estimate.log_value));
    json_open_object(out, name);
    if (estimate.error < COUNTED_ERROR && whole * estimate.error < 0.1) {
        char text[32];
        snprintf(text, sizeof text, "%.0f", whole);
        json_put_text(out, "value", text);
        json_put_text(out, "low", text);
        json_put_text(out, "high", text);
    } else {
        put_number(out, "value", estimate.log_value, decimals, roundl);
        put_number(out, "low", estimate.log_value + log1pl(-estimate.error), decimals, floorl);
        put_number(out, "high", estimate.log_value + log1pl(estimate.error), decimals, ceill);
    }
    json_close_object(out);
}

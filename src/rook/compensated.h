/* Kahan's compensated summation, for a marginal that may have millions of terms. */
#pragma once

/* Start from the zero value. */
struct compensated_sum {
    double value;
    double lost; /* to rounding so far, and added with the next term */
};

static inline void compensated_add(struct compensated_sum *sum, double term)
{
    const double added = term + sum->lost, total = sum->value + added;
    *sum = (struct compensated_sum){total, added - (total - sum->value)};
}

/* All layouts of a field, counted and numbered by way of a decision diagram for each component. The
 * folder's public header. */
#pragma once

#include <gmp.h>

#include "mine/field/gauge.h"
#include "mine/field/minefield.h"

struct count;

/* Counts the field as it stands, with its total. A deducer must have applied its givens and met no
 * contradiction, and the count is far quicker if that has run. The field is not needed afterwards.
 * Returns NULL if a component's diagram is not narrow, and needs more than `bytes`. */
struct count *count_new(const struct minefield *field, size_t bytes, struct gauge *gauge);

/* The same, but it gives up on a diagram that would take more than some 10 ms and is not narrow. */
struct count *count_if_quick(const struct minefield *field, size_t bytes);

void count_free(struct count *count);

/* It may be 0, and then nothing below may be asked. */
mpz_srcptr count_layouts(const struct count *count);

/* Writes each cell's probability of a mine, by spot. Only once. */
void count_marginals(struct count *count, double *marginals);

/* The layout with that rank, which is below the count: by spot, and valid until the next call. For
 * a rank that was drawn uniformly, `seed` may be given: the result is still uniform, and quicker to
 * get. */
const uint8_t *count_layout(struct count *count, mpz_srcptr rank, uint64_t *seed);

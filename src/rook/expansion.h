/* A count that is a sum over simpler boards:
 *
 *     r_k = sum of factor * (r_(k - rooks) of the summand's board).
 *
 * There may be too many summands to keep a plan for each. The first few are the plan's steps and
 * give the price, and the others are planned when their turn comes. The methods `branch`, `slices`
 * and `hinge` make expansions, and keep them as their notes. */
#pragma once

#include "rook/plan.h"

/* Returns the board of the summand with this key, whose source is `board`, and sets the rest. */
typedef struct board summand_maker(const struct board *board, const void *data, uint32_t key,
                                   mpz_t factor, size_t *rooks);

struct expansion {
    summand_maker *make;
    const void *data; /* for make(); it has no padding, as it is hashed */
    size_t data_bytes;
    size_t count;
    struct summand {
        uint32_t key;
        double seconds;
    } * summands;
    bool suits_parts; /* its summands were made to be dealt out, and are not split again */
};

/* Makes the plan's notes a copy of `expansion` and of all that it points to. */
void expansion_begin(struct plan *plan, const struct expansion *expansion);

/* Plans the first `least` summands, and more up to `most` while the sum may be timely. All together
 * should cost at least `weight` times the dearest. Gives the others the mean of their seconds.
 * Returns false as soon as the sum cannot be the best plan. */
bool expansion_sample(struct plan *plan, size_t least, size_t most, double weight);

/* Sets the plan's seconds from those of the summands. */
void expansion_price(struct plan *plan);

/* Plans the summands with these indices, and adds them to the counts. That is all of the plan's own
 * progress. */
void expansion_add(const struct plan *plan, const size_t *indices, size_t count, mpz_t *counts);

/* As a method's count() and split(). */
void expansion_count(const struct plan *plan, mpz_t *counts);
void expansion_split(const struct plan *plan, struct split *split);

/* The product of the parts' rook polynomials as a tree, down which rooks can be shared out. Halving
 * keeps two factors alike in size, which is where fast multiplication gains. */
#pragma once

#include "rook/plan.h"

/* base/product.h replaces this file, and has these names. */
#define product_new rook_product_new
#define product_free rook_product_free

struct product {
    size_t parts;
    size_t lo, hi;                /* the rooks that these parts can have in all */
    mpz_t *counts;                /* or NULL */
    struct product *left, *right; /* NULL for one part */
};

/* The product for these parts. It has counts if that is their steps' goal, and else each part must
 * have a fixed number of rooks. It keeps the products below it only if asked to. */
struct product *product_new(const struct plan *steps, size_t parts, size_t lo, size_t hi,
                            bool keep_tree);
void product_free(struct product *product);

/* From the probabilities of each number of rooks, adds up those for the two halves. */
void product_split_mix(const struct product *product, const double *mix, double *left,
                       double *right);

/* Draws how many of so many rooks the left half has. */
size_t product_split_rooks(const struct product *product, size_t rooks, uint64_t *random);

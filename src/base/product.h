/* A product tree of counting polynomials. Each leaf counts the ways to put so many pieces (rooks or
 * mines) on one of several independent components, and the root counts those for all together.
 * Going back down the tree divides the pieces among the components. */
#pragma once

#include <gmp.h>
#include <stdbool.h>
#include <stddef.h>

struct factor {
    size_t low, size;
    mpz_t *ways; /* of `low` pieces, of one more, and so on */

    double *marginals; /* from product_marginals(): the probability of each number of pieces */
    size_t pieces;     /* from product_unrank(): how many one way has, */
    mpz_t rank;        /* and its place among the ways with as many */
};

/* The leaves come first. Each later factor is the product of the next two that have no parent yet,
 * which keeps the two alike in size, where fast multiplication gains. */
struct product {
    size_t count; /* of leaves; at least 1 */
    struct factor *factors;
};

struct product product_new(size_t count);
void product_free(struct product *product);

/* Gives a leaf its range, and returns its `size` > 0 ways, all 0, for the caller to fill in. */
mpz_t *product_leaf(struct product *product, size_t leaf, size_t low, size_t size);

/* Returns the root, which has the terms from lo to hi. Other factors get only the terms that can
 * lead to those, and keep them only if asked to. Call it once, after all leaves are filled in. */
struct factor *product_multiply(struct product *product, size_t lo, size_t hi, bool keep_tree);

/* These two need the tree, and no negative ways. */

/* Suppose there are k pieces with probability mix[k - lo], and all their ways are equally likely.
 * Sets each factor's marginals. They are sums of positive terms, so small ones keep their digits,
 * and one is 0 only if it is impossible: none that is possible goes below PRODUCT_LEAST. */
#define PRODUCT_LEAST 1e-305
void product_marginals(struct product *product, const double *mix);

/* Sets each factor's pieces and rank, for one of the root's ways with so many pieces. Different
 * ranks, from 0 to below those ways, give different results. */
void product_unrank(struct product *product, size_t pieces, const mpz_t rank);

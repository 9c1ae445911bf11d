#include "base/product.h"

#include <assert.h>
#include <float.h>
#include <string.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/poly.h"

/* One more leaf, the polynomial 1, follows the caller's, so that the root is never a leaf. */
static size_t count_factors(const struct product *product)
{
    return 2 * product->count + 1;
}

static struct factor *root_of(const struct product *product)
{
    return &product->factors[count_factors(product) - 1];
}

static struct factor *children_of(const struct product *product, const struct factor *parent)
{
    return &product->factors[2 * ((size_t)(parent - product->factors) - product->count - 1)];
}

mpz_t *product_leaf(struct product *product, size_t leaf, size_t low, size_t size)
{
    struct factor *factor = &product->factors[leaf];
    factor->low = low;
    factor->size = size;
    return factor->ways = poly_new(size);
}

struct product product_new(size_t count)
{
    struct product product = {count};
    product.factors = alloc_zeroed(count_factors(&product), sizeof *product.factors);
    for (size_t i = 0; i < count_factors(&product); i++)
        mpz_init(product.factors[i].rank);
    mpz_set_ui(*product_leaf(&product, count, 0, 1), 1);
    return product;
}

void product_free(struct product *product)
{
    for (struct factor *factor = product->factors; factor <= root_of(product); factor++) {
        poly_free(factor->ways, factor->size);
        free(factor->marginals);
        mpz_clear(factor->rank);
    }
    free(product->factors);
}

static void multiply(struct factor *whole, const struct factor *a, const struct factor *b)
{
    whole->ways = poly_new(whole->size);
    const size_t least = a->low + b->low, first = excess(whole->low, least);
    const size_t end = excess(whole->low + whole->size, least);
    if (first == end || !a->size || !b->size)
        return;
    mpz_t *terms = poly_new(end);
    poly_multiply(terms, first, end - 1, a->ways, a->size, b->ways, b->size);
    for (size_t k = first; k < end; k++)
        mpz_swap(whole->ways[least + k - whole->low], terms[k]);
    poly_free(terms, end);
}

struct factor *product_multiply(struct product *product, size_t lo, size_t hi, bool keep_tree)
{
    struct factor *const first = product->factors + product->count + 1, *const root =
                                                                            root_of(product);
    for (struct factor *whole = first; whole <= root; whole++) {
        const struct factor *a = children_of(product, whole), *b = a + 1;
        whole->low = a->low + b->low;
        whole->size = a->size + b->size - 1;
    }
    /* A factor needs no more than `above` pieces over its fewest, nor `below` under its most. */
    const size_t above = excess(hi, root->low), below = excess(root->low + root->size - 1, lo);
    for (struct factor *whole = first; whole <= root; whole++) {
        struct factor *a = children_of(product, whole);
        const size_t skipped = excess(whole->size - 1, below);
        whole->low = whole == root ? lo : whole->low + skipped;
        whole->size =
            whole == root ? hi - lo + 1 : excess(min_size(whole->size, above + 1), skipped);
        multiply(whole, a, a + 1);
        for (struct factor *child = a; !keep_tree && child < a + 2; child++) {
            poly_free(child->ways, child->size);
            child->ways = NULL;
            child->size = 0;
        }
    }
    return root;
}

/* For i from `first` to `end`, term i of `a` goes with term sum - i of `b`. */
struct pairing {
    size_t sum, first, end;
};

static struct pairing pair_up(const struct factor *a, const struct factor *b, size_t pieces)
{
    const size_t sum = pieces - a->low - b->low;
    return (struct pairing){sum, excess(sum + 1, b->size), min_size(sum + 1, a->size)};
}

/* A number of any length, as fraction * 2^exponent. */
struct rounded {
    double fraction;
    long exponent;
};

static struct rounded *round_ways(const struct factor *factor)
{
    struct rounded *ways = alloc_array(factor->size, sizeof *ways);
    for (size_t i = 0; i < factor->size; i++)
        ways[i].fraction = mpz_get_d_2exp(&ways[i].exponent, factor->ways[i]);
    return ways;
}

static void split_marginals(const struct factor *whole, struct factor *a, struct factor *b)
{
    struct rounded *ways = round_ways(whole), *of_a = round_ways(a), *of_b = round_ways(b);
    for (size_t k = 0; k < whole->size; k++) {
        if (whole->marginals[k] == 0)
            continue;
        const double each = whole->marginals[k] / ways[k].fraction;
        const struct pairing pairs = pair_up(a, b, whole->low + k);
        for (size_t i = pairs.first; i < pairs.end; i++) {
            const struct rounded x = of_a[i], y = of_b[pairs.sum - i];
            if (x.fraction == 0 || y.fraction == 0)
                continue;
            const long exponent = x.exponent + y.exponent - ways[k].exponent;
            const double probability =
                exponent < DBL_MIN_EXP ? 0 : scalbln(each * x.fraction * y.fraction, exponent);
            const double kept = probability > PRODUCT_LEAST ? probability : PRODUCT_LEAST;
            a->marginals[i] += kept;
            b->marginals[pairs.sum - i] += kept;
        }
    }
    free(ways);
    free(of_a);
    free(of_b);
}

void product_marginals(struct product *product, const double *mix)
{
    struct factor *const root = root_of(product);
    for (struct factor *factor = product->factors; factor <= root; factor++) {
        free(factor->marginals);
        factor->marginals = alloc_zeroed(factor->size, sizeof *factor->marginals);
    }
    memcpy(root->marginals, mix, root->size * sizeof *mix);
    for (const struct factor *whole = root; whole > product->factors + product->count; whole--)
        split_marginals(whole, children_of(product, whole), children_of(product, whole) + 1);
}

/* The pair that has about the most ways. */
static size_t likeliest(const struct factor *a, const struct factor *b, struct pairing pairs)
{
    size_t best = pairs.first, most = 0;
    for (size_t i = pairs.first; i < pairs.end; i++) {
        const size_t bits =
            mpz_sizeinbase(a->ways[i], 2) + mpz_sizeinbase(b->ways[pairs.sum - i], 2);
        best = bits > most ? i : best;
        most = max_size(most, bits);
    }
    return best;
}

/* Ranks run outward from the likeliest pair, so that most need few long multiplications. */
static void split_rank(const struct factor *whole, struct factor *a, struct factor *b)
{
    const struct pairing pairs = pair_up(a, b, whole->pieces);
    size_t below = likeliest(a, b, pairs), above = below, i;
    mpz_set(a->rank, whole->rank);
    for (bool upward = true;; upward = !upward) {
        i = below == pairs.first || (upward && above < pairs.end) ? above++ : --below;
        if (below == pairs.first && above == pairs.end)
            break;
        mpz_mul(b->rank, a->ways[i], b->ways[pairs.sum - i]);
        if (mpz_cmp(a->rank, b->rank) < 0)
            break;
        mpz_sub(a->rank, a->rank, b->rank);
    }
    mpz_tdiv_qr(a->rank, b->rank, a->rank, b->ways[pairs.sum - i]);
    assert(mpz_cmp(a->rank, a->ways[i]) < 0);
    a->pieces = a->low + i;
    b->pieces = whole->pieces - a->pieces;
}

void product_unrank(struct product *product, size_t pieces, const mpz_t rank)
{
    struct factor *const root = root_of(product);
    root->pieces = pieces;
    mpz_set(root->rank, rank);
    for (const struct factor *whole = root; whole > product->factors + product->count; whole--)
        split_rank(whole, children_of(product, whole), children_of(product, whole) + 1);
}

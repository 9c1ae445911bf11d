/* The product tree, against going through every choice of one term from each leaf. */
#include <math.h>

#include "base/product.h"
#include "base/random.h"
#include "support/unit.h"

enum { LEAVES = 5, TERMS = 3, MOST_WAYS = 3, MOST_PIECES = LEAVES * (TERMS + 1) };

/* Some ways are 0, in the middle of a leaf too. */
static struct product random_leaves(size_t count, uint64_t *seed)
{
    struct product product = product_new(count);
    for (size_t leaf = 0; leaf < count; leaf++) {
        const size_t size = 1 + random_below(seed, TERMS);
        mpz_t *ways = product_leaf(&product, leaf, random_below(seed, 3), size);
        for (size_t i = 0; i < size; i++)
            mpz_set_ui(ways[i], random_below(seed, MOST_WAYS + 1));
    }
    return product;
}

/* Returns the ways with so many pieces, and adds up those in which each leaf takes each term. */
static uint64_t enumerate(const struct product *product, size_t pieces, uint64_t (*through)[TERMS])
{
    uint64_t total = 0;
    for (size_t choice = 0; choice < (size_t)pow(TERMS, (double)product->count); choice++) {
        uint64_t ways = 1;
        size_t sum = 0;
        for (size_t leaf = 0, rest = choice; leaf < product->count; leaf++, rest /= TERMS) {
            const struct factor *factor = &product->factors[leaf];
            ways *= rest % TERMS < factor->size ? mpz_get_ui(factor->ways[rest % TERMS]) : 0;
            sum += factor->low + rest % TERMS;
        }
        for (size_t leaf = 0, rest = choice; leaf < product->count; leaf++, rest /= TERMS)
            through[leaf][rest % TERMS] += sum == pieces ? ways : 0;
        total += sum == pieces ? ways : 0;
    }
    return total;
}

/* Every rank gives a way of its own. */
static void check_ranks(struct product *product, size_t pieces, uint64_t total)
{
    mpz_t rank, seen;
    mpz_inits(rank, seen, NULL);
    for (; mpz_cmp_ui(rank, total) < 0; mpz_add_ui(rank, rank, 1)) {
        product_unrank(product, pieces, rank);
        size_t sum = 0, code = 0;
        for (const struct factor *leaf = product->factors; leaf < product->factors + product->count;
             leaf++) {
            assert_true(mpz_cmp(leaf->rank, leaf->ways[leaf->pieces - leaf->low]) < 0);
            code = (code * TERMS + leaf->pieces - leaf->low) * MOST_WAYS + mpz_get_ui(leaf->rank);
            sum += leaf->pieces;
        }
        assert_int_equal(sum, pieces);
        mpz_setbit(seen, code);
    }
    assert_int_equal(mpz_popcount(seen), total);
    mpz_clears(rank, seen, NULL);
}

static void counts_marginals_and_ranks_match_enumeration(void **state)
{
    uint64_t seed = 1;
    for (size_t round = 0; round < 600; round++) {
        struct product product = random_leaves(1 + round % LEAVES, &seed);
        const size_t lo = random_below(&seed, 3 * product.count + 1),
                     hi = lo + random_below(&seed, 4);
        const struct factor *root = product_multiply(&product, lo, hi, true);
        for (size_t k = lo; k <= hi; k++) {
            uint64_t through[LEAVES][TERMS] = {0};
            const uint64_t total = enumerate(&product, k, through);
            assert_int_equal(mpz_get_ui(root->ways[k - lo]), total);
            if (!total)
                continue;
            double mix[MOST_PIECES] = {0};
            mix[k - lo] = 1;
            product_marginals(&product, mix);
            for (size_t leaf = 0; leaf < product.count; leaf++)
                for (size_t i = 0; i < product.factors[leaf].size; i++) {
                    const double expected = (double)through[leaf][i] / (double)total;
                    assert_true(fabs(product.factors[leaf].marginals[i] - expected) <=
                                1e-14 * expected);
                }
            check_ranks(&product, k, total);
        }
        product_free(&product);
    }
}

static void a_tiny_marginal_keeps_its_digits_and_never_becomes_zero(void **state)
{
    for (unsigned bits = 900; bits <= 1800; bits += 900) {
        struct product product = product_new(2);
        for (size_t leaf = 0; leaf < 2; leaf++) {
            mpz_t *ways = product_leaf(&product, leaf, 0, 2);
            mpz_set_ui(ways[0], 1);
            mpz_ui_pow_ui(ways[1], 2, leaf * bits);
        }
        product_multiply(&product, 1, 1, true);
        product_marginals(&product, (double[]){1});
        assert_true(product.factors[0].marginals[1] == fmax(exp2(-(double)bits), PRODUCT_LEAST));
        product_free(&product);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_marginals_and_ranks_match_enumeration),
        cmocka_unit_test(a_tiny_marginal_keeps_its_digits_and_never_becomes_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

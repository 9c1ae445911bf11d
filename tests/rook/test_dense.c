/* The dense methods, with weights, against a table of subsets in GMP integers. */
#include <math.h>

#include "base/alloc.h"
#include "base/cpu.h"
#include "base/poly.h"
#include "base/random.h"
#include "base/util.h"
#include "rook/dense/choices.h"
#include "rook/dense/grouping.h"
#include "rook/dense/permanent.h"
#include "rook/dense/sieve.h"
#include "rook/plan.h"
#include "support/unit.h"

#define HEAVIEST (((int64_t)1 << 53) - 1)

/* Tidy, and with a full placement. Off the diagonal, a cell is there with probability `filled`. */
static struct board random_board(size_t rows, size_t cols, double filled, int64_t least,
                                 int64_t most, uint64_t *seed)
{
    struct board board = board_new(rows, cols);
    for (size_t row = 0; row < rows; row++)
        for (size_t col = 0; col < cols; col++) {
            const int64_t weight = least + (int64_t)random_below(seed, (size_t)(most - least) + 1);
            if (col % rows == row || random_unit(seed) < filled)
                board_add(&board, row, col, weight ? weight : most);
        }
    return board;
}

/* All rook numbers, as if the cell `without` were not there. */
static mpz_t *count_by_subsets(const struct board *board, size_t without)
{
    const size_t sets = (size_t)1 << board->rows;
    mpz_t *ways = poly_new(sets), *counts = poly_new(board->rows + 1),
          *weights = poly_new(board->rows);
    mpz_set_ui(ways[0], 1);
    for (size_t col = 0; col < board->cols; col++) {
        for (size_t row = 0; row < board->rows; row++) {
            const size_t cell = board_find(board, row, col);
            mpz_set_si(weights[row],
                       cell == NO_CELL || cell == without ? 0 : board_weight(board, cell));
        }
        for (size_t set = sets; set--;)
            for (size_t rest = set; rest; rest &= rest - 1)
                mpz_addmul(ways[set], ways[set - (rest & -rest)], weights[bits_lowest(rest)]);
    }
    for (size_t set = 0; set < sets; set++)
        mpz_add(counts[bits_count(set)], counts[bits_count(set)], ways[set]);
    poly_free(weights, board->rows);
    poly_free(ways, sets);
    return counts;
}

static struct plan plan_for(const struct method *method, const struct board *board, size_t lo,
                            size_t hi, enum rook_goal goal, struct progress *progress)
{
    const struct budget budget = {(size_t)1 << 30, 100, 3};
    struct plan plan = {{*board, lo, hi, goal}, {budget}, {budget.threads, progress, 1}, method};
    plan.method = method->price(&plan) ? method : NULL;
    return plan;
}

static void assert_finished(const struct progress *progress)
{
    assert_true(fabs((double)progress->done / PROGRESS_WHOLE - 1) < 1e-6);
}

/* With both kernels. Returns whether the method applies. */
static bool check_counts_of(const struct method *method, const struct board *board, size_t lo,
                            size_t hi, mpz_t *expected)
{
    for (int portable = 1; portable >= 0; portable--) {
        struct progress progress = {0};
        const struct plan plan = plan_for(method, board, lo, hi, ASK_COUNT, &progress);
        if (!plan.method)
            return false;
        mpz_t *counts = poly_new(hi + 1);
        cpu_force_portable(portable);
        method->count(&plan, counts);
        for (size_t k = lo; k <= hi; k++)
            assert_int_equal(mpz_cmp(counts[k], expected[k]), 0);
        assert_finished(&progress);
        poly_free(counts, hi + 1);
    }
    return true;
}

/* Takes the board over. */
static bool check_board(const struct method *method, struct board board, size_t lo, size_t hi)
{
    mpz_t *expected = count_by_subsets(&board, NO_CELL);
    const bool applies = check_counts_of(method, &board, lo, hi, expected);
    poly_free(expected, board.rows + 1);
    board_free(&board);
    return applies;
}

static void glynn_counts_weights_of_every_length_and_sign(void **state)
{
    uint64_t seed = 1;
    for (int round = 0; round < 4 * 53; round++) {
        const int64_t most = HEAVIEST >> round / 4;
        const size_t rows = 1 + random_below(&seed, 10), cols = rows + random_below(&seed, 7);
        const size_t hi = random_below(&seed, 2) ? rows : random_below(&seed, rows + 1);
        const struct board board =
            random_board(rows, cols, 0.7, round % 2 ? -most : 1, most, &seed);
        assert_true(check_board(&method_glynn, board, random_below(&seed, hi + 1), hi));
    }
}

/* Equal weights on a full board reach the bounds from which the arithmetic is chosen. */
static void glynn_is_exact_at_the_limits_of_groups_single_columns_and_folding(void **state)
{
    uint64_t seed = 2;
    size_t grouped = 0, single = 0, folded = 0;
    for (int bits = 4; bits <= 53; bits++)
        for (int64_t step = -1; step <= 1; step++) {
            const int64_t weight = (((int64_t)1 << bits) / 10 + step) * (bits % 2 ? -1 : 1);
            const struct board board = random_board(10, 13, 1, weight ?: 1, weight ?: 1, &seed);
            const struct grouping grouping = grouping_of(&board);
            ++*(grouping.folds ? &folded : grouping.singles < GROUP ? &grouped : &single);
            assert_true(check_board(&method_glynn, board, 0, 10));
        }
    assert_true(grouped && single && folded);
    assert_true(
        check_board(&method_glynn, random_board(10, 10, 1, HEAVIEST, HEAVIEST, &seed), 0, 10));
}

static void ryser_counts_weights_of_every_length_and_sign(void **state)
{
    uint64_t seed = 3;
    for (int round = 0; round < 2 * 53; round++) {
        const int64_t most = HEAVIEST >> round / 2;
        const size_t rows = 9 + random_below(&seed, 2), cols = 10 + random_below(&seed, 3);
        const struct board board =
            random_board(rows, cols, 0.7, round % 2 ? -most : 1, most, &seed);
        assert_true(check_board(&method_ryser, board, rows - random_below(&seed, 3), rows));
    }
}

static const struct part WHOLE = {0, 1};

/* Enough for any square of this side, and for the factor of the heavy sum. */
static struct moduli ample_moduli(size_t side)
{
    return moduli_new(60 * (double)side, HEAVY_BITS, 1);
}

/* Turns a result of the heavy sum into the number itself. */
static void finish_heavy(mpz_t number, size_t side, const struct moduli *moduli)
{
    share_center(number, moduli->product);
    assert_true(mpz_divisible_2exp_p(number, side - 1));
    mpz_tdiv_q_2exp(number, number, side - 1);
}

static mpz_t *minors_of(const struct square *square, bool is_heavy)
{
    const size_t side = square->side;
    mpz_t *minors = poly_new(side * side);
    struct moduli moduli = ample_moduli(side);
    if (is_heavy)
        heavy_minors(minors, square, &moduli, (struct effort){.threads = 2});
    else
        sieve_minors(minors, square, (struct effort){.threads = 2});
    for (size_t cell = 0; is_heavy && cell < side * side; cell++)
        finish_heavy(minors[cell], side, &moduli);
    moduli_free(&moduli);
    return minors;
}

static void assert_permanent(const struct square *square, bool is_heavy, const mpz_t expected)
{
    struct moduli moduli = ample_moduli(square->side);
    mpz_t found;
    mpz_init(found);
    for (int portable = square->side < 20; portable >= 0; portable--) {
        cpu_force_portable(portable);
        if (is_heavy) {
            heavy_permanent(found, square, &moduli, WHOLE, (struct effort){.threads = 2});
            finish_heavy(found, square->side, &moduli);
        } else {
            sieve_permanent(found, square, WHOLE, (struct effort){.threads = 2});
        }
        assert_int_equal(mpz_cmp(found, expected), 0);
    }
    mpz_clear(found);
    moduli_free(&moduli);
}

static void the_sieve_takes_factors_that_fill_a_byte(void **state)
{
    uint64_t seed = 4;
    for (int round = 0; round < 40; round++) {
        const int64_t most = round < 2 ? SIEVE_MAX_ROW : 1 + (int64_t)random_below(&seed, 23);
        const int64_t least = round < 2 ? (round ? -most : most) : round % 2 ? -most : 1;
        struct board board =
            random_board(11, 11, round < 2 ? 0 : 0.9, least, round < 2 ? least : most, &seed);
        struct square square = {.side = 11};
        for (size_t row = 0; row < 11; row++)
            for (struct row_walk at = board_walk(&board, row); board_next(&at);)
                square.at[row][at.col] = board_weight(&board, at.cell);
        mpz_t *expected = count_by_subsets(&board, NO_CELL);
        assert_permanent(&square, false, expected[11]);
        poly_free(expected, 12);
        board_free(&board);
    }
}

/* Full blocks along the diagonal, whose rows have one weight each and so reach every bound. A
 * block's permanent is its side's factorial times their product. */
static void fill_blocks(struct square *square, size_t block, int64_t weight, mpz_t permanent)
{
    mpz_set_ui(permanent, 1);
    for (size_t row = 0; row < square->side; row++) {
        for (size_t col = 0; col < square->side; col++)
            square->at[row][col] = row / block != col / block ? 0 : row % 3 ? weight : -weight;
        mpz_mul_si(permanent, permanent, square->at[row][row] * (long)(row % block + 1));
    }
}

/* With rows as in fill_blocks(), a row's cells have equal parts in the permanent. */
static void assert_minors(const struct square *square, size_t block, bool is_heavy,
                          const mpz_t permanent)
{
    const size_t side = square->side;
    mpz_t *minors = minors_of(square, is_heavy);
    for (size_t cell = 0; cell < side * side; cell++) {
        const int64_t entry = square->at[cell / side][cell % side];
        mpz_mul_si(minors[cell], minors[cell], entry * (long)block);
        assert_true(!entry || !mpz_cmp(minors[cell], permanent));
    }
    poly_free(minors, side * side);
}

static void check_heavy(const struct square *square, const mpz_t expected)
{
    assert_permanent(square, true, expected);
    assert_minors(square, square->side, true, expected);
}

static void a_heavy_permanent_is_exact_where_words_are_full(void **state)
{
    mpz_t expected;
    mpz_init(expected);
    struct square square = {.side = 13};
    for (int rows = 1; rows <= 13; rows++)
        for (int fill = 9985; fill < 10020; fill += 10) {
            fill_blocks(&square, 13, (int64_t)(pow(0x1p50 * fill / 1e4, 1.0 / rows) / 13),
                        expected);
            check_heavy(&square, expected);
        }
    square.side = 14;
    fill_blocks(&square, 14, HEAVIEST, expected);
    check_heavy(&square, expected);
    mpz_clear(expected);
}

static void the_sieve_is_exact_in_any_number_of_words(void **state)
{
    const struct {
        size_t side, block, words;
        int weight;
    } cases[] = {{16, 16, 2, 1},
                 {16, 16, 2, 15},
                 {17, 17, 3, 14},
                 {17, 1, 3, SIEVE_MAX_ROW},
                 {25, 5, 4, 42}};
    mpz_t expected;
    mpz_init(expected);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct square square = {.side = cases[i].side};
        fill_blocks(&square, cases[i].block, cases[i].weight, expected);
        struct sieve *sieve = sieve_new(&square);
        assert_int_equal(sieve->words, cases[i].words);
        sieve_free(sieve);
        assert_permanent(&square, false, expected);
        assert_minors(&square, cases[i].block, false, expected);
    }
    mpz_clear(expected);
}

/* Each entry is 0 with probability `empty`, and else from 1 to `most` in size. */
static void fill_randomly(struct square *square, double empty, int64_t most, uint64_t *seed)
{
    for (size_t row = 0; row < square->side; row++)
        for (size_t col = 0; col < square->side; col++) {
            const int64_t size = 1 + (int64_t)random_below(seed, (size_t)most);
            square->at[row][col] = random_unit(seed) < empty ? 0
                                   : random_below(seed, 4)   ? size
                                                             : -size;
        }
}

/* The sparser squares have constant rows. */
static void both_sums_give_the_same_minors_with_both_kernels(void **state)
{
    enum { SIDE = 17 };
    uint64_t seed = 9;
    struct square square = {.side = SIDE};
    for (int round = 0; round < 4; round++) {
        fill_randomly(&square, 0.75 - 0.25 * round, 1 + 4 * round, &seed);
        cpu_force_portable(round % 2);
        mpz_t *expected = minors_of(&square, true);
        for (int portable = 1; portable >= 0; portable--) {
            cpu_force_portable(portable);
            mpz_t *found = minors_of(&square, false);
            for (size_t cell = 0; cell < SIDE * SIDE; cell++)
                assert_true(!square.at[cell / SIDE][cell % SIDE] ||
                            !mpz_cmp(found[cell], expected[cell]));
            poly_free(found, SIDE * SIDE);
        }
        poly_free(expected, SIDE * SIDE);
    }
}

/* Adds the product of the rows' factors, with the sign of `parity`. A row's factor is its offset
 * plus `weight` times its entries in the set. */
static void add_term(mpz_t sum, const struct square *square, const int64_t *offsets, uint64_t set,
                     int64_t weight, size_t parity)
{
    mpz_t product;
    mpz_init_set_si(product, parity % 2 ? -1 : 1);
    for (size_t row = 0; row < square->side && mpz_sgn(product); row++) {
        int64_t factor = offsets[row];
        for (uint64_t rest = set; rest; rest &= rest - 1)
            factor += weight * square->at[row][bits_lowest(rest)];
        mpz_mul_si(product, product, factor);
    }
    mpz_add(sum, sum, product);
    mpz_clear(product);
}

/* No test can finish such a sum, so one batch of it is set against its terms. */
static void the_sieve_is_exact_in_a_tiny_part_of_a_vast_sum(void **state)
{
    const struct {
        size_t side, words;
        int64_t most;
    } cases[] = {{37, 3, 1}, {50, 4, 1}, {62, 5, 1}, {SQUARE_MAX_SIDE, 8, 7}};
    uint64_t seed = 10;
    mpz_t found, expected;
    mpz_inits(found, expected, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct square square = {.side = cases[i].side};
        fill_randomly(&square, 0.5, cases[i].most, &seed);
        struct sieve *sieve = sieve_new(&square);
        assert_int_equal(sieve->words, cases[i].words);
        struct part part = {0, sieve->batches};
        cpu_force_portable(i == 1);
        do {
            part.index = random_below(&seed, part.count);
            sieve_permanent(found, &square, part, (struct effort){.threads = 1});
        } while (!mpz_sgn(found));
        mpz_set_ui(expected, 0);
        for (uint64_t low = 0; low < BATCH_SETS; low++) {
            const uint64_t set = scramble(part.index, part.count) << SIEVE_BATCH_COLS | low;
            add_term(expected, &sieve->arranged.square, sieve->arranged.offsets, set, 1,
                     square.side - bits_count(set));
        }
        assert_int_equal(mpz_cmp(found, expected), 0);
        sieve_free(sieve);
    }
    mpz_clears(found, expected, NULL);
}

static void the_heavy_sum_is_exact_in_a_tiny_part_of_a_vast_sum(void **state)
{
    uint64_t seed = 11;
    struct square square = {.side = SQUARE_MAX_SIDE};
    struct moduli moduli = ample_moduli(square.side);
    mpz_t found, expected;
    mpz_inits(found, expected, NULL);
    for (int round = 7; round >= 0; round--) {
        fill_randomly(&square, 0.1, HEAVIEST >> 7 * round, &seed);
        int64_t sums[SQUARE_MAX_SIDE] = {0};
        for (size_t cell = 0; cell < square.side * square.side; cell++)
            sums[cell / square.side] += square.at[cell / square.side][cell % square.side];
        const size_t units = (size_t)1 << (square.side - 1 - HEAVY_UNIT_COLS);
        const struct part part = {random_below(&seed, units), units};
        cpu_force_portable(round % 2);
        heavy_permanent(found, &square, &moduli, part, (struct effort){.threads = 1});
        mpz_set_ui(expected, 0);
        for (uint64_t low = 0; low < 1 << HEAVY_UNIT_COLS; low++) {
            const uint64_t minus = (part.index ^ part.index / 2) << HEAVY_UNIT_COLS | low;
            add_term(expected, &square, sums, minus, -2, bits_count(minus));
        }
        assert_true(mpz_congruent_p(found, expected, moduli.product));
    }
    mpz_clears(found, expected, NULL);
    moduli_free(&moduli);
}

/* These high rows have about 2^59 sets. Two parts take those of one that is twice as large. */
static void parts_of_very_many_choices_start_at_once_and_fit_together(void **state)
{
    enum { MOST_MINUS = 20 };
    uint64_t seed = 12, sums[2] = {0};
    struct board board = random_board(80, 80, 0, 1, 1, &seed);
    const size_t count = (size_t)1 << 48, index = random_below(&seed, count);
    const struct part parts[] = {
        {index, count}, {2 * index, 2 * count}, {2 * index + 1, 2 * count}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        struct choices choices = choices_new(&board, MOST_MINUS, 0, parts[i], (struct effort){1});
        for (struct high_set set = choices_walk(&choices, 0); choices_next(&choices, &set);) {
            uint64_t hash = 0;
            for (size_t j = 0; j < set.count; j++) {
                assert_in_range(set.rows[j], j ? set.rows[j - 1] + 1 : LOW_ROWS, board.rows - 1);
                hash = plan_hash(hash, set.rows[j]);
            }
            sums[i > 0] += hash;
        }
        choices_free(&choices);
    }
    assert_true(sums[0] && sums[0] == sums[1]);
    board_free(&board);
}

/* Each part runs on its own number of threads and with its own kernel. Takes the board over. */
static void check_parts(const struct method *method, struct board board, size_t lo, size_t count)
{
    const size_t hi = board.rows;
    struct plan plan = plan_for(method, &board, lo, hi, ASK_COUNT, NULL);
    mpz_t *whole = poly_new(hi + 1), *sums = poly_new(hi + 1), modulus;
    method->count(&plan, whole);
    mpz_init(modulus);
    uint64_t fingerprint = 0;
    for (size_t index = 0; index < count; index++) {
        struct share share = {poly_new(hi + 1)};
        mpz_init(share.modulus);
        plan.effort.threads = 1 + (unsigned)index % 3;
        cpu_force_portable(index % 2);
        method->count_part(&plan, (struct part){index, count}, &share);
        assert_true(!index ||
                    (share.fingerprint == fingerprint && !mpz_cmp(share.modulus, modulus)));
        fingerprint = share.fingerprint;
        mpz_swap(modulus, share.modulus);
        for (size_t k = lo; k <= hi; k++)
            mpz_add(sums[k], sums[k], share.counts[k]);
        poly_free(share.counts, hi + 1);
        mpz_clear(share.modulus);
    }
    for (size_t k = lo; k <= hi; k++) {
        share_center(sums[k], modulus);
        assert_int_equal(mpz_cmp(sums[k], whole[k]), 0);
    }
    cpu_force_portable(false);
    poly_free(whole, hi + 1);
    poly_free(sums, hi + 1);
    mpz_clear(modulus);
    board_free(&board);
}

static void any_number_of_parts_add_up_to_the_count(void **state)
{
    const size_t counts[] = {2, 7, 37};
    uint64_t seed = 13;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const int64_t most = HEAVIEST >> 20 * i;
        check_parts(&method_ryser, random_board(17, 18, 0.5, 1, 1, &seed), 16, counts[i]);
        check_parts(&method_ryser, random_board(10, 11, 0.8, -most, most, &seed), 8, counts[i]);
        check_parts(&method_partitions, random_board(9 + i, 40, 0.5, 1, 1, &seed), 4 * i,
                    counts[i]);
        check_parts(&method_glynn, random_board(13, 15, 0.5, 1, 1, &seed), 0, counts[i]);
        check_parts(&method_glynn, random_board(11, 12, 0.8, -most, most, &seed), 5, counts[i]);
    }
}

static double *marginals_by(const struct method *method, const struct board *board, size_t lo,
                            size_t hi, const double *mix)
{
    struct progress progress = {0};
    const struct plan plan = plan_for(method, board, lo, hi, ASK_MARGINALS, &progress);
    assert_non_null(plan.method);
    double *marginals = alloc_zeroed(board->cells, sizeof *marginals);
    method->marginals(&plan, mix, marginals);
    assert_finished(&progress);
    return marginals;
}

/* Some cells' marginals, against the fraction of the count that goes when the cell does. */
static void check_marginals_of(const struct method *method, struct board board, size_t lo,
                               size_t hi, uint64_t *seed)
{
    double mix[16] = {0};
    for (size_t k = lo; k <= hi; k++)
        mix[k] = 1 / (double)(hi - lo + 1);
    cpu_force_portable(random_below(seed, 2));
    double *marginals = marginals_by(method, &board, lo, hi, mix);
    cpu_force_portable(false);
    mpz_t *all = count_by_subsets(&board, NO_CELL);
    for (size_t cell = board.cells; cell--; cell -= random_below(seed, cell + 1)) {
        mpz_t *lost = count_by_subsets(&board, cell);
        double expected = 0;
        for (size_t k = lo; k <= hi; k++) {
            mpz_sub(lost[k], all[k], lost[k]);
            expected += mix[k] * mpz_get_d(lost[k]) / mpz_get_d(all[k]);
        }
        assert_true(fabs(marginals[cell] - expected) <= 1e-14 * expected);
        poly_free(lost, board.rows + 1);
    }
    poly_free(all, board.rows + 1);
    free(marginals);
    board_free(&board);
}

static void glynn_gives_marginals_for_any_rooks_and_weights(void **state)
{
    uint64_t seed = 5;
    for (int round = 0; round < 100; round++) {
        const size_t rows = 1 + random_below(&seed, 11), cols = rows + random_below(&seed, 7);
        const size_t hi = round % 3 ? 1 + random_below(&seed, rows) : rows;
        const int64_t most = round % 2 ? 1 : HEAVIEST >> random_below(&seed, 53);
        const struct board board = random_board(rows, cols, random_unit(&seed), 1, most, &seed);
        check_marginals_of(&method_glynn, board, round % 5 ? hi : 0, hi, &seed);
    }
}

static void ryser_gives_marginals_near_a_full_placement(void **state)
{
    uint64_t seed = 6;
    for (int round = 0; round < 27; round++) {
        const size_t cols = 10 + random_below(&seed, 5);
        const struct board board = random_board(10, cols, 0.5, 1, HEAVIEST >> 2 * round, &seed);
        check_marginals_of(&method_ryser, board, 10 - random_below(&seed, 4), 10, &seed);
    }
}

/* Past ten rows, the sets have both low and high ones. */
static void partitions_count_and_give_marginals_on_either_side_of_ten_rows(void **state)
{
    uint64_t seed = 14;
    for (size_t rows = 9; rows <= 12; rows++) {
        const size_t k = rows % 2 ? rows : rows - 3;
        assert_true(
            check_board(&method_partitions, random_board(rows, 16, 0.6, 1, 1, &seed), 0, k));
        check_marginals_of(&method_partitions, random_board(rows, 14, 0.6, 1, 1, &seed), k, k,
                           &seed);
    }
}

static void the_two_methods_agree_on_boards_too_large_for_the_table(void **state)
{
    uint64_t seed = 7;
    for (int64_t most = 1; most <= 12; most += 11) {
        struct board board = random_board(17, 18, most == 1 ? 0.3 : 0.8, 1, most, &seed);
        const double mix[18] = {[17] = 1};
        double *by_ryser = marginals_by(&method_ryser, &board, 17, 17, mix);
        double *by_glynn = marginals_by(&method_glynn, &board, 17, 17, mix);
        for (size_t cell = 0; cell < board.cells; cell++)
            assert_true(fabs(by_ryser[cell] / by_glynn[cell] - 1) < 1e-14);
        mpz_t *counts = poly_new(18);
        const struct plan plan = plan_for(&method_glynn, &board, 15, 17, ASK_COUNT, NULL);
        method_glynn.count(&plan, counts);
        assert_true(check_counts_of(&method_ryser, &board, 15, 17, counts));
        poly_free(counts, 18);
        free(by_ryser);
        free(by_glynn);
        board_free(&board);
    }
}

static void each_further_row_about_doubles_the_estimate_past_128_bits(void **state)
{
    uint64_t seed = 8;
    double before = 0;
    for (size_t side = 30; side <= 50; side++) {
        struct board board = random_board(side, side, 0.85, 1, 1, &seed);
        const struct plan plan = plan_for(&method_ryser, &board, side, side, ASK_COUNT, NULL);
        assert_non_null(plan.method);
        assert_true(side == 30 || (plan.seconds > 1.6 * before && plan.seconds < 4 * before));
        before = plan.seconds;
        board_free(&board);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glynn_counts_weights_of_every_length_and_sign),
        cmocka_unit_test(glynn_is_exact_at_the_limits_of_groups_single_columns_and_folding),
        cmocka_unit_test(ryser_counts_weights_of_every_length_and_sign),
        cmocka_unit_test(the_sieve_takes_factors_that_fill_a_byte),
        cmocka_unit_test(a_heavy_permanent_is_exact_where_words_are_full),
        cmocka_unit_test(the_sieve_is_exact_in_any_number_of_words),
        cmocka_unit_test(both_sums_give_the_same_minors_with_both_kernels),
        cmocka_unit_test(the_sieve_is_exact_in_a_tiny_part_of_a_vast_sum),
        cmocka_unit_test(the_heavy_sum_is_exact_in_a_tiny_part_of_a_vast_sum),
        cmocka_unit_test(parts_of_very_many_choices_start_at_once_and_fit_together),
        cmocka_unit_test(any_number_of_parts_add_up_to_the_count),
        cmocka_unit_test(glynn_gives_marginals_for_any_rooks_and_weights),
        cmocka_unit_test(ryser_gives_marginals_near_a_full_placement),
        cmocka_unit_test(partitions_count_and_give_marginals_on_either_side_of_ten_rows),
        cmocka_unit_test(the_two_methods_agree_on_boards_too_large_for_the_table),
        cmocka_unit_test(each_further_row_about_doubles_the_estimate_past_128_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

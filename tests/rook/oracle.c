#include "oracle.h"

#include <string.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/poly.h"
#include "base/random.h"
#include "counting.h"
#include "rook/matching.h"
#include "rook/run.h"
#include "support/unit.h"

/* Placements are sorted into classes by a hash, to compare frequencies however many there are. */
enum { CLASSES = 64, SAMPLES_PER_K = 2000 };

#define TOLERANCE 0.02

/* The weights of all placements, by their number of rooks. */
struct enumeration {
    const struct board *board;
    size_t hi;
    bool *taken;
    size_t *cells; /* of the placement at hand */
    mpz_t *products, *totals;
    long double *by_cell, *by_class;
};

struct matrix oracle_weighted(struct grid grid, int64_t least, int64_t most, uint64_t *seed)
{
    struct matrix matrix = {.rows = grid.rows, .cols = grid.cols};
    matrix.entries = alloc_array(grid_area(&grid), sizeof *matrix.entries);
    for (uint32_t i = 0, cols = (uint32_t)grid.cols; i < grid_area(&grid); i++) {
        int64_t weight = 0;
        while (grid.cells[i] && !weight)
            weight = least + (int64_t)random_below(seed, (size_t)(most - least + 1));
        if (weight)
            matrix.entries[matrix.count++] = (struct entry){i / cols, i % cols, weight};
        matrix.weighted |= weight && weight != 1;
    }
    grid_free(&grid);
    return matrix;
}

struct plan oracle_plan(const struct method *method, const struct matrix *matrix,
                        enum rook_goal goal, size_t lo, size_t hi, size_t samples)
{
    struct board tidy = board_from_matrix(matrix);
    const struct question question = {
        board_copy(&tidy), lo,        matching_size(&tidy, hi), goal,
        samples,           TOLERANCE, .with_marginals = true,   .seed = 1};
    board_free(&tidy);
    if (!method)
        return plan_choose(question, ample_terms());
    struct plan plan = plan_new(question, ample_terms(), method);
    if (!question.hi || lo > question.hi || !plan_may_ask(method, &question) ||
        !method->price(&plan) || !isfinite(plan.seconds))
        plan.method = NULL;
    return plan;
}

void oracle_plan_free(struct plan *plan)
{
    plan_free(plan);
    board_free(&plan->question.board);
}

static size_t class_of(const size_t *cells, size_t k)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < k; i++)
        hash += random_next(&(uint64_t){cells[i]});
    return k * CLASSES + random_below(&hash, CLASSES);
}

static void enumerate(const struct enumeration *all, size_t row, size_t k)
{
    const struct board *board = all->board;
    const double weight = mpz_get_d(all->products[k]);
    mpz_add(all->totals[k], all->totals[k], all->products[k]);
    all->by_class[class_of(all->cells, k)] += weight;
    for (size_t i = 0; i < k; i++)
        all->by_cell[k * board->cells + all->cells[i]] += weight;
    for (; row < board->rows && k < all->hi; row++) {
        for (struct row_walk at = board_walk(board, row); board_next(&at);) {
            if (all->taken[at.col])
                continue;
            all->taken[at.col] = true;
            all->cells[k] = at.cell;
            mpz_mul_si(all->products[k + 1], all->products[k], board_weight(board, at.cell));
            enumerate(all, row + 1, k + 1);
            all->taken[at.col] = false;
        }
    }
}

static double share_of(const struct enumeration *all, size_t k, size_t cell)
{
    return (double)(all->by_cell[k * all->board->cells + cell] / mpz_get_d(all->totals[k]));
}

static void check_counts(const struct plan *plan, const struct enumeration *all)
{
    assert_counts(count_forced(plan), &(struct rook_numbers){0, all->hi, all->totals});
}

static void assert_marginals(const struct enumeration *all, const double *mix,
                             const double *marginals, double within)
{
    for (size_t cell = 0; cell < all->board->cells; cell++) {
        double expected = 0;
        for (size_t k = 0; k <= all->hi; k++)
            expected += mix[k] * share_of(all, k, cell);
        if (!(fabs(marginals[cell] - expected) <= within))
            fail_msg("cell %zu has %.15g, not %.15g", cell, marginals[cell], expected);
    }
}

static void check_marginals(const struct plan *plan, const struct enumeration *all)
{
    const size_t lo = plan->question.lo, range = all->hi - lo + 1;
    double *mix = alloc_zeroed(all->hi + 1, sizeof *mix);
    double *marginals = alloc_zeroed(all->board->cells, sizeof *marginals);
    for (size_t i = 1; i <= range; i++)
        mix[lo + i - 1] = (double)(2 * i) / (double)(range * (range + 1));
    if (plan->question.goal == ASK_MARGINALS) {
        run_marginals(plan, mix, all->board, marginals);
        assert_marginals(all, mix, marginals, 1e-12);
    } else {
        const struct estimate estimate = run_estimate(plan, all->board, marginals);
        assert_true(estimate.error <= TOLERANCE);
        assert_true(fabs(expm1(log_of(all->totals[lo]) - estimate.log_value)) <=
                    2 * estimate.error + 1e-12);
        assert_marginals(all, mix, marginals, TOLERANCE);
    }
    free(mix);
    free(marginals);
}

/* Draw i has lo + i % range rooks, at i * hi in the result. */
static struct cell *draw_on(struct plan *plan, unsigned threads)
{
    const size_t lo = plan->question.lo, hi = plan->question.hi, count = plan->question.samples;
    struct cell *cells = alloc_zeroed(count * hi, sizeof *cells);
    struct draw *draws = alloc_array(count, sizeof *draws);
    uint64_t seed = plan->question.board.cells;
    for (size_t i = 0; i < count; i++)
        draws[i] = (struct draw){lo + i % (hi - lo + 1), random_next(&seed), cells + i * hi};
    run_prepare(plan, threads, NULL, 1);
    run_draws(plan, draws, count);
    free(draws);
    return cells;
}

/* Asserts that the rooks are a placement, and leaves the numbers of their cells in `all`. */
static void read_placement(const struct enumeration *all, const struct cell *rooks, size_t k)
{
    for (size_t i = 0; i < k; i++) {
        assert_true(rooks[i].row < all->board->rows && rooks[i].col < all->board->cols);
        all->cells[i] = board_find(all->board, rooks[i].row, rooks[i].col);
        assert_true(all->cells[i] != NO_CELL);
        for (size_t j = 0; j < i; j++)
            assert_true(rooks[j].row != rooks[i].row && rooks[j].col != rooks[i].col);
    }
}

static void check_frequencies(const struct enumeration *all, size_t k, const struct cell *rooks,
                              size_t stride, size_t count)
{
    double *seen = alloc_zeroed(CLASSES + all->board->cells, sizeof *seen), chi_square = 0;
    for (size_t i = 0; i < count; i++) {
        read_placement(all, rooks + i * stride, k);
        seen[class_of(all->cells, k) % CLASSES]++;
        for (size_t j = 0; j < k; j++)
            seen[CLASSES + all->cells[j]]++;
    }
    for (size_t i = 0; i < CLASSES + all->board->cells; i++) {
        const double p = i < CLASSES
                             ? (double)all->by_class[k * CLASSES + i] / mpz_get_d(all->totals[k])
                             : share_of(all, k, i - CLASSES);
        const double mean = p * (double)count, off = fabs(seen[i] - mean);
        if (off > 6 * sqrt(mean * fabs(1 - p)) + 4)
            fail_msg("with %zu rooks, tally %zu is %.0f, not about %.1f", k, i, seen[i], mean);
        chi_square += i < CLASSES && mean > 5 ? off * off / mean : 0;
    }
    assert_true(chi_square < 2.3 * CLASSES); /* passed by chance once in 10^8 times */
    free(seen);
}

static void check_draws(struct plan *plan, const struct enumeration *all)
{
    const size_t lo = plan->question.lo, range = all->hi - lo + 1, count = plan->question.samples;
    struct cell *rooks = draw_on(plan, 1), *again = draw_on(plan, 3);
    assert_true(!memcmp(rooks, again, count * all->hi * sizeof *rooks));
    for (size_t i = 0; i < range; i++)
        check_frequencies(all, lo + i, rooks + i * all->hi, range * all->hi, count / range);
    free(rooks);
    free(again);
}

static void check_plan(struct plan *plan)
{
    const struct board *board = &plan->question.board;
    const size_t size = plan->question.hi + 1;
    const struct enumeration all = {
        .board = board,
        .hi = plan->question.hi,
        .taken = alloc_zeroed(board->cols, sizeof(bool)),
        .cells = alloc_zeroed(size, sizeof(size_t)),
        .products = poly_new(size),
        .totals = poly_new(size),
        .by_cell = alloc_zeroed(size * board->cells, sizeof(long double)),
        .by_class = alloc_zeroed(size * CLASSES, sizeof(long double)),
    };
    mpz_set_ui(all.products[0], 1);
    enumerate(&all, 0, 0);
    if (plan->question.goal == ASK_COUNT)
        check_counts(plan, &all);
    else if (plan->question.goal == ASK_DRAWS)
        check_draws(plan, &all);
    else
        check_marginals(plan, &all);
    free(all.taken);
    free(all.cells);
    poly_free(all.products, size);
    poly_free(all.totals, size);
    free(all.by_cell);
    free(all.by_class);
}

bool oracle_check(const struct method *method, const struct matrix *matrix, enum rook_goal goal,
                  size_t lo, size_t hi)
{
    struct plan plan = oracle_plan(method, matrix, goal, lo, hi, SAMPLES_PER_K * (hi - lo + 1));
    const bool applies = plan.method;
    if (applies)
        check_plan(&plan);
    oracle_plan_free(&plan);
    return applies;
}

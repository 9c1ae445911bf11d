/* Exact draws by rejection, and the particles that they are made of. */
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/random.h"
#include "boards.h"
#include "counting.h"
#include "oracle.h"
#include "rook/matching.h"
#include "rook/sampling/resample.h"
#include "support/unit.h"

/* By turns without weights, with small ones, and with weights of any length. */
static struct matrix random_matrix(size_t rows, size_t cols, int round, uint64_t *seed)
{
    struct grid grid = round % 2 ? board_random(rows, cols, 0.3 + 0.7 * random_unit(seed), seed)
                                 : board_mixed(rows, cols, seed);
    struct matrix matrix = oracle_weighted(grid, 1, round % 3 ? 9 : 1, seed);
    for (size_t i = 0; round % 3 == 2 && i < matrix.count; i++)
        matrix.entries[i].weight <<= random_below(seed, 50);
    return matrix;
}

static void draws_have_the_distribution_of_the_enumeration(void **state)
{
    uint64_t seed = 1;
    size_t checked = 0;
    for (int round = 0; round < 60; round++) {
        const size_t rows = 1 + random_below(&seed, 6), cols = 1 + random_below(&seed, 7);
        struct matrix matrix = random_matrix(rows, cols, round, &seed);
        for (size_t k = 1; k <= rows; k++)
            checked += oracle_check(&method_rejection, &matrix, ASK_DRAWS, k, k);
        matrix_free(&matrix);
    }
    assert_true(checked > 120);
}

static void no_particle_passes_the_bound_however_poor_the_tuning(void **state)
{
    uint64_t seed = 2;
    double nearest = -INFINITY;
    for (int round = 0; round < 300; round++) {
        const size_t rows = 1 + random_below(&seed, 30), cols = 1 + random_below(&seed, 30);
        struct matrix matrix = random_matrix(rows, cols, round, &seed);
        struct board board = board_from_matrix(&matrix);
        const size_t k = matching_size(&board, 1 + random_below(&seed, 2 * rows));
        if (k) {
            struct proposal proposal =
                proposal_new(&board, k, PROPOSAL_BOUND, NO_START, round % 4 ? 1e-3 : 0);
            struct particles particles = particles_new(&(struct sampler){&proposal, .size = 64});
            const double log_unit =
                resample_run(&particles, NULL, seed) + log(64) - proposal.log_factor;
            for (size_t i = 0; i < 64; i++)
                nearest = fmax(nearest, log_unit + log(particles.weight[i]) - proposal.log_bound);
            particles_free(&particles);
            proposal_free(&proposal);
        }
        board_free(&board);
        matrix_free(&matrix);
    }
    assert_true(-1e-3 < nearest && nearest <= 0);
}

static struct rook_answer draws_of(struct grid grid, size_t k, unsigned threads)
{
    const struct context context = {{512 * MEGABYTE, 10, threads}, .seed = 3};
    const struct rook_request request = {ROOKS_GIVEN, k, .samples = 20};
    struct rook_answer answer = rook_solve(MATRIX(grid), &request, &context);
    grid_free(&grid);
    return answer;
}

static void draws_reach_boards_that_no_count_does(void **state)
{
    static const struct {
        size_t rows, cols, k;
        double share;
    } cases[] = {
        {200, 200, 200, 0.5}, {100, 100, 50, 0.5}, {60, 200, 60, 0.3}, {400, 400, 400, 0.99}};
    uint64_t seed = 3;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rook_answer answer = draws_of(
            board_random(cases[i].rows, cases[i].cols, cases[i].share, &seed), cases[i].k, 2);
        assert_int_equal(answer.outcome, ROOK_ANSWERED);
        assert_string_equal(answer.method, "rejection");
        assert_int_equal(answer.samples.count, 20);
        rook_answer_free(&answer);
    }
}

static void draws_depend_on_neither_threads_nor_processor(void **state)
{
    struct rook_answer one = draws_of(board_random(90, 100, 0.3, &(uint64_t){4}), 80, 1);
    cpu_force_portable(true);
    struct rook_answer other = draws_of(board_random(90, 100, 0.3, &(uint64_t){4}), 80, 5);
    cpu_force_portable(false);
    assert_memory_equal(one.samples.cells, other.samples.cells, 20 * 80 * sizeof(struct cell));
    rook_answer_free(&one);
    rook_answer_free(&other);
}

static void draws_out_of_reach_are_declined(void **state)
{
    struct rook_answer answer = draws_of(board_random(300, 300, 0.03, &(uint64_t){5}), 298, 2);
    assert_int_equal(answer.outcome, ROOK_TOO_SLOW);
    rook_answer_free(&answer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(draws_have_the_distribution_of_the_enumeration),
        cmocka_unit_test(no_particle_passes_the_bound_however_poor_the_tuning),
        cmocka_unit_test(draws_reach_boards_that_no_count_does),
        cmocka_unit_test(draws_depend_on_neither_threads_nor_processor),
        cmocka_unit_test(draws_out_of_reach_are_declined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

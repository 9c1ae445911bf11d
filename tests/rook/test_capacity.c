/* Placements under capacities, against the enumeration of all sets of cells. */
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/random.h"
#include "boards.h"
#include "counting.h"
#include "rook/capacity/capacity.h"
#include "rook/list.h"
#include "support/unit.h"

enum { MOST_SQUARES = 12, SETS = 1 << MOST_SQUARES, ANY = -1 };

/* A set of squares is a number, with a bit for each in reading order. */
struct trial {
    struct grid grid;
    uint32_t capacity[MOST_SQUARES + 1];
    bool is_placement[SETS];
    size_t count, most;
};

static void make_trial(struct trial *trial, uint32_t least, uint64_t *seed)
{
    const size_t rows = 1 + random_below(seed, 6),
                 cols = 1 + random_below(seed, MOST_SQUARES / rows);
    trial->grid = board_random(rows, cols, 0.6 + 0.4 * random_unit(seed), seed);
    const size_t tops[] = {1 + random_below(seed, 3), 2 + random_below(seed, 3)};
    for (size_t line = 0; line < rows + cols; line++)
        trial->capacity[line] =
            (uint32_t)max_size(least, random_below(seed, tops[line >= rows] + 1));
}

static void enumerate(struct trial *trial, int k)
{
    const size_t rows = trial->grid.rows, cols = trial->grid.cols;
    memset(trial->is_placement, 0, sizeof trial->is_placement);
    trial->count = trial->most = 0;
    for (size_t set = 0; set < (size_t)1 << rows * cols; set++) {
        uint32_t load[MOST_SQUARES + 1] = {0};
        bool fits = true;
        for (size_t rest = set; rest && fits; rest &= rest - 1) {
            const size_t row = bits_lowest(rest) / cols, col = bits_lowest(rest) % cols;
            fits = grid_row(&trial->grid, row)[col] && load[row]++ < trial->capacity[row] &&
                   load[rows + col]++ < trial->capacity[rows + col];
        }
        trial->most = max_size(trial->most, fits * bits_count(set));
        trial->count += trial->is_placement[set] =
            fits && (k == ANY || bits_count(set) == (size_t)k);
    }
}

/* Asserts that they are placements, in reading order, and counts how often each comes. */
static void tally(const struct trial *trial, struct placements all, size_t k, size_t *seen)
{
    memset(seen, 0, SETS * sizeof *seen);
    for (size_t i = 0; i < all.count; i++) {
        size_t set = 0;
        for (const struct cell *at = all.cells + i * k;
             at < all.cells + (i + 1) * k && at->row != NO_ROW; at++) {
            const size_t bit = (size_t)1 << (at->row * trial->grid.cols + at->col);
            assert_true(bit > set);
            set |= bit;
        }
        assert_true(trial->is_placement[set]);
        seen[set]++;
    }
}

static void assert_uniform(const struct trial *trial, struct placements draws, size_t k)
{
    static size_t seen[SETS];
    tally(trial, draws, k, seen);
    const double count = (double)trial->count, mean = (double)draws.count / count;
    double chi_squared = 0;
    for (size_t set = 0; set < SETS; set++)
        chi_squared += trial->is_placement[set] * pow((double)seen[set] - mean, 2) / mean;
    assert_true(chi_squared < count + 5 * sqrt(2 * count) + 8);
}

static void assert_probabilities(const struct trial *trial, const double *probabilities)
{
    for (size_t square = 0; square < trial->grid.rows * trial->grid.cols; square++) {
        size_t uses = 0;
        for (size_t set = 0; set < SETS; set++)
            uses += trial->is_placement[set] & set >> square;
        const double truth = (double)uses / (double)trial->count;
        assert_true(fabs(probabilities[square] - truth) <= (uses % trial->count ? 1e-14 : 0));
    }
}

static void assert_answers(struct trial *trial, int k, int rooks)
{
    static size_t seen[SETS];
    enumerate(trial, k);
    const struct rook_request request = {rooks,           (size_t)k,
                                         .count = true,   .probabilities = true,
                                         .example = true, .samples = 8 * trial->count + 1,
                                         .list = SETS,    .capacity = trial->capacity};
    struct rook_answer answer =
        rook_solve(MATRIX(trial->grid), &request, &(struct context){.budget = AMPLE});
    assert_int_equal(mpz_get_ui(answer.counts[0]), trial->count);
    assert_int_equal(answer.example.count, trial->count > 0);
    assert_int_equal(answer.samples.count, trial->count ? request.samples : 0);
    assert_int_equal(answer.list.count, trial->count);
    tally(trial, answer.example, answer.k, seen);
    tally(trial, answer.list, answer.k, seen);
    for (size_t set = 0; set < SETS; set++)
        assert_int_equal(seen[set], trial->is_placement[set]);
    if (trial->count) {
        assert_uniform(trial, answer.samples, answer.k);
        assert_probabilities(trial, answer.probabilities);
    }
    rook_answer_free(&answer);
}

static void every_question_agrees_with_the_enumeration(void **state)
{
    static struct trial trial;
    uint64_t seed = 1;
    for (int round = 0; round < 60; round++) {
        make_trial(&trial, round % 2 == 1, &seed);
        assert_answers(&trial, ANY, ROOKS_ANY);
        assert_answers(&trial, (int)trial.most, ROOKS_MOST);
        assert_answers(&trial, (int)random_below(&seed, trial.most + 2), ROOKS_GIVEN);
        grid_free(&trial.grid);
    }
}

static void rejection_is_uniform_from_either_side_however_poor_the_tuning(void **state)
{
    static struct trial trial;
    uint64_t seed = 2;
    for (int round = 0; round < 120; round++) {
        make_trial(&trial, 1, &seed);
        enumerate(&trial, ANY);
        const size_t most = trial.most,
                     k = round % 3 || !most ? most : 1 + random_below(&seed, most);
        enumerate(&trial, round % 3 == 1 ? ANY : (int)k);
        struct board board = board_from_matrix(MATRIX(trial.grid));
        struct seating seating = seating_new(round % 2 ? board_transposed(&board)
                                                       : board_from_matrix(MATRIX(trial.grid)),
                                             trial.capacity, trial.grid.rows);
        seating.lo = round % 3 == 1 ? 0 : k;
        seating.hi = k;
        struct seating_sampler sampler = seating_sampler_new(&seating, seed, round % 5 ? 1e-3 : 0);
        struct placements draws =
            seating_draw(&sampler, 500 + 8 * trial.count, &(struct context){AMPLE, .seed = seed});
        placements_restore(&seating.board, &draws, k);
        assert_uniform(&trial, draws, k);
        free(draws.cells);
        seating_sampler_free(&sampler);
        seating_free(&seating);
        board_free(&board);
        grid_free(&trial.grid);
    }
}

static struct rook_answer class_draws(size_t pupils, uint32_t seats, unsigned threads)
{
    enum { PROJECTS = 20 };
    struct grid grid = board_random(pupils, PROJECTS, 0.5, &(uint64_t){3});
    uint32_t *capacity = alloc_array(pupils + PROJECTS, sizeof *capacity);
    for (size_t line = 0; line < pupils + PROJECTS; line++)
        capacity[line] = line < pupils ? 1 : seats;
    const struct rook_request request = {ROOKS_MOST, .samples = 4, .capacity = capacity};
    struct rook_answer answer = rook_solve(
        MATRIX(grid), &request, &(struct context){{512 * MEGABYTE, 10, threads}, .seed = 4});
    free(capacity);
    grid_free(&grid);
    return answer;
}

static void draws_reach_a_whole_year_on_any_number_of_threads(void **state)
{
    for (uint32_t seats = 9; seats <= 11; seats++) {
        struct rook_answer one = class_draws(200, seats, 1), other = class_draws(200, seats, 3);
        assert_string_equal(one.method, "rejection");
        assert_int_equal(one.k, min_size(200, 20 * seats));
        assert_int_equal(one.samples.count, 4);
        assert_memory_equal(one.samples.cells, other.samples.cells,
                            4 * one.k * sizeof(struct cell));
        rook_answer_free(&one);
        rook_answer_free(&other);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_question_agrees_with_the_enumeration),
        cmocka_unit_test(rejection_is_uniform_from_either_side_however_poor_the_tuning),
        cmocka_unit_test(draws_reach_a_whole_year_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

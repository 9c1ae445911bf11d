/* Placements without short cycles. */
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/pick.h"
#include "base/random.h"
#include "base/util.h"
#include "boards.h"
#include "counting.h"
#include "support/unit.h"

enum { MOST_PEOPLE = 400 };

struct party {
    struct grid grid;
    uint32_t own_col[MOST_PEOPLE], person[MOST_PEOPLE];
    size_t shortest;
};

/* Takes over a grid of who may take whom, bars its diagonal, and shuffles its columns. */
static struct party party_of(struct grid grid, size_t shortest, uint64_t *seed)
{
    struct party party = {grid_new(grid.rows, grid.cols), .shortest = shortest};
    for (uint32_t i = 0; i < grid.rows; i++)
        party.own_col[i] = i;
    for (uint32_t i = 0; i < grid.rows; i++)
        party.person[pick_to_front(seed, party.own_col + i, grid.rows - i)] = i;
    for (size_t row = 0; row < grid.rows; row++)
        for (size_t col = 0; col < grid.rows; col++)
            grid_row(&party.grid, row)[party.own_col[col]] =
                row != col && grid_row(&grid, row)[col];
    grid_free(&grid);
    return party;
}

static bool is_allowed(const struct party *party, const struct cell *cells)
{
    for (size_t first = 0; first < party->grid.rows; first++) {
        size_t length = 1;
        for (size_t at = party->person[cells[first].col]; at != first && length <= party->grid.rows;
             length++)
            at = party->person[cells[at].col];
        if (length < party->shortest || length > party->grid.rows || cells[first].row != first ||
            !grid_row(&party->grid, first)[cells[first].col])
            return false;
    }
    return true;
}

/* Asserts that every placement of the answer is allowed, and that those listed differ. */
static struct rook_answer ask(const struct party *party, struct rook_request request,
                              double seconds)
{
    const size_t n = party->grid.rows;
    request.min_cycle = party->shortest;
    request.own_col = party->own_col;
    struct rook_answer answer = rook_solve(
        MATRIX(party->grid), &request, &(struct context){{64 * MEGABYTE, seconds, 2}, .seed = 1});
    const struct placements all[] = {answer.example, answer.samples, answer.list};
    for (size_t kind = 0; kind < COUNT_OF(all); kind++)
        for (size_t i = 0; i < all[kind].count; i++)
            assert_true(is_allowed(party, all[kind].cells + i * n));
    for (size_t i = 0; i < answer.list.count; i++)
        for (size_t j = 0; j < i; j++)
            assert_true(memcmp(answer.list.cells + i * n, answer.list.cells + j * n,
                               n * sizeof(struct cell)));
    return answer;
}

static size_t count_by_filter(const struct party *party)
{
    const struct rook_request request = {ROOKS_GIVEN, party->grid.rows, .list = SIZE_MAX};
    struct rook_answer all =
        rook_solve(MATRIX(party->grid), &request, &(struct context){.budget = AMPLE});
    size_t count = 0;
    for (size_t i = 0; i < all.list.count; i++)
        count += is_allowed(party, all.list.cells + i * all.k);
    rook_answer_free(&all);
    return count;
}

static void the_diagram_has_just_the_placements_that_a_filter_keeps(void **state)
{
    uint64_t seed = 1;
    size_t with_some = 0;
    for (int round = 0; round < 200; round++) {
        const size_t n = 3 + random_below(&seed, 9);
        struct party party =
            party_of(board_random(n, n, (3 + 2 * random_unit(&seed)) / (double)n, &seed),
                     3 + random_below(&seed, round % 2 ? 3 : n - 1), &seed);
        const size_t count = count_by_filter(&party);
        struct rook_answer answer = ask(
            &party,
            (struct rook_request){.count = true, .example = true, .samples = 3, .list = 100}, 10);
        assert_int_equal(mpz_get_ui(answer.counts[0]), count);
        assert_int_equal(answer.list.count, min_size(count, 100));
        assert_int_equal(answer.samples.count + answer.example.count, count ? 4 : 0);
        with_some += count > 0;
        rook_answer_free(&answer);
        grid_free(&party.grid);
    }
    assert_in_range(with_some, 80, 180);
}

static void filtered_draws_have_the_probabilities_of_the_diagram(void **state)
{
    enum { N = 13, SAMPLES = 1500 };
    uint64_t seed = 2;
    for (size_t shortest = 3; shortest <= N; shortest += N - 3) {
        struct party party = party_of(board_random(N, N, 0.7, &seed), shortest, &seed);
        struct rook_answer exact = ask(&party, (struct rook_request){.probabilities = true}, 10);
        struct rook_answer drawn = ask(&party, (struct rook_request){.samples = SAMPLES}, 0.02);
        assert_true(drawn.samples.count == SAMPLES && strstr(drawn.method, "filter"));
        double uses[N * N] = {0};
        for (const struct cell *at = drawn.samples.cells; at < drawn.samples.cells + SAMPLES * N;
             at++)
            uses[at->row * N + at->col]++;
        for (size_t i = 0; i < N * N; i++) {
            const double mean = SAMPLES * exact.probabilities[i];
            assert_true(fabs(uses[i] - mean) <= 4.5 * sqrt(mean));
        }
        rook_answer_free(&exact);
        rook_answer_free(&drawn);
        grid_free(&party.grid);
    }
}

/* Two groups that share only person 0, so that there is no one loop. */
static bool rule_bow_tie(size_t row, size_t col, size_t n, size_t size)
{
    return !row || !col || row % 2 == col % 2;
}

static bool rule_households(size_t row, size_t col, size_t n, size_t size)
{
    return row / size != col / size;
}

static void one_loop_is_drawn_or_ruled_out_or_declined(void **state)
{
    static const struct {
        board_rule *rule;
        size_t n, size;
        const char *method;
        size_t found;
        enum rook_outcome outcome;
    } cases[] = {
        {rule_households, 400, 4, "shuffle", 2, ROOK_ANSWERED},
        {rule_households, 90, 30, "filter", 2, ROOK_ANSWERED},
        {rule_band, 60, 3, "diagram", 2, ROOK_ANSWERED},
        {rule_blocks, 200, 100, "matching", 0, ROOK_ANSWERED},
        {rule_bow_tie, 15, 0, "diagram", 0, ROOK_ANSWERED},
        {rule_bow_tie, 61, 0, "filter", 0, ROOK_TOO_SLOW},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const size_t n = cases[i].n;
        struct party party =
            party_of(board_by_rule(n, n, cases[i].rule, cases[i].size), n, &(uint64_t){3});
        struct rook_answer answer =
            ask(&party, (struct rook_request){.samples = 2, .list = 5}, 0.2);
        assert_int_equal(answer.outcome, cases[i].outcome);
        assert_non_null(strstr(answer.method, cases[i].method));
        assert_int_equal(answer.samples.count, cases[i].found);
        assert_int_equal(answer.list.count, cases[i].found ? 5 : 0);
        rook_answer_free(&answer);
        grid_free(&party.grid);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_diagram_has_just_the_placements_that_a_filter_keeps),
        cmocka_unit_test(filtered_draws_have_the_probabilities_of_the_diagram),
        cmocka_unit_test(one_loop_is_drawn_or_ruled_out_or_declined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

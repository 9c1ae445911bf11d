/* Reads a question and a list of cells, and prints the methods that answer it, their estimated
 * seconds, and the real seconds of the planning and of the work. See costs.py. */
#include <stdio.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "rook/rook.h"

static long read_number(void)
{
    char word[32];
    return scanf("%31s", word) == 1 ? strtol(word, NULL, 10) : 0;
}

static struct matrix read_matrix(void)
{
    struct matrix matrix = {0};
    matrix.rows = (size_t)read_number();
    matrix.cols = (size_t)read_number();
    matrix.count = (size_t)read_number();
    matrix.entries = alloc_array(matrix.count, sizeof *matrix.entries);
    for (struct entry *cell = matrix.entries; cell < matrix.entries + matrix.count; cell++) {
        cell->row = (uint32_t)read_number();
        cell->col = (uint32_t)read_number();
        cell->weight = read_number();
        matrix.weighted |= cell->weight != 1;
    }
    return matrix;
}

int main(void)
{
    const long goal = read_number(), k = read_number(), samples = read_number();
    const struct rook_request request = {
        k < 0 ? ROOKS_ALL : ROOKS_GIVEN,  (size_t)k,
        .count = goal == ASK_COUNT,       .probabilities = goal == ASK_MARGINALS,
        .estimate = goal == ASK_ESTIMATE, .tolerance = 0.01,
        .samples = (size_t)samples};
    struct matrix matrix = read_matrix();
    double seconds[2];
    for (int is_trial = 1; is_trial >= 0; is_trial--) { /* a trial ends once it has planned */
        const struct context context = {{512 * MEGABYTE, 10, 2}, .patience = is_trial * 1e-12};
        const double start = clock_now();
        struct rook_answer answer = rook_solve(&matrix, &request, &context);
        seconds[is_trial] = clock_now() - start;
        if (!is_trial)
            printf("%s %g %g %g\n", answer.outcome == ROOK_ANSWERED ? answer.method : "declined",
                   answer.seconds, seconds[1], seconds[0] - seconds[1]);
        rook_answer_free(&answer);
    }
    matrix_free(&matrix);
    return 0;
}

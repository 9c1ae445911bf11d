#include "rook/dense/marginals.h"

#include "base/numbers.h"
#include "base/poly.h"

/* The placements that hold a cell weigh its weight times its minor, and each holds k cells. */
static void add_marginals(const struct board *board, mpz_t *minors, double rooks, double *marginals)
{
    mpz_t total;
    mpz_init(total);
    for (size_t cell = 0; cell < board->cells; cell++) {
        mpz_mul_si(minors[cell], minors[cell], board_weight(board, cell));
        mpz_add(total, total, minors[cell]);
    }
    for (size_t cell = 0; cell < board->cells; cell++)
        marginals[cell] += rooks * ratio_of(minors[cell], total);
    mpz_clear(total);
}

void marginals_by_minors(const struct plan *plan, const double *mix, double *marginals,
                         minors_finder *find, double (*seconds)(const struct question *, size_t k))
{
    const struct question *question = &plan->question;
    const size_t lo = max_size(question->lo, 1);
    double total = 0;
    for (size_t k = lo; k <= question->hi; k++)
        total += mix[k] > 0 ? seconds(question, k) : 0;
    mpz_t *minors = poly_new(question->board.cells);
    for (size_t k = lo; k <= question->hi; k++)
        if (mix[k] > 0) {
            find(minors, plan, k, plan->effort.portion * seconds(question, k) / total);
            add_marginals(&question->board, minors, mix[k] * (double)k, marginals);
        }
    poly_free(minors, question->board.cells);
}

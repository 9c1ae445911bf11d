/* Takes common factors out of the weights. If cell (i, j) weighs a_i b_j times what it does on a
 * simpler board, a placement weighs the factors of its lines times what it does there. That is the
 * same for all placements where a side's lines are all filled, or all have one factor.
 *
 * If neither holds, but the simpler board is a Ferrers board without weights, it is built line by
 * line as in nested/, with a count for each number of rooks and of columns that are to be filled.
 */
#include <math.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/poly.h"
#include "rook/moduli.h"
#include "rook/nested/peeling.h"
#include "rook/run.h"

/* Each pass through the rows carries the factors one step further across the board. */
enum { MOST_PASSES = 4 };

struct line_factors {
    int64_t common;  /* of all cells */
    int64_t lines[]; /* and of each line, beside that */
};

static int64_t gcd(int64_t a, int64_t b)
{
    while (b) {
        const int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return llabs(a);
}

/* The greatest common divisor, or its negative if all weights are negative. */
static int64_t row_factor(const struct board *board, size_t row)
{
    int64_t factor = 0, sign = -1;
    for (struct row_walk at = board_walk(board, row); factor * sign != 1 && board_next(&at);) {
        factor = gcd(board->weights[at.cell], factor);
        sign = board->weights[at.cell] > 0 ? 1 : sign;
    }
    return sign * factor;
}

/* Gives each line of the row's cells the factor that is left for it, or returns false if that is no
 * whole number or it has another. A factor of 0 is not known yet. */
static bool spread_factors(const struct board *board, size_t row, int64_t *factors)
{
    int64_t *of_cols = factors + board->rows;
    for (struct row_walk at = board_walk(board, row); !factors[row] && board_next(&at);) {
        if (of_cols[at.col] && board->weights[at.cell] % of_cols[at.col])
            return false;
        factors[row] = of_cols[at.col] ? board->weights[at.cell] / of_cols[at.col] : 0;
    }
    for (struct row_walk at = board_walk(board, row); factors[row] && board_next(&at);) {
        const int64_t weight = board->weights[at.cell], quotient = weight / factors[row];
        if (weight % factors[row] || (of_cols[at.col] && of_cols[at.col] != quotient))
            return false;
        of_cols[at.col] = quotient;
    }
    return true;
}

/* Whether it finds factors that make up every weight whole, starting from the longest row. */
static bool find_rank_one(const struct board *board, int64_t *factors)
{
    size_t longest = 0, known = 0;
    for (size_t row = 0; row < board->rows; row++)
        longest = board->row_cells[row] > board->row_cells[longest] ? row : longest;
    factors[longest] = row_factor(board, longest);
    for (size_t pass = 0; pass < MOST_PASSES && known < board->rows; pass++) {
        known = 0;
        for (size_t i = 0; i < board->rows; i++) {
            const size_t row = (longest + i) % board->rows;
            if (!spread_factors(board, row, factors))
                return false;
            known += factors[row] != 0;
        }
    }
    return known == board->rows;
}

/* Finds the greatest common divisors that may be taken out. Returns whether any is not 1. */
static bool find_divisors(const struct question *question, struct line_factors *factors)
{
    const struct board *board = &question->board;
    int64_t *of_cols = factors->lines + board->rows, common = 0;
    bool are_negative = true, found = false;
    for (size_t row = 0; row < board->rows; row++) {
        factors->lines[row] = row_factor(board, row);
        common = gcd(factors->lines[row], common);
        are_negative &= factors->lines[row] < 0;
    }
    factors->common = are_negative ? -common : common;
    for (size_t col = 0; col < board->cols; col++)
        of_cols[col] = question->lo < board->cols;
    for (size_t row = 0; row < board->rows; row++) {
        const int64_t whole = question->lo < board->rows ? factors->common : factors->lines[row];
        factors->lines[row] = whole / factors->common;
        for (struct row_walk at = board_walk(board, row); board_next(&at);)
            if (of_cols[at.col] != 1)
                of_cols[at.col] = gcd(board->weights[at.cell] / whole, of_cols[at.col]);
    }
    for (size_t line = 0; line < board->rows + board->cols; line++)
        found |= factors->lines[line] != 1;
    return found || factors->common != 1;
}

static struct board divided(const struct board *board, const struct line_factors *factors)
{
    struct board simpler = board_new(board->rows, board->cols);
    for (size_t row = 0; row < board->rows; row++)
        for (struct row_walk at = board_walk(board, row); board_next(&at);)
            board_add(&simpler, row, at.col,
                      board->weights[at.cell] / factors->common / factors->lines[row] /
                          factors->lines[board->rows + at.col]);
    return simpler;
}

/* Whether the factors are alike on each side that is not filled, so that they are divisors. */
static bool are_enough(const struct question *question, const int64_t *rank_one)
{
    const struct board *board = &question->board;
    bool alike = true;
    for (size_t line = question->lo < board->rows ? 1 : board->rows + 1;
         line < board->rows + board->cols; line++)
        alike &= line == board->rows || rank_one[line] == rank_one[line - 1];
    return alike;
}

static bool price_ferrers(struct plan *plan)
{
    const struct question *question = &plan->question;
    struct peeling peeling = peeling_new(&question->board);
    const bool is_ferrers = !peeling.core;
    peeling_free(&peeling);
    const double states = (double)(question->hi + 1) * (double)(question->hi + 2) / 2;
    const double limbs = bound_bits(&question->board, 0, question->hi) / GMP_NUMB_BITS + 1;
    plan->seconds = (double)(question->board.rows + question->board.cols) * states *
                    (LINES_STEP_SECONDS + LINES_LIMB_SECONDS * limbs) / 2;
    plan->bytes = states * (2 * sizeof(mpz_t) + limbs * sizeof(mp_limb_t));
    return is_ferrers && question->goal == ASK_COUNT;
}

static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    const struct board *board = &question->board;
    if (!board->weights || plan->terms.parent == &method_factors)
        return false;
    struct line_factors *factors = plan->notes =
        alloc_zeroed(1 + board->rows + board->cols, sizeof(int64_t));
    factors->common = 1;
    const bool is_rank_one = find_rank_one(board, factors->lines);
    if (is_rank_one && question->lo < board->cols && !are_enough(question, factors->lines) &&
        price_ferrers(plan))
        return true;
    if ((!is_rank_one || question->lo < board->cols) && !find_divisors(question, factors))
        return false;
    plan->seconds = plan->bytes = 0;
    plan->steps = alloc_array(1, sizeof *plan->steps);
    plan_add_step(plan, divided(board, factors), question->lo, question->hi);
    return true;
}

/* ways[c (c + 1) / 2 + k] is for c columns that are chosen to be filled, of which k are so far. */
static void add_line(mpz_t *ways, size_t hi, bool is_row, int64_t factor, mpz_t scratch)
{
    for (size_t c = hi; c > 0; c--) {
        mpz_t *own = ways + c * (c + 1) / 2;
        for (size_t k = c; k > 0; k--) {
            mpz_srcptr from = is_row ? own[k - 1] : (own - c)[k - 1];
            if (!mpz_sgn(from))
                continue;
            mpz_mul_si(scratch, from, factor);
            mpz_addmul_ui(own[is_row ? k : k - 1], scratch, is_row ? c - (k - 1) : 1);
        }
    }
}

/* The peeling of a Ferrers board finds only rows to be full, so each column comes empty. */
static void count_ferrers(const struct plan *plan, mpz_t *counts)
{
    const struct board *board = &plan->question.board;
    const struct line_factors *factors = plan->notes;
    const size_t hi = plan->question.hi, lines = board->rows + board->cols;
    const size_t states = (hi + 1) * (hi + 2) / 2;
    struct peeling peeling = peeling_new(board);
    mpz_t *ways = poly_new(states + 1);
    mpz_set_ui(ways[0], 1);
    for (size_t place = 0; place < lines; place++) {
        add_line(ways, hi, peeling_is_row(&peeling, place), factors->lines[peeling.order[place]],
                 ways[states]);
        plan_progress(plan, 1 / (double)lines);
    }
    for (size_t k = 0; k <= hi; k++)
        mpz_swap(counts[k], ways[k * (k + 1) / 2 + k]);
    poly_free(ways, states + 1);
    peeling_free(&peeling);
}

/* Initialises `product` to that of the lines' factors. */
static void init_product(mpz_t product, const struct plan *plan)
{
    const struct line_factors *factors = plan->notes;
    mpz_init_set_ui(product, 1);
    for (size_t line = 0; line < plan->question.board.rows + plan->question.board.cols; line++)
        mpz_mul_si(product, product, factors->lines[line]);
}

static void count(const struct plan *plan, mpz_t *counts)
{
    if (!plan->steps) {
        count_ferrers(plan, counts);
        return;
    }
    const struct line_factors *factors = plan->notes;
    mpz_t factor;
    init_product(factor, plan);
    plan_count(plan->steps, counts);
    for (size_t k = 0; k <= plan->question.hi; k++) {
        mpz_mul(counts[k], counts[k], factor);
        mpz_mul_si(factor, factor, factors->common);
    }
    mpz_clear(factor);
}

static void split(const struct plan *plan, struct split *split)
{
    const struct line_factors *factors = plan->notes;
    mpz_t product;
    init_product(product, plan);
    split_step(split, plan->steps);
    formula_scale(&split->formula, plan->question.lo, plan->question.hi, product, factors->common,
                  0);
    mpz_clear(product);
}

static void marginals(const struct plan *plan, const double *mix, double *out)
{
    run_marginals(plan->steps, mix, &plan->question.board, out);
}

static void draw(const struct plan *plan, struct draw *draws, size_t samples)
{
    run_draws(plan->steps, draws, samples);
}

const struct method method_factors = {.name = "factors",
                                      .takes_weights = true,
                                      .price = price,
                                      .count = count,
                                      .marginals = marginals,
                                      .draw = draw,
                                      .split = split};

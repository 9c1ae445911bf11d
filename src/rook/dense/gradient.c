/* The derivative of the k-th symmetric function by s_j is the (k - 1)-th of the other columns: a
 * sum of products of those before j with those after it. That by the cell (i, j) is the same with
 * the sign of row i. So it is the sum over all choices, less twice that over those where i is
 * minus. */
#include "rook/dense/signs.h"

#include <assert.h>
#include <string.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "rook/dense/choices.h"

_Static_assert((GRADIENT_MAX_K + 1) >> (EXACT_BITS - 2 * (GRADIENT_MODULUS_BITS - 1)) <= 1,
               "k products of remainders are added in doubles");

typedef exact bundle[BUNDLE];

/* One thread's. Sums are of derivatives by s_j, and are kept reduced. */
struct gradient_sums {
    bundle *before;  /* [column][1 + t]: the t-th symmetric function of the columns before it */
    exact *by_low;   /* [layer][vector][column]: over all high sets */
    exact *of_high;  /* [column]: over the layers of one high set */
    double *by_cell; /* of a high row: over the choices where that is minus */
};

/* One pass over all choices, for one modulus. */
struct gradient {
    struct choices choices;
    size_t k, layers;
    double coefficients[GRADIENT_MAX_K / 2 + 1];
    struct gradient_sums *sums;
};

static size_t count_layers(const struct board *board, size_t k)
{
    return min_size(min_size(board->rows, LOW_ROWS), k / 2) + 1;
}

double gradient_bytes(const struct board *board, size_t k, double bits, unsigned threads)
{
    const size_t lanes = BUNDLE_LANES * (k + 2) + count_layers(board, k) * LAYER_LANES;
    const size_t own = (board->cols * lanes + board->cells) * sizeof(double);
    const double result =
        sizeof(mpz_t) + 32 + bits / 8 + bits / GRADIENT_MODULUS_BITS * sizeof(uint64_t);
    return choices_bytes(board) + (double)(threads * own) + (double)board->cells * result;
}

/* Of the k - 1 columns in a term, those before `col` number from this to most_before(). */
KERNEL size_t fewest_before(size_t col, size_t cols, size_t k)
{
    return excess(k + col, cols);
}

KERNEL size_t most_before(size_t col, size_t k)
{
    return min_size(col, k - 1);
}

KERNEL void get_sums(bundle s, const struct sign_layer *layer, size_t vector,
                     const struct high_set *high, size_t col)
{
    for (size_t v = 0; v < BUNDLE; v++)
        s[v] = layer->changes[col * layer->vectors + vector + v] + high->sums[col];
}

/* Adds the choices in the bundle from `vector` on of the layer with `minus` signs. */
KERNEL void add_bundle(const struct gradient *gradient, const struct gradient_sums *sums,
                       const struct high_set *high, size_t minus, size_t vector)
{
    const struct sign_layer *layer = &gradient->choices.layers[minus];
    const struct exact_modulus modulus = gradient->choices.fold;
    const size_t cols = gradient->choices.board->cols, k = gradient->k;
    bundle *before = sums->before + 1, s;
    for (size_t v = 0; v < BUNDLE; v++)
        before[0][v] = layer->ones[vector + v] * gradient->coefficients[high->count + minus];
    for (size_t col = 1; col < cols; col++, before += k + 1) {
        get_sums(s, layer, vector, high, col - 1);
        for (size_t t = fewest_before(col, cols, k); t <= most_before(col, k); t++)
            for (size_t v = 0; v < BUNDLE; v++) {
                const exact x = (before - 1)[t][v] * s[v] + before[t][v];
                before[k + 1 + t][v] = EXACT_REDUCE(x, modulus);
            }
    }
    bundle
        after[1 + GRADIENT_MAX_K]; /* [1 + t]: the (k - 1 - t)-th function of the later columns */
    memset(after, 0, (k + 1) * sizeof *after);
    for (size_t v = 0; v < BUNDLE; v++)
        after[k][v] += 1;
    exact *by_low = sums->by_low + (minus * LAYER_VECTORS + vector) * cols;
    for (size_t col = cols; col--;) {
        bundle derivative = {0};
        before = sums->before + 1 + col * (k + 1);
        get_sums(s, layer, vector, high, col);
        for (size_t t = fewest_before(col, cols, k); t <= most_before(col, k); t++)
            for (size_t v = 0; v < BUNDLE; v++) {
                const exact later = after[1 + t][v], x = later * s[v] + after[t][v];
                derivative[v] += before[t][v] * later;
                after[t][v] = EXACT_REDUCE(x, modulus);
            }
        for (size_t v = 0; v < BUNDLE; v++) {
            const exact term = EXACT_REDUCE(derivative[v], modulus),
                        sum = by_low[v * cols + col] + term;
            by_low[v * cols + col] = EXACT_REDUCE(sum, modulus);
            sums->of_high[col] += term;
        }
    }
}

KERNEL void add_choices(const struct gradient *gradient, size_t task, unsigned thread)
{
    const struct choices *choices = &gradient->choices;
    const struct board *board = choices->board;
    const struct gradient_sums *sums = &gradient->sums[thread];
    for (struct high_set high = choices_walk(choices, task); choices_next(choices, &high);) {
        memset(sums->of_high, 0, board->cols * sizeof *sums->of_high);
        for (size_t minus = 0; minus < gradient->layers && high.count + minus <= gradient->k / 2;
             minus++)
            for (size_t vector = 0; vector < choices->layers[minus].vectors; vector += BUNDLE)
                add_bundle(gradient, sums, &high, minus, vector);
        for (size_t i = 0; i < high.count; i++)
            for (struct row_walk at = board_walk(board, high.rows[i]); board_next(&at);) {
                const double sum = sums->by_cell[at.cell] + exact_total(&sums->of_high[at.col]);
                sums->by_cell[at.cell] = EXACT_REDUCE(sum, choices->fold);
            }
    }
}

KERNEL_TASK(add_choices)

/* Adds a thread's sum for each cell to remainders[cell * stride], as a positive residue. */
static void collect(const struct gradient *gradient, const struct gradient_sums *sums,
                    uint64_t *remainders, size_t stride)
{
    const struct choices *choices = &gradient->choices;
    const struct board *board = choices->board;
    /* [low row][column], with the row's signs. A last row, never minus, serves the high ones. */
    double *totals = alloc_zeroed((LOW_ROWS + 1) * board->cols, sizeof *totals);
    for (size_t minus = 0; minus < gradient->layers; minus++)
        for (size_t i = 0; i < choices->layers[minus].count; i++) {
            const exact *low =
                sums->by_low + (minus * LAYER_VECTORS + i / EXACT_LANES) * board->cols;
            for (size_t row = 0; row <= LOW_ROWS; row++) {
                const double sign = choices->layers[minus].sets[i] >> row & 1 ? -1 : 1;
                for (size_t col = 0; col < board->cols; col++)
                    totals[row * board->cols + col] += sign * low[col][i % EXACT_LANES];
            }
        }
    for (size_t row = 0; row < board->rows; row++)
        for (struct row_walk at = board_walk(board, row); board_next(&at);) {
            const double derivative =
                totals[min_size(row, LOW_ROWS) * board->cols + at.col] - 2 * sums->by_cell[at.cell];
            remainders[at.cell * stride] +=
                (uint64_t)(EXACT_REDUCE(derivative, choices->fold) + choices->fold.value);
        }
    free(totals);
}

static void run_pass(struct gradient *gradient, unsigned threads, uint64_t *remainders,
                     size_t stride)
{
    const struct board *board = gradient->choices.board;
    gradient->sums = alloc_array(threads, sizeof *gradient->sums);
    for (size_t thread = 0; thread < threads; thread++)
        gradient->sums[thread] = (struct gradient_sums){
            .before = alloc_aligned(board->cols * (gradient->k + 1), sizeof(bundle)),
            .by_low = alloc_aligned(gradient->layers * LAYER_VECTORS * board->cols, sizeof(exact)),
            .of_high = alloc_aligned(board->cols, sizeof(exact)),
            .by_cell = alloc_aligned(board->cells, sizeof(double)),
        };
    parallel_for(threads, gradient->choices.tasks, KERNEL_PICK(add_choices), gradient);
    for (const struct gradient_sums *own = gradient->sums; own < gradient->sums + threads; own++) {
        collect(gradient, own, remainders, stride);
        free(own->before);
        free(own->by_low);
        free(own->of_high);
        free(own->by_cell);
    }
    free(gradient->sums);
}

void gradient_find(mpz_t *results, const struct board *board, size_t k, mpz_t *coefficients,
                   const struct moduli *moduli, struct effort effort)
{
    assert(0 < k && k <= GRADIENT_MAX_K);
    uint64_t *remainders = alloc_zeroed(board->cells * moduli->count, sizeof *remainders);
    effort.portion /= (double)moduli->count;
    for (size_t i = 0; i < moduli->count; i++) {
        const uint64_t modulus = moduli->values[i];
        assert(modulus >> GRADIENT_MODULUS_BITS == 0);
        struct gradient gradient = {
            .choices = choices_new(board, k / 2, modulus, (struct part){0, 1}, effort),
            .k = k,
            .layers = count_layers(board, k)};
        for (size_t w = 0; w <= k / 2; w++) {
            const double residue = (double)mpz_fdiv_ui(coefficients[w], modulus);
            gradient.coefficients[w] = EXACT_REDUCE(residue, gradient.choices.fold);
        }
        run_pass(&gradient, effort.threads, remainders + i, moduli->count);
        choices_free(&gradient.choices);
    }
    for (size_t cell = 0; cell < board->cells; cell++)
        moduli_recover(results[cell], moduli, remainders + cell * moduli->count);
    free(remainders);
}

/* The product of all (y + s_j) has the k-th symmetric function at degree cols - k. It is worked out
 * for a layer of choices at once. */
#include "rook/dense/signs.h"

#include <assert.h>
#include <string.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "rook/dense/choices.h"
#include "rook/dense/grouping.h"

/* A layer of numbers up to this size can be added up, and to a total. */
#define SUMMABLE 0x1p45
_Static_assert(LAYER_LANES < 1 << (EXACT_BITS - 45), "a layer's sum is exact");

/* One thread's. */
struct signs_scratch {
    exact *unreduced, *reduced; /* [degree][vector]: the products, before any modulus and after */
    double *totals;
};

/* One pass over all choices, for the moduli from `first` to `end`. */
struct signs {
    const struct question *question;
    const struct moduli *moduli;
    struct exact_modulus *by; /* the same */
    size_t first, end;
    struct grouping grouping;
    double most_squares; /* the square of the largest number that a step keeps exact */
    struct choices choices;
    struct signs_scratch *scratch;
};

double signs_bytes(const struct board *board, unsigned threads)
{
    return choices_bytes(board) +
           (double)((board->rows + board->cols) * 2 * threads * LAYER_LANES * sizeof(double));
}

/* The products of one layer. Only degrees that can end between cols - hi and `top` are right. */
struct products {
    const struct sign_layer *layer;
    const double *sums;
    size_t hi, top;
    exact *values;
};

/* Multiplies by (y + s_j) for `width` columns from `col` on. Reduces if there is a modulus, and
 * otherwise returns the sum of the squares of the results. */
KERNEL double multiply(const struct products *products, size_t col, size_t width,
                       const struct exact_modulus *by)
{
    const struct exact_modulus modulus = by ? *by : (struct exact_modulus){0};
    const size_t vectors = products->layer->vectors;
    const size_t from = excess(col, products->hi), to = min_size(col + width, products->top);
    const exact *const low = products->layer->changes + col * vectors;
    exact *const product = products->values, all_squares = {0};
    double high[GROUP];
    memcpy(high, products->sums + col, width * sizeof *high);
    for (size_t vector = 0; vector < vectors; vector++) {
        exact s[GROUP], below[GROUP] = {0}, squares = {0};
        for (size_t j = 0; j < width; j++)
            s[j] = low[j * vectors + vector] + high[j];
        for (size_t degree = from; degree <= to; degree++) {
            exact x = product[degree * vectors + vector];
            for (size_t j = 0; j < width; j++) {
                const exact next = x * s[j] + below[j];
                below[j] = x;
                x = next;
            }
            product[degree * vectors + vector] = by ? EXACT_REDUCE(x, modulus) : x;
            squares += x * x;
        }
        all_squares += squares;
    }
    return by ? 0 : exact_total(&all_squares);
}

/* Takes the step that starts at `*col`, and moves that on. */
KERNEL double step(const struct signs *signs, const struct products *products, size_t *col,
                   const struct exact_modulus *modulus)
{
    const size_t first = *col;
    const bool is_single = first < signs->grouping.singles;
    *col += is_single ? 1 : GROUP;
    return is_single ? multiply(products, first, 1, modulus)
                     : multiply(products, first, GROUP, modulus);
}

KERNEL void reduce_all(exact *to, const exact *from, size_t count, struct exact_modulus modulus)
{
    for (size_t i = 0; i < count; i++)
        to[i] = EXACT_REDUCE(from[i], modulus);
}

/* Adds the finished products to the totals for the moduli `first` to `end`. */
KERNEL void add_up(const struct signs *signs, const struct products *products, double *totals,
                   size_t w, size_t first, size_t end)
{
    const size_t cols = signs->question->board.cols, vectors = products->layer->vectors;
    for (size_t k = cols - products->top; k <= products->hi; k++) {
        exact sum = {0};
        for (size_t vector = 0; vector < vectors; vector++)
            sum += products->values[(cols - k) * vectors + vector];
        double *total = totals + signs_index(signs->question, signs->moduli, k, w);
        for (size_t i = first; i < end; i++) {
            const double whole = total[i] + exact_total(&sum);
            assert(fabs(whole) < (double)((uint64_t)1 << EXACT_BITS));
            total[i] = EXACT_REDUCE(whole, signs->by[i]);
        }
    }
}

/* Adds the choices that have the minus signs of `high` and of a layer, w in all, to the totals.
 * Signs mostly cancel, so the products are far below their bound. All moduli share them while they
 * are as small as remainders, which on a board of 20 rows is nearly always to the end. */
KERNEL void add_layer(const struct signs *signs, const struct signs_scratch *scratch,
                      const struct high_set *high, size_t w)
{
    const struct question *question = signs->question;
    const struct sign_layer *layer = &signs->choices.layers[w - high->count];
    const size_t cols = question->board.cols;
    const size_t top = cols - max_size(question->lo, 2 * w); /* they serve no k below 2 w */
    struct products products = {layer, high->sums, question->hi, top, scratch->unreduced};
    memset(scratch->unreduced, 0, (top + 1) * layer->vectors * sizeof(exact));
    memcpy(scratch->unreduced, layer->ones, layer->vectors * sizeof(exact));
    size_t shared = 0;
    double squares = 1;
    while (shared < cols && squares < signs->most_squares)
        squares = step(signs, &products, &shared, NULL);
    if (shared == cols && squares < SUMMABLE * SUMMABLE) {
        add_up(signs, &products, scratch->totals, w, signs->first, signs->end);
        return;
    }
    products.values = scratch->reduced;
    for (size_t i = signs->first; i < signs->end; i++) {
        reduce_all(scratch->reduced, scratch->unreduced, (top + 1) * layer->vectors, signs->by[i]);
        for (size_t col = shared; col < cols;)
            step(signs, &products, &col, &signs->by[i]);
        add_up(signs, &products, scratch->totals, w, i, i + 1);
    }
}

KERNEL void add_choices(const struct signs *signs, size_t task, unsigned thread)
{
    const struct choices *choices = &signs->choices;
    for (struct high_set high = choices_walk(choices, task); choices_next(choices, &high);)
        for (size_t w = high.count;
             w <= min_size(high.count + choices->low_rows, choices->most_minus); w++)
            add_layer(signs, &signs->scratch[thread], &high, w);
}

KERNEL_TASK(add_choices)

uint64_t *signs_sum(const struct question *question, const struct moduli *moduli, struct part part,
                    struct effort effort)
{
    const struct board *board = &question->board;
    const size_t size = signs_index(question, moduli, question->hi + 1, 0);
    struct signs signs = {
        .question = question,
        .moduli = moduli,
        .by = alloc_array(moduli->count, sizeof *signs.by),
        .grouping = grouping_of(board),
        .scratch = alloc_array(effort.threads, sizeof *signs.scratch),
    };
    signs.most_squares = ldexp(0.25, 2 * (int)signs.grouping.modulus_bits);
    for (size_t i = 0; i < moduli->count; i++)
        signs.by[i] = exact_modulus(moduli->values[i]);
    for (size_t thread = 0; thread < effort.threads; thread++)
        signs.scratch[thread] = (struct signs_scratch){
            .unreduced = alloc_aligned((board->cols + 1) * LAYER_VECTORS, sizeof(exact)),
            .reduced = alloc_aligned((board->cols + 1) * LAYER_VECTORS, sizeof(exact)),
            .totals = alloc_aligned(size, sizeof(double)),
        };
    const size_t passes = signs.grouping.folds ? moduli->count : 1;
    effort.portion /= (double)passes;
    for (; signs.first < passes; signs.first++) {
        const uint64_t fold = signs.grouping.folds ? moduli->values[signs.first] : 0;
        signs.end = signs.first + moduli->count / passes;
        signs.choices = choices_new(board, question->hi / 2, fold, part, effort);
        parallel_for(effort.threads, signs.choices.tasks, KERNEL_PICK(add_choices), &signs);
        choices_free(&signs.choices);
    }
    uint64_t *totals = alloc_zeroed(size, sizeof *totals);
    for (const struct signs_scratch *own = signs.scratch; own < signs.scratch + effort.threads;
         own++) {
        for (size_t i = 0; i < size; i++)
            totals[i] += (uint64_t)(own->totals[i] + (double)moduli->values[i % moduli->count]);
        free(own->unreduced);
        free(own->reduced);
        free(own->totals);
    }
    free(signs.scratch);
    free(signs.by);
    return totals;
}

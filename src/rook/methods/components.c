/* A board of several connected components: its rook polynomial is the product of theirs. */
#include <float.h>
#include <string.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/pick.h"
#include "base/poly.h"
#include "base/product.h"
#include "base/util.h"
#include "rook/matching.h"
#include "rook/moduli.h"
#include "rook/parts/split.h"
#include "rook/run.h"

/* A price, as in costs.h: the product of them all, for each of limbs * log2(limbs). */
#define COMPONENTS_LIMB_SECONDS 10e-9

/* A component of so few rows is counted in about a millisecond. */
enum { SMALL_ROWS = 12 };

struct component {
    struct board board;
    uint32_t rows, cols; /* numbered so far */
    size_t rooks;        /* the most that it takes, up to the question's hi */
};

/* Gives each component a board. */
static void cut(const struct board *board, uint32_t *component_of_line,
                struct component *components, size_t count)
{
    const size_t rows = board->rows, lines = rows + board->cols;
    uint32_t *place = alloc_array(lines, sizeof *place);
    for (size_t row = 0; row < rows; row++)
        for (struct row_walk at = board_walk(board, row); board_next(&at);)
            component_of_line[rows + at.col] = component_of_line[row];
    for (size_t line = 0; line < lines; line++) {
        struct component *component = &components[component_of_line[line]];
        place[line] = line < rows ? component->rows++ : component->cols++;
    }
    for (size_t i = 0; i < count; i++)
        components[i].board = board_new(components[i].rows, components[i].cols);
    for (size_t col = 0; col < board->cols; col++) {
        struct board *component = &components[component_of_line[rows + col]].board;
        component->origin[component->rows + place[rows + col]] = (uint32_t)col;
    }
    for (size_t row = 0; row < rows; row++) {
        struct board *component = &components[component_of_line[row]].board;
        component->origin[place[row]] = (uint32_t)row;
        for (struct row_walk at = board_walk(board, row); board_next(&at);)
            board_add(component, place[row], place[rows + at.col], board_weight(board, at.cell));
    }
    free(place);
}

/* Whether chance decides how many rooks each component takes. Then the goal's steps are followed by
 * as many again, which count the components. */
static bool needs_counts(const struct question *question, size_t rooks)
{
    return question->goal != ASK_COUNT && question->lo < rooks;
}

static bool is_approximate(const struct plan *plan)
{
    bool found = plan->method && plan->question.goal == ASK_ESTIMATE && !plan->step_count;
    for (size_t i = 0; i < plan->step_count; i++)
        found |= is_approximate(&plan->steps[i]);
    return found;
}

/* The components that are not counted divide the time and the square of the tolerance. */
static void divide_tolerance(struct plan *plan)
{
    double approximate = 0;
    for (size_t i = 0; i < plan->step_count; i++)
        approximate += is_approximate(&plan->steps[i]);
    for (struct plan *step = plan->steps; step < plan->steps + plan->step_count; step++) {
        if (approximate < 2 || !is_approximate(step))
            continue;
        struct question question = step->question;
        struct terms terms = step->terms;
        question.tolerance /= sqrt(approximate);
        terms.budget.seconds /= approximate;
        plan->seconds -= step->seconds;
        plan_free(step);
        *step = plan_choose(question, terms);
        plan->seconds += step->seconds;
        plan->bytes = fmax(plan->bytes, step->bytes);
    }
}

/* Each component must take the rooks that all the others cannot. */
static void plan_components(struct plan *plan, struct component *components, size_t count,
                            size_t rooks)
{
    const struct question *question = &plan->question;
    plan->steps = alloc_array((1 + needs_counts(question, rooks)) * count, sizeof *plan->steps);
    for (size_t i = 0; i < count; i++)
        plan_add_step(plan, components[i].board, excess(question->lo, rooks - components[i].rooks),
                      components[i].rooks);
    for (size_t i = 0; i < count && needs_counts(question, rooks); i++) {
        const struct question *component = &plan->steps[i].question;
        plan_add_step_for(plan, ASK_COUNT, board_copy(&component->board), component->lo,
                          component->hi);
    }
    if (question->goal == ASK_ESTIMATE && isfinite(plan->seconds))
        divide_tolerance(plan);
    const double terms = (double)min_size(question->hi, excess(rooks, question->lo)) + 1;
    const double limbs =
        terms * ceil(bound_bits(&question->board, question->lo, question->hi) / GMP_NUMB_BITS);
    plan->seconds += COMPONENTS_LIMB_SECONDS * limbs * log2(limbs);
    if (question->goal == ASK_DRAWS) {
        const double picks = (double)question->samples * (double)count;
        plan->seconds += PICK_BIG_SECONDS * picks;
        plan->bytes += needs_counts(question, rooks) ? picks * sizeof(uint32_t) : 0;
    }
}

/* In a count in parts, the small components stay together as one, so that thousands of them do not
 * each get a share in every part's line. Returns how many components that leaves. */
static size_t merge_small(const struct board *board, uint32_t *component_of_row, size_t count)
{
    uint32_t *numbers = alloc_zeroed(count, sizeof *numbers), large = 0;
    for (size_t row = 0; row < board->rows; row++)
        numbers[component_of_row[row]]++;
    for (size_t i = 0; i < count; i++)
        large += numbers[i] > SMALL_ROWS;
    for (uint32_t i = 0, next = 0; i < count; i++)
        numbers[i] = numbers[i] > SMALL_ROWS ? next++ : large;
    const bool merges = large && large + 1 < count;
    for (size_t row = 0; merges && row < board->rows; row++)
        component_of_row[row] = numbers[component_of_row[row]];
    free(numbers);
    return merges ? large + 1 : count;
}

/* The notes hold the number of components. */
static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    const struct board *board = &question->board;
    uint32_t *component_of_line = alloc_array(board->rows + board->cols, sizeof *component_of_line);
    size_t count = board_find_components(board, component_of_line);
    if (plan->terms.parts)
        count = merge_small(board, component_of_line, count);
    if (count > 1) {
        struct component *components = alloc_zeroed(count, sizeof *components);
        cut(board, component_of_line, components, count);
        size_t rooks = 0;
        for (size_t i = 0; i < count; i++)
            rooks += components[i].rooks = matching_size(&components[i].board, question->hi);
        if (question->goal != ASK_ESTIMATE || !needs_counts(question, rooks))
            plan_components(plan, components, count, rooks);
        for (size_t i = plan->step_count; i < count; i++)
            board_free(&components[i].board);
        free(components);
        *(size_t *)(plan->notes = alloc_array(1, sizeof count)) = count;
    }
    free(component_of_line);
    return plan->step_count;
}

static size_t count_components(const struct plan *plan)
{
    return *(const size_t *)plan->notes;
}

/* The product of the components' rook polynomials. Without steps that count them, each has a fixed
 * number of rooks, and its count does not matter. */
static struct product multiply(const struct plan *plan, struct factor **root)
{
    const struct question *question = &plan->question;
    const size_t components = count_components(plan);
    const struct plan *step = plan->steps + plan->step_count - components;
    struct product product = product_new(components);
    for (size_t i = 0; i < components; i++, step++) {
        const size_t lo = step->question.lo, hi = step->question.hi;
        mpz_t *ways = product_leaf(&product, i, lo, hi - lo + 1), *counts = poly_new(hi + 1);
        if (step->question.goal == ASK_COUNT)
            plan_count(step, counts);
        else
            mpz_set_ui(counts[hi], 1);
        for (size_t k = lo; k <= hi; k++)
            mpz_swap(ways[k - lo], counts[k]);
        poly_free(counts, hi + 1);
    }
    *root = product_multiply(&product, question->lo, question->hi, question->goal != ASK_COUNT);
    return product;
}

static void count(const struct plan *plan, mpz_t *counts)
{
    struct factor *root;
    struct product product = multiply(plan, &root);
    for (size_t i = 0; i < root->size; i++)
        mpz_swap(counts[root->low + i], root->ways[i]);
    product_free(&product);
}

static void split(const struct plan *plan, struct split *split)
{
    size_t to_come = 0, so_far = 0;
    for (size_t i = 0; i < plan->step_count; i++)
        to_come += plan->steps[i].question.hi;
    for (size_t i = 0; i < plan->step_count; i++) {
        split_step(split, &plan->steps[i]);
        so_far += plan->steps[i].question.hi;
        to_come -= plan->steps[i].question.hi;
        if (i)
            formula_append(&split->formula, FORMULA_MULTIPLY, excess(plan->question.lo, to_come),
                           min_size(plan->question.hi, so_far), 0);
    }
}

static void marginals(const struct plan *plan, const double *mix, double *out)
{
    struct factor *root;
    struct product product = multiply(plan, &root);
    product_marginals(&product, mix + plan->question.lo);
    for (size_t i = 0; i < product.count; i++) {
        const struct factor *leaf = &product.factors[i];
        double *own = alloc_zeroed(plan->steps[i].question.hi + 1, sizeof *own);
        memcpy(own + leaf->low, leaf->marginals, leaf->size * sizeof *own);
        run_marginals(&plan->steps[i], own, &plan->question.board, out);
        free(own);
    }
    product_free(&product);
}

/* Draws how many rooks each component has, as [component][draw]. The caller frees the result. */
static uint32_t *divide_rooks(const struct plan *plan, struct draw *draws, size_t samples)
{
    struct factor *root;
    struct product product = multiply(plan, &root);
    uint32_t *rooks = alloc_array(product.count * samples, sizeof *rooks);
    mpz_t rank;
    mpz_init(rank);
    for (size_t i = 0; i < samples; i++) {
        pick_big(rank, &draws[i].random, root->ways[draws[i].rooks - root->low]);
        product_unrank(&product, draws[i].rooks, rank);
        for (size_t j = 0; j < product.count; j++)
            rooks[j * samples + i] = (uint32_t)product.factors[j].pieces;
    }
    mpz_clear(rank);
    product_free(&product);
    return rooks;
}

static void draw(const struct plan *plan, struct draw *draws, size_t samples)
{
    const size_t components = count_components(plan);
    uint32_t *rooks = plan->step_count > components ? divide_rooks(plan, draws, samples) : NULL;
    struct draw *own = alloc_array(samples, sizeof *own);
    for (size_t i = 0; i < samples; i++)
        own[i] = (struct draw){.cells = draws[i].cells};
    for (size_t j = 0; j < components; j++) {
        for (size_t i = 0; i < samples; i++)
            own[i] = (struct draw){rooks ? rooks[j * samples + i] : plan->steps[j].question.hi,
                                   random_next(&draws[i].random), own[i].cells + own[i].rooks};
        run_draws(&plan->steps[j], own, samples);
    }
    free(own);
    free(rooks);
}

/* The components' errors are independent, so their squares add up. Each addition also rounds. */
static struct estimate estimate(const struct plan *plan, double *out)
{
    struct estimate whole = {0};
    for (size_t i = 0; i < plan->step_count; i++) {
        const struct estimate component = run_estimate(&plan->steps[i], &plan->question.board, out);
        whole.log_value += component.log_value;
        whole.error = hypot(whole.error, component.error);
    }
    whole.error += DBL_EPSILON * (double)plan->step_count * fabs(whole.log_value);
    return whole;
}

const struct method method_components = {
    "parts", true, price, count, marginals, draw, estimate, .takes_reals = true, .split = split};

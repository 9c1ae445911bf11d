/* A board of several connected components: its rook polynomial is the product of theirs. */
#include <float.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/random.h"
#include "base/util.h"
#include "rook/bound.h"
#include "rook/matching.h"
#include "rook/product.h"
#include "rook/run.h"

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
    if (question->goal == ASK_DRAWS)
        plan->seconds += PICK_BIG_SECONDS * (double)question->samples * (double)count;
}

/* The notes hold the number of components. */
static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    const struct board *board = &question->board;
    uint32_t *component_of_line = alloc_array(board->rows + board->cols, sizeof *component_of_line);
    const size_t count = board_find_components(board, component_of_line);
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

/* The tree of the components, with their rook numbers if the plan has steps that count them. */
static struct product *product_tree(const struct plan *plan)
{
    const size_t components = count_components(plan);
    const struct question *question = &plan->question;
    return product_new(plan->steps + plan->step_count - components, components, question->lo,
                       question->hi, question->goal != ASK_COUNT);
}

static void count(const struct plan *plan, mpz_t *counts)
{
    struct product *whole = product_tree(plan);
    for (size_t k = whole->lo; k <= whole->hi; k++)
        mpz_swap(counts[k], whole->counts[k]);
    product_free(whole);
}

static void add_marginals(const struct plan *plan, const struct product *product, size_t first,
                          const double *mix, double *out)
{
    if (!product->left) {
        run_marginals(&plan->steps[first], mix, &plan->question.board, out);
        return;
    }
    double *left = alloc_zeroed(product->left->hi + 1, sizeof *left);
    double *right = alloc_zeroed(product->right->hi + 1, sizeof *right);
    product_split_mix(product, mix, left, right);
    add_marginals(plan, product->left, first, left, out);
    add_marginals(plan, product->right, first + product->left->parts, right, out);
    free(left);
    free(right);
}

static void marginals(const struct plan *plan, const double *mix, double *out)
{
    struct product *whole = product_tree(plan);
    add_marginals(plan, whole, 0, mix, out);
    product_free(whole);
}

static void draw_below(const struct plan *steps, const struct product *product, struct draw *draws,
                       size_t samples)
{
    if (!product->left) {
        run_draws(steps, draws, samples);
        return;
    }
    struct draw *left = alloc_array(2 * samples, sizeof *left), *right = left + samples;
    for (size_t i = 0; i < samples; i++) {
        struct draw *draw = &draws[i];
        const size_t rooks = product_split_rooks(product, draw->rooks, &draw->random);
        left[i] = (struct draw){rooks, random_next(&draw->random), draw->cells};
        right[i] =
            (struct draw){draw->rooks - rooks, random_next(&draw->random), draw->cells + rooks};
    }
    draw_below(steps, product->left, left, samples);
    draw_below(steps + product->left->parts, product->right, right, samples);
    free(left);
}

static void draw(const struct plan *plan, struct draw *draws, size_t samples)
{
    struct product *whole = product_tree(plan);
    draw_below(plan->steps, whole, draws, samples);
    product_free(whole);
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

const struct method method_components = {"parts",   true, price,    count,
                                         marginals, draw, estimate, .takes_reals = true};

#include "rook/parts/formula.h"

#include "base/alloc.h"
#include "base/poly.h"
#include "base/util.h"
#include "rook/plan.h"

/* What each operation takes from the stack, and how many numbers it has. */
static const struct {
    size_t operands, least_with, most_with;
} shapes[FORMULA_OPS] = {
    [FORMULA_SHARE] = {0, 0, 1}, [FORMULA_ADD] = {2, 0, 0},          [FORMULA_MULTIPLY] = {2, 0, 0},
    [FORMULA_SCALE] = {1, 3, 3}, [FORMULA_LINES] = {1, 1, SIZE_MAX},
};

struct formula_step *formula_append(struct formula *formula, enum formula_op op, size_t lo,
                                    size_t hi, size_t with_count)
{
    formula->steps =
        alloc_grow(formula->steps, &formula->room, formula->count + 1, sizeof *formula->steps);
    formula->steps[formula->count] =
        (struct formula_step){op, min_size(lo, hi), hi, poly_new(with_count), with_count};
    return &formula->steps[formula->count++];
}

void formula_scale(struct formula *formula, size_t lo, size_t hi, const mpz_t a, long c, size_t s)
{
    mpz_t *with = formula_append(formula, FORMULA_SCALE, lo, hi, 3)->with;
    mpz_set(with[0], a);
    mpz_set_si(with[1], c);
    mpz_set_ui(with[2], s);
}

static bool step_is_sound(const struct formula_step *step)
{
    bool is_sound = step->hi <= INT32_MAX && step->with_count >= shapes[step->op].least_with &&
                    step->with_count <= shapes[step->op].most_with;
    for (size_t i = step->op == FORMULA_SCALE ? 2 : 0; i < step->with_count; i++)
        is_sound &= step->op == FORMULA_SHARE ? mpz_sgn(step->with[i]) > 0
                                              : mpz_fits_uint_p(step->with[i]) != 0;
    return is_sound;
}

bool formula_is_sound(const struct formula *formula)
{
    size_t depth = 0;
    for (size_t i = 0; i < formula->count; i++) {
        const struct formula_step *step = &formula->steps[i];
        if (depth < shapes[step->op].operands || !step_is_sound(step))
            return false;
        depth = depth - shapes[step->op].operands + 1;
    }
    return depth == 1;
}

bool formula_equals(const struct formula *a, const struct formula *b)
{
    bool equal = a->count == b->count;
    for (size_t i = 0; equal && i < a->count; i++) {
        const struct formula_step *x = &a->steps[i], *y = &b->steps[i];
        equal =
            x->op == y->op && x->lo == y->lo && x->hi == y->hi && x->with_count == y->with_count;
        for (size_t j = 0; equal && j < x->with_count; j++)
            equal = !mpz_cmp(x->with[j], y->with[j]);
    }
    return equal;
}

void formula_add_shares(struct formula *total, const struct formula *part)
{
    for (size_t i = 0; i < total->count; i++) {
        struct formula_step *sum = &total->steps[i];
        if (!part->steps[i].share)
            continue;
        if (!sum->share)
            sum->share = poly_new(sum->hi - sum->lo + 1);
        for (size_t j = 0; j <= sum->hi - sum->lo; j++)
            mpz_add(sum->share[j], sum->share[j], part->steps[i].share[j]);
    }
}

struct operand {
    mpz_t *terms;
    size_t size;
};

static void add_operand(mpz_t *result, size_t hi, struct operand operand)
{
    for (size_t k = 0; k <= hi && k < operand.size; k++)
        mpz_add(result[k], result[k], operand.terms[k]);
}

static void apply_share(mpz_t *result, const struct formula_step *step)
{
    for (size_t k = step->lo; step->share && k <= step->hi; k++) {
        mpz_set(result[k], step->share[k - step->lo]);
        if (step->with_count)
            share_center(result[k], step->with[0]);
    }
}

static void apply_scale(mpz_t *result, const struct formula_step *step, struct operand operand)
{
    const size_t shift = mpz_get_ui(step->with[2]);
    for (size_t k = max_size(step->lo, shift); k <= step->hi && k - shift < operand.size; k++) {
        mpz_pow_ui(result[k], step->with[1], k);
        mpz_mul(result[k], result[k], step->with[0]);
        mpz_mul(result[k], result[k], operand.terms[k - shift]);
    }
}

/* A term that the later lines cannot carry up to `lo` is skipped. */
static void apply_lines(mpz_t *result, const struct formula_step *step)
{
    const size_t rooks = mpz_get_ui(step->with[0]);
    for (size_t i = 1; i < step->with_count; i++) {
        const size_t length = mpz_get_ui(step->with[i]);
        const size_t below = excess(step->lo, step->with_count - i);
        for (size_t k = min_size(rooks + i, min_size(step->hi, length)); k > below; k--)
            mpz_addmul_ui(result[k], result[k - 1], length - (k - 1));
    }
}

static mpz_t *apply(const struct formula_step *step, const struct operand *operands)
{
    mpz_t *result = poly_new(step->hi + 1);
    if (step->op == FORMULA_SHARE) {
        apply_share(result, step);
    } else if (step->op == FORMULA_ADD) {
        add_operand(result, step->hi, operands[0]);
        add_operand(result, step->hi, operands[1]);
    } else if (step->op == FORMULA_MULTIPLY) {
        poly_multiply(result, step->lo, step->hi, operands[0].terms, operands[0].size,
                      operands[1].terms, operands[1].size);
    } else if (step->op == FORMULA_SCALE) {
        apply_scale(result, step, operands[0]);
    } else {
        add_operand(result, step->hi, operands[0]);
        apply_lines(result, step);
    }
    for (size_t k = 0; k < step->lo; k++)
        mpz_set_ui(result[k], 0);
    return result;
}

mpz_t *formula_evaluate(const struct formula *formula)
{
    struct operand *stack = alloc_zeroed(formula->count, sizeof *stack);
    for (size_t i = 0, depth = 0; i < formula->count; i++) {
        const struct formula_step *step = &formula->steps[i];
        const size_t base = depth - shapes[step->op].operands;
        mpz_t *result = apply(step, stack + base);
        for (; depth > base; depth--)
            poly_free(stack[depth - 1].terms, stack[depth - 1].size);
        stack[depth++] = (struct operand){result, step->hi + 1};
    }
    mpz_t *result = stack->terms;
    free(stack);
    return result;
}

void formula_free(struct formula *formula)
{
    for (size_t i = 0; i < formula->count; i++) {
        const struct formula_step *step = &formula->steps[i];
        poly_free(step->with, step->with_count);
        poly_free(step->share, step->share ? step->hi - step->lo + 1 : 0);
    }
    free(formula->steps);
    *formula = (struct formula){0};
}

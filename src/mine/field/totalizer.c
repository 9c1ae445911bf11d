#include "mine/field/totalizer.h"

/* A number from `low` to `high`, with one variable for each step between them. */
struct subtotal {
    int low, high;
    int in_layout;
    int first_variable;
};

struct tree {
    struct sat *sat;
    struct cardinality bounds;
    int leaves;
};

static int larger(int a, int b)
{
    return a > b ? a : b;
}

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

/* The literal for "at least `count`", or 0 where the range settles that. True for the layout. */
static int at_least(struct subtotal sum, int count)
{
    if (count <= sum.low || count > sum.high)
        return 0;
    const int variable = sum.first_variable + count - sum.low - 1;
    return count <= sum.in_layout ? variable : -variable;
}

/* The clause "a, b or sum". If the sum is out of its range, the conditions fail in its place. */
static void add_step(const struct tree *tree, int a, int b, int sum)
{
    const int *conditions = tree->bounds.conditions;
    sat_add_clause(tree->sat, (int[]){a, b, sum, -conditions[0], -conditions[1]}, sum ? 3 : 5);
}

/* Also forbids the pairs whose sum is not from `low` to `high`. */
static struct subtotal add_subtotals(const struct tree *tree, struct subtotal a, struct subtotal b,
                                     int low, int high)
{
    struct subtotal sum = {larger(low, a.low + b.low), smaller(high, a.high + b.high),
                           a.in_layout + b.in_layout, 0};
    if (sum.low < sum.high)
        sum.first_variable = sat_new_variables(tree->sat, sum.high - sum.low);
    for (int i = a.low; i <= a.high; i++)
        for (int j = b.low; j <= b.high; j++) {
            if (i + j > sum.low || i + j > sum.high)
                add_step(tree, -at_least(a, i), -at_least(b, j), at_least(sum, i + j));
            if (i + j < sum.high || i + j < sum.low)
                add_step(tree, at_least(a, i + 1), at_least(b, j + 1), -at_least(sum, i + j + 1));
        }
    return sum;
}

static struct subtotal sum_literals(const struct tree *tree, const int *literals, int count)
{
    if (count == 1)
        return (struct subtotal){0, 1, *literals > 0, abs(*literals)};
    const struct subtotal a = sum_literals(tree, literals, count / 2);
    const struct subtotal b = sum_literals(tree, literals + count / 2, count - count / 2);
    const struct cardinality bounds = tree->bounds;
    const int in_layout = a.in_layout + b.in_layout;
    return add_subtotals(tree, a, b,
                         larger(bounds.low - (tree->leaves - count), in_layout - bounds.drift),
                         smaller(bounds.high, in_layout + bounds.drift));
}

void totalizer_add(struct sat *sat, const int *literals, size_t count, struct cardinality bounds)
{
    const struct tree tree = {sat, bounds, (int)count};
    add_subtotals(&tree, sum_literals(&tree, literals, tree.leaves), (struct subtotal){0},
                  bounds.low, bounds.high);
}

/* A totalizer: a tree of sums, each in unary. */
#include "mine/field/tally.h"

/* A number from `low` to `high`, with one variable for each step between them. */
struct subtotal {
    int low, high;
    int in_layout;
    int first_variable;
};

struct tree {
    struct sat *sat;
    const struct region *region;
    const uint8_t *layout;
    int drift;
};

/* The literal for "at least `count`", or 0 where the range settles that. True for the layout. */
static int at_least(struct subtotal sum, int count)
{
    if (count <= sum.low || count > sum.high)
        return 0;
    const int variable = sum.first_variable + count - sum.low - 1;
    return count <= sum.in_layout ? variable : -variable;
}

/* Also forbids the pairs whose sum is not from `low` to `high`. */
static struct subtotal add_subtotals(struct sat *sat, struct subtotal a, struct subtotal b, int low,
                                     int high)
{
    struct subtotal sum = {low > a.low + b.low ? low : a.low + b.low,
                           high < a.high + b.high ? high : a.high + b.high,
                           a.in_layout + b.in_layout, 0};
    if (sum.low < sum.high)
        sum.first_variable = sat_new_variables(sat, sum.high - sum.low);
    for (int i = a.low; i <= a.high; i++)
        for (int j = b.low; j <= b.high; j++) {
            if (i + j > sum.low || i + j > sum.high)
                sat_add_clause(sat, (int[]){-at_least(a, i), -at_least(b, j), at_least(sum, i + j)},
                               3);
            if (i + j < sum.high || i + j < sum.low)
                sat_add_clause(
                    sat, (int[]){at_least(a, i + 1), at_least(b, j + 1), -at_least(sum, i + j + 1)},
                    3);
        }
    return sum;
}

static struct subtotal sum_cells(const struct tree *tree, const spot *cells, size_t count)
{
    if (count == 1) {
        const uint8_t value = tree->layout[*cells];
        return (struct subtotal){0, 1, value, sat_literal(tree->sat, *cells, value)};
    }
    const struct subtotal a = sum_cells(tree, cells, count / 2);
    const struct subtotal b = sum_cells(tree, cells + count / 2, count - count / 2);
    const int mines = a.in_layout + b.in_layout;
    return add_subtotals(tree->sat, a, b, mines - tree->drift, mines + tree->drift);
}

void tally_require(struct sat *sat, const struct region *region, const uint8_t *layout, int low,
                   int high, int drift)
{
    const struct tree tree = {sat, region, layout, drift};
    add_subtotals(sat, sum_cells(&tree, region->cells.items, region->cells.count),
                  (struct subtotal){0}, low, high);
}

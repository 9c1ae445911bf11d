/* Branches on the cells by which a board differs from an easy one. See branch.h. */
#include <math.h>

#include "base/alloc.h"
#include "base/util.h"
#include "rook/branch.h"
#include "rook/expansion.h"

/* A search for changes takes about so many looks at the board. */
#define SEARCH_LOOKS 10

enum { FREE_DEPTH = 3 };

/* Past this many cells in a line, on average, the search for long cycles is too dear. */
enum { CYCLES_MOST_DEGREE = 32 };

static int64_t difference(const struct board *board, const struct change *change)
{
    const size_t cell = board_find(board, change->row, change->col);
    return (cell == NO_CELL ? 0 : board_weight(board, cell)) - change->weight;
}

/* Adds what the easy board has in this row, but for the lines that are taken. `*next` is the first
 * change that has not been passed. */
static void add_row(struct board *easy, const struct board *board, size_t row, const bool *is_taken,
                    const struct change **next, const struct change *end)
{
    struct row_walk at = board_walk(board, row);
    for (bool has_cell = board_next(&at);;) {
        const bool is_change =
            *next < end && (*next)->row == row && (!has_cell || (*next)->col <= at.col);
        if (!is_change && !has_cell)
            return;
        const size_t col = is_change ? (*next)->col : at.col;
        const int64_t weight = is_change ? (*next)++->weight : board_weight(board, at.cell);
        if (weight && !is_taken[row] && !is_taken[board->rows + col])
            board_add(easy, row, col, weight);
        if (has_cell && at.col == col)
            has_cell = board_next(&at);
    }
}

/* The key has a bit for each change that holds a rook. */
static struct board make_summand(const struct board *board, const void *data, uint32_t key,
                                 mpz_t factor, size_t *rooks)
{
    const struct changes *changes = data;
    bool *is_taken = alloc_zeroed(board->rows + board->cols, sizeof *is_taken);
    for (; key; key &= key - 1) {
        const struct change *change = &changes->at[bits_lowest(key)];
        is_taken[change->row] = is_taken[board->rows + change->col] = true;
        mpz_mul_si(factor, factor, difference(board, change));
        ++*rooks;
    }
    struct board easy = board_new(board->rows, board->cols);
    const struct change *next = changes->at;
    for (size_t row = 0; row < board->rows; row++)
        add_row(&easy, board, row, is_taken, &next, changes->at + changes->count);
    free(is_taken);
    return easy;
}

/* Lists the placements of up to `hi` rooks on the changes, the smaller first, so that summand i + 1
 * is change i alone. The caller frees them. */
static struct summand *list_placements(const struct changes *changes, size_t hi, size_t *count)
{
    uint32_t attacks[MOST_CHANGES] = {0};
    for (size_t i = 0; i < changes->count; i++)
        for (size_t j = 0; j < i; j++)
            if (changes->at[i].row == changes->at[j].row ||
                changes->at[i].col == changes->at[j].col)
                attacks[i] |= 1U << j;
    struct summand *list = alloc_array((size_t)1 << changes->count, sizeof *list);
    list[0] = (struct summand){0};
    *count = 1;
    for (size_t next = 0; next < *count && bits_count(list[next].key) < hi; next++)
        for (size_t i = 0; i < changes->count; i++)
            if (list[next].key < 1U << i && !(list[next].key & attacks[i]))
                list[(*count)++] = (struct summand){list[next].key | 1U << i};
    return list;
}

/* Each rook on a change is taken to shorten a summand by the same ratio as it does alone. */
static void guess_seconds(struct plan *plan, size_t changes)
{
    struct expansion *expansion = plan->notes;
    struct summand *summands = expansion->summands;
    const double overhead = summands[0].seconds - plan->steps[0].seconds;
    double longest = PLAN_SECONDS;
    for (size_t i = 0; i <= changes; i++)
        longest = fmax(longest, plan->steps[i].seconds);
    for (size_t i = plan->step_count; i < expansion->count; i++) {
        double seconds = longest;
        for (uint32_t rest = summands[i].key; rest; rest &= rest - 1)
            seconds *= plan->steps[1 + bits_lowest(rest)].seconds / longest;
        summands[i].seconds = seconds + overhead;
    }
}

static int in_reading_order(const void *a, const void *b)
{
    const struct change *x = a, *y = b;
    return x->row != y->row ? (x->row > y->row) - (x->row < y->row)
                            : (x->col > y->col) - (x->col < y->col);
}

static bool price_changes(struct plan *plan, struct changes changes)
{
    if (!changes.count)
        return false;
    qsort(changes.at, changes.count, sizeof *changes.at, in_reading_order);
    struct expansion expansion = {make_summand, &changes, sizeof changes};
    expansion.summands = list_placements(&changes, plan->question.hi, &expansion.count);
    expansion_begin(plan, &expansion);
    free(expansion.summands);
    const double weight = sqrt((double)expansion.count);
    if (!expansion_sample(plan, changes.count + 1, changes.count + 1, weight))
        return false;
    guess_seconds(plan, changes.count);
    expansion_price(plan);
    return true;
}

/* Makes these changes the plan's, if that is better than what it has. */
static void try_changes(struct plan *plan, struct changes changes)
{
    struct plan other = plan_new(plan->question, plan->terms, plan->method);
    double allowance = SEARCH_LOOKS * plan_look_seconds(&plan->question.board);
    other.terms.to_beat = plan_time_to_beat(plan);
    other.terms.allowance = &allowance; /* an easy board needs no long search */
    other.terms.is_cut_short = NULL;
    const bool applies = price_changes(&other, changes);
    other.terms = plan->terms;
    plan_keep_better(plan, &other, applies);
}

/* Near the top of a plan, it searches even if others have used up the allowance. */
static bool may_search(struct plan *plan)
{
    const double search = SEARCH_LOOKS * plan_look_seconds(&plan->question.board);
    plan->seconds = INFINITY;
    return !plan->terms.is_in_branch && plan->terms.depth < MAX_DEPTH &&
           plan->terms.to_beat > 10 * search &&
           (plan->terms.depth < FREE_DEPTH || plan_spend(plan, search));
}

/* A Ferrers board has a full row, so one that is near it has a long one. */
static bool price_ferrers(struct plan *plan)
{
    const struct board *board = &plan->question.board;
    size_t longest = 0;
    for (size_t row = 0; row < board->rows; row++)
        longest = max_size(longest, board->row_cells[row]);
    if (2 * longest > board->cols && may_search(plan))
        try_changes(plan, changes_to_ferrers(board));
    return plan->notes;
}

/* Where all lines are filled, one broken tie undoes a whole ring of blocks. */
static bool price_ties(struct plan *plan)
{
    const struct board *board = &plan->question.board;
    if (board->cells > CYCLES_MOST_DEGREE * board->rows || !may_search(plan))
        return false;
    const struct changes ties = changes_without_long_cycles(board);
    if (ties.count <= MOST_TIES)
        try_changes(plan, ties);
    if (ties.count > 1 && plan->question.lo == board->cols)
        try_changes(plan, (struct changes){1, {ties.at[0]}});
    return plan->notes;
}

const struct method method_branch_ferrers = {"branch", true, price_ferrers, expansion_count,
                                             .split = expansion_split};
const struct method method_branch_ties = {"branch", true, price_ties, expansion_count,
                                          .split = expansion_split};

/* Slices a sweep, as tensor networks are sliced, to trade time for memory or to split it into
 * parts.
 *
 * A line that is open across the widest stages doubles them. Cut the order there. Either the line
 * has its rook on a cell before the cut, or it does not. In the first case its later cells can go,
 * and in the second its earlier ones, and in neither is it open at the cut. So s such lines give
 * 2^s slices, whose widest stages are 2^s times smaller. Only the sweep bids for a slice: see
 * struct line_mark. */
#include <math.h>

#include "base/alloc.h"
#include "base/util.h"
#include "rook/expansion.h"
#include "rook/sweep/order.h"

enum { MOST_SLICED = 20, SAMPLES = 2 };

/* The longest part may get this many times the mean number of slices. */
#define MOST_UNEVEN 1.2

struct slicing {
    uint32_t count;
    struct cut {
        uint32_t line;
        uint32_t place; /* a cell is early if the line across it has this place or an earlier one */
    } cuts[MOST_SLICED];
    uint32_t places[]; /* of each line in the order */
};

/* Bit i of the key says that the line of cut i has its rook on an early cell. */
static bool stays(const struct slicing *slicing, uint32_t key, size_t row, size_t col_line)
{
    for (size_t i = 0; i < slicing->count; i++) {
        const struct cut cut = slicing->cuts[i];
        if (cut.line != row && cut.line != col_line)
            continue;
        const bool is_early = slicing->places[cut.line == row ? col_line : row] <= cut.place;
        if (is_early != (key >> i & 1))
            return false;
    }
    return true;
}

/* A line that must be filled early is closed right after its cut. */
static struct line_mark mark_of(const struct board *board, const struct slicing *slicing,
                                uint32_t key, size_t line)
{
    for (size_t i = 0; i < slicing->count; i++)
        if (slicing->cuts[i].line == line && key >> i & 1)
            return (struct line_mark){2 * slicing->cuts[i].place + 1, true};
    return (struct line_mark){2 * slicing->places[line],
                              board->marks && board->marks[line].must_fill};
}

static struct board make_slice(const struct board *board, const void *data, uint32_t key,
                               mpz_t factor, size_t *rooks)
{
    struct board slice = board_new(board->rows, board->cols);
    for (size_t row = 0; row < board->rows; row++)
        for (struct row_walk at = board_walk(board, row); board_next(&at);)
            if (stays(data, key, row, board->rows + at.col))
                board_add(&slice, row, at.col, board_weight(board, at.cell));
    *rooks = 0;
    for (size_t line = 0; line < board->rows + board->cols; line++)
        if (!board_line_cells(&slice, line) && mark_of(board, data, key, line).must_fill)
            mpz_set_ui(factor, 0);
    board_tidy(&slice);
    slice.marks = alloc_array(slice.rows + slice.cols, sizeof *slice.marks);
    for (size_t line = 0; line < slice.rows + slice.cols; line++) {
        const bool is_row = (line < slice.rows) != slice.turned;
        slice.marks[line] = mark_of(board, data, key, slice.origin[line] + !is_row * board->rows);
    }
    return slice;
}

/* The stages from + 1 to `to`, in which a vertex is open and no neighbour of it is closed. */
struct gap {
    uint32_t vertex, from, to;
    double weight;
};

/* Of the vertices that are not yet sliced, the gap with the greatest sum of squared costs. The
 * squares favour the peak. */
static struct gap heaviest_gap(const struct sweep_graph *graph, const uint32_t *order,
                               const struct slicing *slicing, const double *costs)
{
    double *sums = alloc_zeroed(graph->lines + 1, sizeof *sums);
    uint32_t *since =
        alloc_zeroed(graph->lines, sizeof *since); /* + 1: its last closed neighbour */
    struct gap best = {0};
    for (uint32_t place = 0; place < graph->lines; place++) {
        const uint32_t closed = order[place];
        sums[place + 1] = sums[place] + costs[place + 1] * costs[place + 1];
        for (size_t edge = graph->first[closed]; edge <= graph->first[closed + 1]; edge++) {
            const uint32_t vertex = edge < graph->first[closed + 1] ? graph->met[edge] : closed;
            const uint32_t line = graph->names[vertex], from = since[vertex] - 1;
            if (slicing->places[line] < place)
                continue;
            bool is_heaviest = since[vertex] && sums[place] - sums[from] > best.weight;
            for (size_t i = 0; is_heaviest && i < slicing->count; i++)
                is_heaviest = slicing->cuts[i].line != line;
            if (is_heaviest)
                best = (struct gap){vertex, from, place, sums[place] - sums[from]};
            since[vertex] = place + 1;
        }
    }
    free(sums);
    free(since);
    return best;
}

struct profile {
    double total, peak;
};

static struct profile profile_of(const double *costs, size_t lines)
{
    struct profile profile = {0, 0};
    for (size_t i = 1; i <= lines; i++)
        profile = (struct profile){profile.total + costs[i], fmax(profile.peak, costs[i])};
    return profile;
}

static bool is_even(double slices, double parts)
{
    return parts < 2 || ceil(slices / parts) * parts <= MOST_UNEVEN * slices;
}

/* The list of slices, which a bid holds twice, gets an eighth of the memory. The rest is left to
 * the plans that may beat the bid. */
static size_t most_cuts(const struct plan *plan)
{
    const size_t slices = plan->terms.budget.bytes / 8 / sizeof(struct summand);
    return (size_t)fmin(MOST_SLICED, log2((double)slices + 1));
}

/* Returns whether the largest stage can shrink enough. */
static bool choose_cuts(struct slicing *slicing, const struct order_search *search,
                        const uint32_t *order, struct slicing_goal goal, size_t most)
{
    const struct sweep_graph *graph = search->graph;
    double *costs = order_stage_costs(search, order);
    struct profile profile = profile_of(costs, graph->lines);
    const double most_peak = profile.peak / goal.shrink;
    while (slicing->count < most &&
           (profile.peak > most_peak ||
            (!is_even(exp2(slicing->count), goal.parts) && profile.total > goal.least_cost))) {
        const struct gap gap = heaviest_gap(graph, order, slicing, costs);
        if (gap.from == gap.to)
            break;
        slicing->cuts[slicing->count++] = (struct cut){graph->names[gap.vertex], gap.from};
        for (size_t i = gap.from + 1; i <= gap.to; i++)
            costs[i] /= 2;
        profile = profile_of(costs, graph->lines);
    }
    free(costs);
    return slicing->count && profile.peak <= most_peak;
}

/* Each slice is followed by its opposite, so that the first two are a fair sample. */
static void begin(struct plan *plan, const struct slicing *slicing, size_t bytes)
{
    const uint32_t count = 1U << slicing->count;
    struct summand *slices = alloc_zeroed(count, sizeof *slices);
    for (uint32_t i = 0; i < count; i++)
        slices[i].key = i % 2 ? count - 1 - i / 2 : i / 2;
    expansion_begin(plan, &(struct expansion){make_slice, slicing, bytes, count, slices, true});
    free(slices);
}

bool slices_price(struct plan *plan, const struct order_search *search, const uint32_t *order,
                  struct slicing_goal goal)
{
    const struct sweep_graph *graph = search->graph;
    const size_t bytes = sizeof(struct slicing) + graph->lines * sizeof(uint32_t);
    struct slicing *slicing = alloc_zeroed(1, bytes);
    for (uint32_t place = 0; place < graph->lines; place++)
        slicing->places[graph->names[order[place]]] = place;
    if (choose_cuts(slicing, search, order, goal, most_cuts(plan)))
        begin(plan, slicing, bytes);
    free(slicing);
    if (!plan->notes || !expansion_sample(plan, SAMPLES, SAMPLES, 1))
        return false;
    expansion_price(plan);
    return true;
}

/* The sweep prices it, once it has an order. */
const struct method method_slices = {
    .name = "slices", .takes_weights = true, .count = expansion_count, .split = expansion_split};

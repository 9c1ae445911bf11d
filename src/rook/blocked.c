/* In a maximum flow, the rows that a short row can reach are a Hall violator. If they lack just one
 * piece it is minimal. Otherwise each row is withdrawn in turn, and stays out if the rest are still
 * short. Columns in need are the rows of the transposed board. */
#include "rook/blocked.h"

#include <string.h>

#include "base/alloc.h"
#include "base/util.h"
#include "rook/capacity/flow.h"

/* Short rows are tried, for the one that reaches the fewest, until this many cells were seen. */
#define SEARCH_CELLS ((size_t)1 << 24)

struct violator {
    struct flow flow;
    bool *has_row;
    size_t rows, shortfall;
};

/* Makes the violator the rows among the first `reached` lines of the flow's queue. */
static void narrow(struct violator *violator, size_t reached)
{
    struct flow *flow = &violator->flow;
    memset(violator->has_row, 0, flow->board->rows);
    violator->rows = violator->shortfall = 0;
    for (const uint32_t *line = flow->queue; line < flow->queue + reached; line++) {
        if (*line >= flow->board->rows)
            continue;
        violator->has_row[*line] = true;
        violator->rows++;
        violator->shortfall += flow->capacity[*line] - flow->load[*line];
    }
    for (size_t row = 0; row < flow->board->rows; row++)
        if (!violator->has_row[row])
            flow_clear_row(flow, row);
}

/* The short row that reaches the fewest rows, or the number of rows if none is short. */
static size_t pick_short_row(struct flow *flow)
{
    const struct board *board = flow->board;
    size_t best = board->rows, fewest = SIZE_MAX;
    for (size_t row = 0, cells = 0; row < board->rows && cells < SEARCH_CELLS; row++) {
        size_t rows = 0;
        for (size_t i = flow_fill_row(flow, row); i--;) {
            rows += flow->queue[i] < board->rows;
            cells += flow->queue[i] < board->rows ? board->row_cells[flow->queue[i]] : 0;
        }
        if (rows && rows < fewest) {
            fewest = rows;
            best = row;
        }
    }
    return best;
}

static void make_minimal(struct violator *violator)
{
    struct flow *flow = &violator->flow;
    const size_t rows = flow->board->rows;
    for (size_t out = 0; out < rows && violator->shortfall > 1; out++) {
        if (!violator->has_row[out])
            continue;
        flow_clear_row(flow, out);
        size_t reached = 0;
        for (size_t row = 0; row < rows && !reached; row++)
            reached = row != out && violator->has_row[row] ? flow_fill_row(flow, row) : 0;
        if (reached)
            narrow(violator, reached);
    }
}

/* Marks the rows of a violator among the lines of the board's source, and returns their number. */
static size_t mark_violator(const struct board *board, const uint32_t *capacity,
                            const struct matrix *source, bool *is_marked)
{
    uint32_t *own = capacities_of(board, capacity, source->rows);
    struct violator violator = {flow_new(board, own, SIZE_MAX), alloc_zeroed(board->rows, 1)};
    const size_t short_row = pick_short_row(&violator.flow);
    if (short_row < board->rows) {
        narrow(&violator, flow_fill_row(&violator.flow, short_row));
        make_minimal(&violator);
    }
    for (size_t row = 0; row < board->rows; row++)
        is_marked[board->origin[row] + board->turned * source->rows] = violator.has_row[row];
    flow_free(&violator.flow);
    free(violator.has_row);
    free(own);
    return violator.rows;
}

/* The board's rows are the source's lines from `first` up to `end`. Marks one of those that has too
 * few cells even by itself, which the flow does not show, or returns false. */
static bool mark_lone_line(const struct board *board, const uint32_t *capacity, size_t first,
                           size_t end, bool *is_marked)
{
    for (size_t line = first, row = 0; line < end; line++) {
        const bool is_on_board = row < board->rows && first + board->origin[row] == line;
        if (capacity[line] > (is_on_board ? board->row_cells[row++] : 0))
            return is_marked[line] = true;
    }
    return false;
}

/* Marks the lines that cross the needy ones. A cell holds one piece, so each gives at most one to
 * each of them. */
static void add_partners(struct blocked *blocked, const struct board *board,
                         const uint32_t *capacity, size_t first, size_t first_partner)
{
    uint32_t *given = alloc_zeroed(board->cols, sizeof *given);
    for (size_t row = 0; row < board->rows; row++) {
        if (!blocked->is_involved[first + board->origin[row]])
            continue;
        for (struct row_walk at = board_walk(board, row); board_next(&at);) {
            const size_t partner = first_partner + board->origin[board->rows + at.col];
            blocked->is_involved[partner] = true;
            blocked->gets += given[at.col]++ < capacity[partner];
        }
    }
    free(given);
}

/* For the side that is the board's rows. */
static struct blocked find_on_side(const struct board *board, const uint32_t *capacity,
                                   const struct matrix *source)
{
    const size_t lines = source->rows + source->cols;
    const size_t first = board->turned ? source->rows : 0, end = first ? lines : source->rows;
    struct blocked blocked = {board->turned, .is_involved = alloc_zeroed(lines, sizeof(bool))};
    blocked.needy = mark_lone_line(board, capacity, first, end, blocked.is_involved)
                        ? 1
                        : mark_violator(board, capacity, source, blocked.is_involved);
    for (size_t line = first; line < end; line++)
        blocked.needs += blocked.is_involved[line] ? capacity[line] : 0;
    add_partners(&blocked, board, capacity, first, source->rows - first);
    return blocked;
}

struct blocked blocked_find(const struct matrix *matrix, const uint32_t *capacity)
{
    const size_t lines = matrix->rows + matrix->cols;
    uint32_t *room = alloc_array(lines, sizeof *room);
    size_t sums[2] = {0};
    for (size_t line = 0; line < lines; line++)
        sums[line >= matrix->rows] += room[line] = capacity ? capacity[line] : 1;
    struct board boards[2] = {board_from_matrix(matrix)};
    boards[1] = board_transposed(&boards[0]);
    struct blocked best = {0};
    for (size_t side = 0; side < 2 && best.needy != 1; side++) {
        if (!sums[side] || sums[side] > sums[!side])
            continue;
        const struct blocked next = find_on_side(&boards[side != boards->turned], room, matrix);
        const bool is_better = !best.needy || next.needy < best.needy;
        free(is_better ? best.is_involved : next.is_involved);
        best = is_better ? next : best;
    }
    board_free(&boards[0]);
    board_free(&boards[1]);
    free(room);
    return best;
}

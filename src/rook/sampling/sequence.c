#include "rook/sampling/sequence.h"

#include <assert.h>

#include "base/alloc.h"

#define ROW_SECONDS 100e-9  /* laying out a row, */
#define CELL_SECONDS 4e-9   /* and each of its cells */
#define UPDATE_SECONDS 2e-9 /* an update in the greedy order */

/* The greedy order may make this many updates. Denser boards gain nothing by it. */
#define GREEDY_EFFORT 2e7

struct ranked_row {
    double freedom; /* the sum over its cells of 1 / (the cells in that column) */
    double overlap; /* the mean over its columns of the fraction of rows that have had a step */
    uint32_t row;
};

static int by_freedom(const void *left, const void *right)
{
    const struct ranked_row *a = left, *b = right;
    return (a->freedom != b->freedom ? a->freedom < b->freedom : a->row < b->row) ? -1 : 1;
}

static double greedy_effort(const struct board *board)
{
    double effort = (double)board->rows * (double)board->rows / 2;
    for (size_t col = 0; col < board->cols; col++)
        effort += (double)board->col_cells[col] * board->col_cells[col];
    return effort;
}

/* A sampler errs less the fewer columns are half settled, so the row with most overlap is next. */
static void order_greedily(const struct board *board, struct ranked_row *rows)
{
    struct board turned = board_transposed(board);
    uint32_t *place = alloc_array(board->rows, sizeof *place);
    for (uint32_t i = 0; i < board->rows; i++)
        place[rows[i].row] = i;
    for (uint32_t step = 0; step < board->rows; step++) {
        uint32_t best = step;
        for (uint32_t i = step + 1; i < board->rows; i++)
            best = rows[i].overlap > rows[best].overlap ? i : best;
        const struct ranked_row next = rows[best];
        rows[best] = rows[step];
        place[rows[best].row] = best;
        rows[step] = next;
        place[next.row] = step;
        for (struct row_walk at = board_walk(board, next.row); board_next(&at);)
            for (struct row_walk other = board_walk(&turned, at.col); board_next(&other);)
                rows[place[other.col]].overlap +=
                    1 / ((double)board->col_cells[at.col] * board->row_cells[other.col]);
    }
    free(place);
    board_free(&turned);
}

bool sequence_is_sparse(const struct board *board)
{
    return board->cells * 4 < board->rows * board->cols && greedy_effort(board) <= GREEDY_EFFORT;
}

static uint32_t *order_rows(const struct board *board, bool is_greedy, size_t start)
{
    struct ranked_row *rows = alloc_zeroed(board->rows, sizeof *rows);
    for (uint32_t row = 0; row < board->rows; row++) {
        rows[row] = (struct ranked_row){.overlap = row == start, .row = row};
        for (struct row_walk at = board_walk(board, row); board_next(&at);)
            rows[row].freedom += 1.0 / board->col_cells[at.col];
    }
    qsort(rows, board->rows, sizeof *rows, by_freedom);
    if (is_greedy)
        order_greedily(board, rows);
    uint32_t *order = alloc_array(board->rows, sizeof *order);
    for (size_t step = 0; step < board->rows; step++)
        order[step] = rows[step].row;
    free(rows);
    return order;
}

uint32_t *sequence_plain_order(const struct board *board)
{
    return order_rows(board, false, NO_START);
}

uint32_t *sequence_order(const struct board *board, size_t start)
{
    return order_rows(board, greedy_effort(board) <= GREEDY_EFFORT, start);
}

double sequence_seconds(const struct board *board, bool is_plain)
{
    const double effort = is_plain ? 0 : greedy_effort(board);
    return ROW_SECONDS * (double)board->rows + CELL_SECONDS * (double)board->cells +
           (effort <= GREEDY_EFFORT ? UPDATE_SECONDS * effort : 0);
}

static void add_option(struct sequence *sequence, uint32_t step, size_t col, double weight)
{
    if (sequence->weight)
        sequence->weight[sequence->options] = weight;
    sequence->col[sequence->options++] = (uint32_t)col;
    sequence->opens[col] = step < sequence->opens[col] ? step : sequence->opens[col];
    sequence->closes[col] = step;
}

struct sequence sequence_new(const struct board *board, size_t rooks, uint32_t *order)
{
    assert(rooks <= board->rows);
    const size_t room = board->cells + board->rows;
    struct sequence sequence = {
        .steps = board->rows,
        .rooks = rooks,
        .padding = board->cols,
        .idle = board->rows - rooks,
        .first = alloc_zeroed(board->rows + 1, sizeof *sequence.first),
        .col = alloc_array(room, sizeof *sequence.col),
        .weight = board->weights ? alloc_array(room, sizeof *sequence.weight) : NULL,
        .opens = alloc_array(board->cols + 1, sizeof *sequence.opens),
        .closes = alloc_zeroed(board->cols + 1, sizeof *sequence.closes),
    };
    sequence.row = order;
    for (size_t col = 0; col <= board->cols; col++)
        sequence.opens[col] = UINT32_MAX;
    for (uint32_t step = 0; step < sequence.steps; step++) {
        for (struct row_walk at = board_walk(board, sequence.row[step]); board_next(&at);)
            add_option(&sequence, step, at.col, board_real(board, at.cell));
        if (sequence.idle)
            add_option(&sequence, step, sequence.padding, 1);
        sequence.first[step + 1] = (uint32_t)sequence.options;
        sequence.widest = max_size(sequence.widest, sequence.options - sequence.first[step]);
    }
    return sequence;
}

void sequence_free(struct sequence *sequence)
{
    free(sequence->row);
    free(sequence->first);
    free(sequence->col);
    free(sequence->weight);
    free(sequence->opens);
    free(sequence->closes);
}

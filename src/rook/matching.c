#include "rook/matching.h"

#include <assert.h>
#include <string.h>

#include "base/alloc.h"

struct search {
    const struct board *board;
    struct matching matching;
    uint64_t *taken, *seen; /* columns */
    uint32_t *queue;        /* rows */
    uint32_t *reached;      /* the column through which each was queued */
    uint32_t *wanted_by;    /* for a queued row, the row that wants its column */
};

/* A column of `row` without a rook, or UNMATCHED. */
static uint32_t free_column(const struct search *search, size_t row)
{
    const struct board *board = search->board;
    for (size_t i = board->begin[row]; i < board->end[row]; i++) {
        const struct stretch *cells = &board->stretches[i];
        if (cells->bits & ~search->taken[cells->word])
            return cells->word * WORD_BITS +
                   (uint32_t)bits_lowest(cells->bits & ~search->taken[cells->word]);
    }
    return UNMATCHED;
}

/* Moves `row` to the free column `col`, the row that wants its column to the column that this
 * frees, and so on. */
static void shift_rooks(struct search *search, uint32_t row, uint32_t col)
{
    struct matching *matching = &search->matching;
    bits_set(search->taken, col);
    for (; col != UNMATCHED; row = search->wanted_by[row]) {
        uint32_t freed = matching->col_of[row];
        matching->col_of[row] = col;
        matching->row_of[col] = row;
        col = freed;
    }
    matching->size++;
}

/* Looks breadth first for an augmenting path. The columns that a failed search saw lead nowhere,
 * so they stay marked for good. */
static void place_row(struct search *search, uint32_t start)
{
    const struct board *board = search->board;
    size_t queued = 0;
    search->queue[queued++] = start;
    for (size_t next = 0; next < queued; next++) {
        uint32_t row = search->queue[next], col = free_column(search, row);
        if (col != UNMATCHED) {
            shift_rooks(search, row, col);
            for (size_t i = 1; i < queued; i++)
                bits_clear(search->seen, search->reached[i]);
            return;
        }
        for (size_t i = board->begin[row]; i < board->end[row]; i++) {
            const size_t word = board->stretches[i].word;
            uint64_t fresh = board->stretches[i].bits & ~search->seen[word];
            search->seen[word] |= fresh;
            for (; fresh; fresh &= fresh - 1) {
                uint32_t owner = search->matching.row_of[word * WORD_BITS + bits_lowest(fresh)];
                search->wanted_by[owner] = row;
                search->reached[queued] = search->matching.col_of[owner];
                search->queue[queued++] = owner;
            }
        }
    }
}

struct matching matching_find(const struct board *board, size_t enough)
{
    const size_t lines = board->rows + board->cols;
    uint32_t *partners = alloc_array(lines, sizeof *partners);
    memset(partners, 0xff, lines * sizeof *partners);
    struct search search = {
        .board = board,
        .matching = {.col_of = partners, .row_of = partners + board->rows},
        .taken = alloc_zeroed(bits_words(board->cols), sizeof *search.taken),
        .seen = alloc_zeroed(bits_words(board->cols), sizeof *search.seen),
        .queue = alloc_array(board->rows, sizeof *search.queue),
        .reached = alloc_array(board->rows, sizeof *search.reached),
        .wanted_by = alloc_zeroed(board->rows, sizeof *search.wanted_by),
    };
    for (uint32_t row = 0; row < board->rows && search.matching.size < enough; row++)
        place_row(&search, row);
    free(search.taken);
    free(search.seen);
    free(search.queue);
    free(search.reached);
    free(search.wanted_by);
    return search.matching;
}

void matching_free(struct matching *matching)
{
    free(matching->col_of);
}

size_t matching_size(const struct board *board, size_t enough)
{
    struct matching matching = matching_find(board, enough);
    matching_free(&matching);
    return matching.size;
}

/* The columns that can be reached from a free row by displacing rooks, and the rows that cannot. */
bool *matching_cover(const struct board *board, const struct matching *matching)
{
    bool *covered = alloc_zeroed(board->rows + board->cols, sizeof *covered);
    uint32_t *queue = alloc_array(board->rows, sizeof *queue);
    size_t queued = 0;
    for (uint32_t row = 0; row < board->rows; row++) {
        covered[row] = matching->col_of[row] != UNMATCHED;
        if (!covered[row])
            queue[queued++] = row;
    }
    for (size_t next = 0; next < queued; next++) {
        for (struct row_walk at = board_walk(board, queue[next]); board_next(&at);) {
            if (covered[board->rows + at.col])
                continue;
            const uint32_t owner = matching->row_of[at.col];
            assert(owner != UNMATCHED);
            covered[board->rows + at.col] = true;
            covered[owner] = false;
            queue[queued++] = owner;
        }
    }
    free(queue);
    return covered;
}

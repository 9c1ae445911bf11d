#include "rook/sweep/graph.h"

#include "base/alloc.h"

struct graph graph_new(const struct board *board)
{
    struct graph graph = {.rows = board->rows, .lines = board->rows + board->cols};
    graph.first = alloc_array(graph.lines + 1, sizeof *graph.first);
    graph.met = alloc_array(2 * board->cells, sizeof *graph.met);
    /* Each list fills from its end, which leaves `first` at its start. */
    uint32_t end = 0;
    for (size_t line = 0; line < graph.lines; line++) {
        end += line < board->rows ? board->row_cells[line] : board->col_cells[line - board->rows];
        graph.first[line] = end;
    }
    graph.first[graph.lines] = end;
    for (uint32_t row = 0; row < board->rows; row++) {
        for (struct bits_walk col = board_walk(board, row); bits_next(&col);) {
            graph.met[--graph.first[row]] = (uint32_t)(board->rows + col.index);
            graph.met[--graph.first[board->rows + col.index]] = row;
        }
    }
    return graph;
}

void graph_free(struct graph *graph)
{
    free(graph->first);
    free(graph->met);
}

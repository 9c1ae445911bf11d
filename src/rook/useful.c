/* Fix one largest placement. A cell lets its row displace the owner of its column, and is of use if
 * the displacing can come full circle (Dulmage and Mendelsohn). All free columns belong to one
 * further node, which can displace any row, so such cells join strongly connected nodes. The only
 * others of use are those of a row that can do without a rook, which is one outside the cover. */
#include "rook/matching.h"

#include "base/alloc.h"
#include "base/util.h"

struct node {
    struct row_walk arcs;  /* the columns that are left to follow */
    struct node *caller;   /* in the depth-first search */
    struct node *below;    /* on the stack of nodes without a component */
    size_t arrival, reach; /* from 1: when it was reached, and the earliest that it leads back to */
    struct node *component;
};

struct digraph {
    const struct matching *matching;
    struct node *nodes, *spare; /* one for each row, and then the one for the free columns */
};

static struct node *owner(const struct digraph *graph, size_t col)
{
    const uint32_t row = graph->matching->row_of[col];
    return row == UNMATCHED ? graph->spare : &graph->nodes[row];
}

/* Tarjan's algorithm, from the spare node, which reaches all rows with a rook. */
static void find_components(const struct digraph *graph)
{
    struct node *node = graph->spare, *top = node;
    size_t arrivals = node->arrival = node->reach = 1;
    while (node) {
        if (board_next(&node->arcs)) {
            struct node *next = owner(graph, node->arcs.col);
            if (!next->arrival) {
                next->arrival = next->reach = ++arrivals;
                next->caller = node;
                next->below = top;
                top = node = next;
            } else if (!next->component) {
                node->reach = min_size(node->reach, next->arrival);
            }
            continue;
        }
        if (node->reach == node->arrival)
            for (; !node->component; top = top->below)
                top->component = node;
        else
            node->caller->reach = min_size(node->caller->reach, node->reach);
        node = node->caller;
    }
}

struct board useful_cells(const struct board *board, const struct matching *matching)
{
    struct node *nodes = alloc_zeroed(board->rows + 1, sizeof *nodes);
    const struct digraph graph = {matching, nodes, nodes + board->rows};
    struct board taken = board_new(1, board->cols);
    for (size_t row = 0; row < board->rows; row++)
        nodes[row].arcs = board_walk(board, row);
    for (size_t col = 0; col < board->cols; col++)
        if (matching->row_of[col] != UNMATCHED)
            board_add(&taken, 0, col, 1);
    graph.spare->arcs = board_walk(&taken, 0);
    find_components(&graph);
    bool *covered = matching_cover(board, matching);
    struct board useful = board_new(board->rows, board->cols);
    for (size_t row = 0; row < board->rows; row++)
        for (struct row_walk at = board_walk(board, row); board_next(&at);)
            if (!covered[row] || owner(&graph, at.col)->component == nodes[row].component)
                board_add(&useful, row, at.col, board_weight(board, at.cell));
    board_free(&taken);
    free(nodes);
    free(covered);
    return useful;
}

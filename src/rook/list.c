/* Uno's binary partition. Two placements differ by alternating cycles, so there is a second one
 * just if this graph has a cycle: a row points to the owner of each column that it could move to,
 * and to IDLE if it has a rook to give up. IDLE points to the rows without a rook. VACANT owns the
 * free columns, and points to the rows with a rook, whose column it could have in return.
 *
 * A cycle gives a new placement, and a rook that moves. The rest of the list then splits into the
 * placements that keep that rook and those that ban its cell, and one of each is known. */
#include "rook/list.h"

#include <string.h>

#include "base/alloc.h"
#include "rook/matching.h"

enum row_state { OPEN, ON_PATH, SETTLED };

/* A node on the path of the depth-first search. */
struct list_visit {
    uint32_t node;
    uint32_t next;        /* IDLE: the row that was tried last. VACANT: the rook to try next. */
    struct row_walk arcs; /* a row's */
    bool may_idle;        /* its arc to IDLE is still to try */
};

struct list_split {
    size_t cell, other; /* the rook's, and the placement without it */
    size_t settled;     /* how many nodes were before */
    bool is_banned;
};

struct lister {
    const struct board *board;
    size_t k;
    uint32_t idle, vacant; /* the two nodes after the rows */

    struct cell *cells; /* of the placements so far */
    size_t count, capacity, current;
    uint32_t *col_of, *row_of; /* the current one */

    uint64_t *banned; /* a bit for each cell */
    uint8_t *state;   /* of each node. A settled one lies on no cycle, or may not. */
    uint32_t *trail;  /* the settled nodes, in order */
    size_t settled;
    uint32_t *before, *after; /* a ring of the rows that are not settled, from `ring` */
    uint32_t ring;
    struct list_visit *path;
};

static const struct cell *rooks_of(const struct lister *lister, size_t placement)
{
    return lister->cells + placement * lister->k;
}

static void settle(struct lister *lister, uint32_t node)
{
    lister->state[node] = SETTLED;
    lister->trail[lister->settled++] = node;
    lister->after[lister->before[node]] = lister->after[node];
    lister->before[lister->after[node]] = lister->before[node];
}

static void unsettle(struct lister *lister, size_t settled)
{
    while (lister->settled > settled) {
        const uint32_t node = lister->trail[--lister->settled];
        lister->state[node] = OPEN;
        lister->after[lister->before[node]] = lister->before[lister->after[node]] = node;
    }
}

static void make_current(struct lister *lister, size_t placement)
{
    const struct cell *old = rooks_of(lister, lister->current), *new = rooks_of(lister, placement);
    for (size_t i = 0; i < lister->k; i++)
        lister->col_of[old[i].row] = lister->row_of[old[i].col] = UNMATCHED;
    for (size_t i = 0; i < lister->k; i++) {
        lister->col_of[new[i].row] = (uint32_t) new[i].col;
        lister->row_of[new[i].col] = (uint32_t) new[i].row;
    }
    lister->current = placement;
}

/* The node that the visit's next arc points to, or UNMATCHED. */
static uint32_t follow(const struct lister *lister, struct list_visit *visit)
{
    if (visit->node == lister->vacant)
        return visit->next < lister->k
                   ? (uint32_t)rooks_of(lister, lister->current)[visit->next++].row
                   : UNMATCHED;
    if (visit->node == lister->idle) {
        while ((visit->next = lister->after[visit->next]) != lister->ring)
            if (visit->next < lister->idle && lister->col_of[visit->next] == UNMATCHED)
                return visit->next;
        return UNMATCHED;
    }
    while (board_next(&visit->arcs)) {
        const uint32_t owner = lister->row_of[visit->arcs.col];
        if (owner != visit->node && !bits_has(lister->banned, visit->arcs.cell))
            return owner == UNMATCHED ? lister->vacant : owner;
    }
    const bool idles = visit->may_idle;
    visit->may_idle = false;
    return idles ? lister->idle : UNMATCHED;
}

static struct list_visit arrive(struct lister *lister, uint32_t node)
{
    lister->state[node] = ON_PATH;
    if (node >= lister->idle)
        return (struct list_visit){.node = node, .next = node == lister->idle ? lister->ring : 0};
    return (struct list_visit){node, 0, board_walk(lister->board, node),
                               lister->col_of[node] != UNMATCHED};
}

/* Searches depth first, and settles the nodes that lead to no cycle. Returns the length of a cycle,
 * which it leaves at the start of the path, or 0. */
static size_t find_cycle_from(struct lister *lister, uint32_t root)
{
    struct list_visit *path = lister->path;
    size_t depth = 1;
    path[0] = arrive(lister, root);
    while (depth) {
        const uint32_t next = follow(lister, &path[depth - 1]);
        if (next == UNMATCHED) {
            settle(lister, path[--depth].node);
        } else if (lister->state[next] == OPEN) {
            path[depth++] = arrive(lister, next);
        } else if (lister->state[next] == ON_PATH) {
            size_t start = 0;
            for (size_t i = 0; i < depth; i++) {
                lister->state[path[i].node] = OPEN;
                start = path[i].node == next ? i : start;
            }
            memmove(path, path + start, (depth - start) * sizeof *path);
            return depth - start;
        }
    }
    return 0;
}

/* Every cycle has a row with a rook. */
static size_t find_cycle(struct lister *lister)
{
    size_t length = 0;
    for (size_t i = 0; i < lister->k && !length; i++) {
        const uint32_t row = (uint32_t)rooks_of(lister, lister->current)[i].row;
        if (lister->state[row] == OPEN)
            length = find_cycle_from(lister, row);
    }
    return length;
}

/* Adds the placement that a cycle leads to, and returns a row whose rook it moves. */
static uint32_t add_placement(struct lister *lister, size_t length)
{
    const size_t k = lister->k;
    lister->cells =
        alloc_grow(lister->cells, &lister->capacity, (lister->count + 1) * k, sizeof(struct cell));
    struct cell *rooks = lister->cells + lister->count++ * k, *end = rooks, joiner = {UNMATCHED, 0};
    uint32_t moved = UNMATCHED;
    for (const struct list_visit *visit = lister->path; visit < lister->path + length; visit++) {
        if (visit->node >= lister->idle)
            continue;
        if (lister->col_of[visit->node] == UNMATCHED) {
            joiner = (struct cell){visit->node, visit->arcs.col};
            continue;
        }
        moved = visit->node;
        lister->col_of[moved] = visit->may_idle ? (uint32_t)visit->arcs.col : UNMATCHED;
    }
    const struct cell *old = rooks_of(lister, lister->current);
    for (size_t i = 0; i < k; i++) {
        if (lister->col_of[old[i].row] != UNMATCHED)
            *end++ = (struct cell){old[i].row, lister->col_of[old[i].row]};
        lister->col_of[old[i].row] = (uint32_t)old[i].col;
    }
    if (joiner.row != UNMATCHED) {
        for (; end > rooks && end[-1].row > joiner.row; end--)
            *end = end[-1];
        *end = joiner;
    }
    return moved;
}

static void list_rest(struct lister *lister, size_t most)
{
    struct list_split *splits = NULL;
    size_t depth = 0, room = 0;
    while (lister->count < most) {
        const size_t length = find_cycle(lister);
        if (length) {
            const uint32_t row = add_placement(lister, length);
            splits = alloc_grow(splits, &room, depth + 1, sizeof *splits);
            splits[depth++] =
                (struct list_split){board_find(lister->board, row, lister->col_of[row]),
                                    lister->count - 1, lister->settled, false};
            settle(lister, row);
            continue;
        }
        for (; depth && splits[depth - 1].is_banned; depth--)
            bits_clear(lister->banned, splits[depth - 1].cell);
        if (!depth)
            break;
        struct list_split *split = &splits[depth - 1];
        unsettle(lister, split->settled);
        bits_set(lister->banned, split->cell);
        split->is_banned = true;
        make_current(lister, split->other);
    }
    free(splits);
}

/* `first` has k rooks, and is changed. */
static size_t list_from(const struct board *board, struct matching first, size_t most,
                        struct cell **cells)
{
    const uint32_t rows = (uint32_t)board->rows, nodes = rows + 2;
    struct lister lister = {
        .board = board,
        .k = first.size,
        .idle = rows,
        .vacant = rows + 1,
        .cells = alloc_array(first.size, sizeof(struct cell)),
        .count = 1,
        .capacity = first.size,
        .col_of = first.col_of,
        .row_of = first.row_of,
        .banned = alloc_zeroed(board->cells / WORD_BITS + 1, sizeof(uint64_t)),
        .state = alloc_zeroed(nodes, sizeof(uint8_t)),
        .trail = alloc_array(nodes, sizeof(uint32_t)),
        .before = alloc_array(nodes + 1, sizeof(uint32_t)),
        .after = alloc_array(nodes + 1, sizeof(uint32_t)),
        .ring = nodes,
        .path = alloc_array(nodes, sizeof(struct list_visit)),
    };
    for (uint32_t node = 0; node <= nodes; node++) {
        lister.before[node] = node ? node - 1 : nodes;
        lister.after[node] = node < nodes ? node + 1 : 0;
    }
    for (size_t row = 0, placed = 0; row < rows; row++)
        if (first.col_of[row] != UNMATCHED)
            lister.cells[placed++] = (struct cell){row, first.col_of[row]};
    list_rest(&lister, most);
    *cells = lister.cells;
    free(lister.banned);
    free(lister.state);
    free(lister.trail);
    free(lister.before);
    free(lister.after);
    free(lister.path);
    return lister.count;
}

size_t list_placements(const struct board *board, size_t k, size_t most, struct cell **cells)
{
    struct matching matching = matching_find(board, k + 1);
    size_t count = 0;
    *cells = NULL;
    if (most && matching.size == k) {
        /* Cells of no use would be searched again for each placement. */
        struct board useful = useful_cells(board, &matching);
        count = list_from(&useful, matching, most, cells);
        board_free(&useful);
    } else if (most && matching.size > k) {
        matching_free(&matching);
        matching = matching_find(board, k);
        count = list_from(board, matching, most, cells);
    }
    matching_free(&matching);
    return count;
}

struct cell *placements_add(struct placements *placements, size_t *room, size_t k)
{
    placements->cells =
        alloc_grow(placements->cells, room, ++placements->count * k + 1, sizeof(struct cell));
    return placements->cells + (placements->count - 1) * k;
}

void placement_end(struct cell *cells, size_t size, size_t k)
{
    for (size_t i = size; i < k; i++)
        cells[i] = (struct cell){NO_ROW, 0};
}

static int by_place(const void *left, const void *right)
{
    const struct cell *a = left, *b = right;
    return a->row != b->row ? (a->row > b->row) - (a->row < b->row)
                            : (a->col > b->col) - (a->col < b->col);
}

void placements_restore(const struct board *board, struct placements *placements, size_t k)
{
    for (size_t i = 0; i < placements->count; i++) {
        struct cell *cells = placements->cells + i * k;
        bool is_sorted = true;
        for (size_t j = 0; j < k && cells[j].row != NO_ROW; j++) {
            cells[j] = board_origin(board, cells[j].row, cells[j].col);
            if (cells[j].row == NO_LINE || cells[j].col == NO_LINE)
                cells[j].row = NO_ROW;
            is_sorted &= !j || by_place(&cells[j - 1], &cells[j]) < 0;
        }
        if (!is_sorted)
            qsort(cells, k, sizeof *cells, by_place);
    }
}

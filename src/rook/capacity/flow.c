/* The nodes of the residual graph are the lines, a source and a sink. A row points to a column by a
 * free cell, and a column to a row by a used one. The source points to the rows with room, and the
 * columns with room point to the sink. Those two arcs are reversed for a line that has a piece. */
#include "rook/capacity/flow.h"

#include "base/alloc.h"
#include "base/util.h"

#define NO_ARC_CELL UINT32_MAX

struct flow_arc {
    uint32_t node, cell;
};

/* A breadth-first search for a path. */
struct path {
    size_t from, to;
    size_t first_cell; /* earlier ones may not change */
    enum { GROWS, KEEPS_SIZE, ANY_SIZE } kind;
    size_t queued;
};

uint32_t *capacities_of(const struct board *board, const uint32_t *given, size_t source_rows)
{
    uint32_t *capacity = alloc_array(board->rows + board->cols, sizeof *capacity);
    for (size_t line = 0; line < board->rows + board->cols; line++) {
        const bool was_row = (line < board->rows) != board->turned;
        capacity[line] = (uint32_t)min_size(board_line_cells(board, line),
                                            given[board->origin[line] + !was_row * source_rows]);
    }
    return capacity;
}

static size_t source_of(const struct flow *flow)
{
    return flow->board->rows + flow->board->cols;
}

static struct flow_arc *seats_of(const struct flow *flow, size_t line)
{
    return flow->seats + flow->first_seat[line - flow->board->rows];
}

/* Puts a piece on the cell, or takes it off. */
static void flip(struct flow *flow, size_t row, size_t line, size_t cell)
{
    struct flow_arc *seat = seats_of(flow, line);
    if (flow_uses(flow, cell)) {
        while (seat->cell != cell)
            seat++;
        *seat = seats_of(flow, line)[--flow->load[line]];
        flow->load[row]--;
        flow->size--;
        bits_clear(flow->used, cell);
    } else {
        seat[flow->load[line]++] = (struct flow_arc){(uint32_t)row, (uint32_t)cell};
        flow->load[row]++;
        flow->size++;
        bits_set(flow->used, cell);
    }
}

static void reach(struct flow *flow, struct path *path, size_t node, size_t from, size_t cell)
{
    if (flow->is_seen[node])
        return;
    flow->is_seen[node] = true;
    flow->parent[node] = (struct flow_arc){(uint32_t)from, (uint32_t)cell};
    flow->queue[path->queued++] = (uint32_t)node;
    const size_t sink = source_of(flow) + 1;
    if (node >= flow->board->rows && node < source_of(flow) &&
        flow->load[node] < flow->capacity[node])
        reach(flow, path, sink, node, NO_ARC_CELL);
}

static void follow_arcs(struct flow *flow, struct path *path, size_t node)
{
    const size_t rows = flow->board->rows, source = source_of(flow), sink = source + 1;
    if (node < rows) {
        for (struct row_walk at = board_walk(flow->board, node);
             !flow->is_seen[path->to] && board_next(&at);)
            if (at.cell >= path->first_cell && !flow_uses(flow, at.cell))
                reach(flow, path, rows + at.col, node, at.cell);
        if (path->kind != GROWS && flow->load[node])
            reach(flow, path, source, node, NO_ARC_CELL);
    } else if (node < source) {
        const struct flow_arc *seats = seats_of(flow, node);
        for (size_t i = 0; i < flow->load[node]; i++)
            if (seats[i].cell >= path->first_cell)
                reach(flow, path, seats[i].node, node, seats[i].cell);
    } else {
        if (path->kind == ANY_SIZE)
            reach(flow, path, node == source ? sink : source, node, NO_ARC_CELL);
        for (size_t line = node == source ? 0 : rows; line < (node == source ? rows : source);
             line++)
            if (node == source ? flow->load[line] < flow->capacity[line] : flow->load[line] > 0)
                reach(flow, path, line, node, NO_ARC_CELL);
    }
}

static void unmark(struct flow *flow, const struct path *path)
{
    for (size_t i = 0; i < path->queued; i++)
        flow->is_seen[flow->queue[i]] = false;
}

/* What a failed search for a larger flow saw leads nowhere, so it stays marked. */
static bool find_path(struct flow *flow, struct path *path)
{
    path->queued = 0;
    reach(flow, path, path->from, path->from, NO_ARC_CELL);
    for (size_t i = 0; i < path->queued && !flow->is_seen[path->to]; i++)
        follow_arcs(flow, path, flow->queue[i]);
    const bool is_found = flow->is_seen[path->to];
    if (is_found || path->kind != GROWS)
        unmark(flow, path);
    return is_found;
}

/* Going backward frees each column's seat before it is taken again. */
static void flip_path(struct flow *flow, struct path path)
{
    for (size_t node = path.to; node != path.from; node = flow->parent[node].node) {
        const struct flow_arc arc = flow->parent[node];
        if (arc.cell != NO_ARC_CELL)
            flip(flow, min_size(node, arc.node), max_size(node, arc.node), arc.cell);
    }
}

struct flow flow_new(const struct board *board, const uint32_t *capacity, size_t enough)
{
    const size_t nodes = board->rows + board->cols + 2;
    struct flow flow = {
        .board = board,
        .capacity = capacity,
        .load = alloc_zeroed(nodes, sizeof *flow.load),
        .used = alloc_zeroed(bits_words(board->cells), sizeof *flow.used),
        .first_seat = alloc_zeroed(board->cols + 1, sizeof *flow.first_seat),
        .parent = alloc_array(nodes, sizeof *flow.parent),
        .queue = alloc_array(nodes, sizeof *flow.queue),
        .is_seen = alloc_zeroed(nodes, sizeof *flow.is_seen),
    };
    for (size_t col = 0; col < board->cols; col++)
        flow.first_seat[col + 1] = flow.first_seat[col] + capacity[board->rows + col];
    flow.seats = alloc_array(flow.first_seat[board->cols], sizeof *flow.seats);
    for (size_t row = 0; row < board->rows; row++) {
        struct path path = {.from = row, .to = nodes - 1, .kind = GROWS};
        while (flow.size < enough && flow.load[row] < capacity[row] && find_path(&flow, &path))
            flip_path(&flow, path);
    }
    for (size_t node = 0; node < nodes; node++)
        flow.is_seen[node] = false;
    return flow;
}

void flow_free(struct flow *flow)
{
    free(flow->load);
    free(flow->used);
    free(flow->first_seat);
    free(flow->seats);
    free(flow->parent);
    free(flow->queue);
    free(flow->is_seen);
}

size_t flow_fill_row(struct flow *flow, size_t row)
{
    struct path path = {.from = row, .to = source_of(flow) + 1, .kind = GROWS};
    while (flow->load[row] < flow->capacity[row] && find_path(flow, &path))
        flip_path(flow, path);
    if (flow->load[row] == flow->capacity[row])
        return 0;
    unmark(flow, &path);
    return path.queued;
}

void flow_clear_row(struct flow *flow, size_t row)
{
    for (struct row_walk at = board_walk(flow->board, row); flow->load[row] && board_next(&at);)
        if (flow_uses(flow, at.cell))
            flip(flow, row, flow->board->rows + at.col, at.cell);
}

void flow_write(const struct flow *flow, struct cell *cells)
{
    for (size_t col = 0, rows = flow->board->rows; col < flow->board->cols; col++)
        for (size_t i = 0; i < flow->load[rows + col]; i++)
            *cells++ = (struct cell){seats_of(flow, rows + col)[i].node, col};
}

/* Backtracking over the cells in turn. A cell can change, while those before it stay, just if a
 * cycle through it uses only later cells. So no branch is entered in vain. */
bool flow_next(struct flow *flow, uint64_t *is_flipped, bool any_size)
{
    for (size_t cell = flow->board->cells; cell--;) {
        if (bits_has(is_flipped, cell)) {
            bits_clear(is_flipped, cell);
            continue;
        }
        const struct cell at = board_cell(flow->board, cell);
        const size_t line = flow->board->rows + at.col;
        const bool is_used = flow_uses(flow, cell);
        struct path back = {is_used ? at.row : line, is_used ? line : at.row, cell + 1,
                            any_size ? ANY_SIZE : KEEPS_SIZE, 0};
        if (!find_path(flow, &back))
            continue;
        if (is_used)
            flip(flow, at.row, line, cell);
        flip_path(flow, back);
        if (!is_used)
            flip(flow, at.row, line, cell);
        bits_set(is_flipped, cell);
        return true;
    }
    return false;
}

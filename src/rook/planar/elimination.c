#include "rook/planar/elimination.h"

#include <string.h>

#include "base/alloc.h"
#include "base/util.h"
#include "rook/modular/lu.h"
#include "rook/planar/planar.h"

void pivot_schedule_place(const struct pivot_schedule *schedule, size_t front, uint32_t *place)
{
    const uint32_t *rows = pivot_schedule_rows(schedule, front),
                   *cols = pivot_schedule_cols(schedule, front);
    for (uint32_t i = 0; i < schedule->at[front].rows; i++)
        place[rows[i]] = i;
    for (uint32_t j = 0; j < schedule->at[front].cols; j++)
        place[cols[j]] = j;
}

static void start_pass(struct elimination *elimination, const struct fronts *fronts)
{
    if (!elimination->starts) {
        elimination->starts = alloc_array(fronts->count, sizeof *elimination->starts);
        elimination->place = alloc_array(2 * fronts->n, sizeof *elimination->place);
    }
    elimination->tops[0] = elimination->tops[1] = 0;
}

/* Returns so many zeros. A stack grows straight to its `peak`, once that is known. */
static rns *push(struct elimination *elimination, size_t stack, size_t count, size_t peak)
{
    const size_t top = elimination->tops[stack];
    if (!elimination->stacks[stack] || top + count > elimination->rooms[stack]) {
        elimination->rooms[stack] = peak ? peak : (top + count) * 3 / 2 + 256;
        rns *larger = alloc_aligned(elimination->rooms[stack], sizeof *larger);
        if (top)
            memcpy(larger, elimination->stacks[stack], top * sizeof *larger);
        free(elimination->stacks[stack]);
        elimination->stacks[stack] = larger;
    }
    elimination->tops[stack] += count;
    return memset(elimination->stacks[stack] + top, 0, count * sizeof(rns));
}

/* Adds a child's Schur complement, and pops it from its stack. */
static void add_child(struct elimination *elimination, const struct pivot_schedule *schedule,
                      size_t child, const struct view *sum)
{
    const struct front_lines lines = schedule->at[child];
    const size_t stack = schedule->fronts->at[child].depth % 2;
    const uint32_t *rows = pivot_schedule_rows(schedule, child),
                   *cols = pivot_schedule_cols(schedule, child);
    const struct view whole =
        view_over(elimination->stacks[stack] + elimination->starts[child], lines.rows, lines.cols);
    const struct view complement =
        view_part(&whole, lines.pivots, lines.rows, lines.pivots, lines.cols);
    view_extend_add(sum, &complement, rows + lines.pivots, cols + lines.pivots, elimination->place);
    elimination->tops[stack] = elimination->starts[child];
}

static struct view assemble(struct elimination *elimination, const struct pivot_schedule *schedule,
                            size_t index, const struct prime_batch *mod)
{
    const struct fronts *fronts = schedule->fronts;
    const struct front *front = &fronts->at[index];
    const struct front_lines *lines = &schedule->at[index];
    if (index == 0)
        start_pass(elimination, fronts);
    elimination->starts[index] = elimination->tops[front->depth % 2];
    const struct view sum = view_over(push(elimination, front->depth % 2, lines->rows * lines->cols,
                                           schedule->peaks[front->depth % 2]),
                                      lines->rows, lines->cols);
    const uint32_t *place = elimination->place;
    pivot_schedule_place(schedule, index, elimination->place);
    for (size_t i = front->first_cell; i < front->end_cell; i++) {
        const struct entry *cell = &fronts->cells[i];
        rns_set(view_at(&sum, place[cell->row], place[fronts->n + cell->col]), cell->weight, mod);
    }
    for (size_t child = front->child; child != NO_FRONT; child = fronts->at[child].sibling)
        add_child(elimination, schedule, child, &sum);
    return sum;
}

struct view elimination_step(struct elimination *elimination, const struct pivot_schedule *schedule,
                             size_t front, rns *det, const struct prime_batch *mod)
{
    const struct view view = assemble(elimination, schedule, front, mod);
    const size_t pivots = schedule->at[front].pivots;
    lu_factor(&view, &(struct pivoting){.rows = pivots, .cols = pivots}, det, mod);
    return view;
}

void elimination_free(struct elimination *elimination)
{
    free(elimination->stacks[0]);
    free(elimination->stacks[1]);
    free(elimination->starts);
    free(elimination->place);
}

/* The rows or the columns of one front, as they are gathered. */
struct gathering {
    struct pivot_schedule *schedule;
    size_t front;
    uint32_t *seen_by; /* for each line, 1 + the last front that named it */
    size_t start, complete;
    size_t peaks[2]; /* so far */
};

/* Keeps the complete lines, which may hold pivots, before the others. */
static void gather_line(struct gathering *gathering, size_t line)
{
    struct pivot_schedule *schedule = gathering->schedule;
    if (gathering->seen_by[line] > gathering->front)
        return;
    gathering->seen_by[line] = (uint32_t)gathering->front + 1;
    schedule->names = alloc_grow(schedule->names, &schedule->name_room, schedule->name_count + 1,
                                 sizeof *schedule->names);
    uint32_t *last = &schedule->names[schedule->name_count++];
    *last = (uint32_t)line;
    if (schedule->fronts->complete_at[line] <= gathering->front) {
        uint32_t *place = &schedule->names[gathering->start + gathering->complete++];
        *last = *place;
        *place = (uint32_t)line;
    }
}

/* Returns how many there are. */
static size_t gather(struct gathering *gathering, bool columns)
{
    const struct pivot_schedule *schedule = gathering->schedule;
    const struct fronts *fronts = schedule->fronts;
    const struct front *front = &fronts->at[gathering->front];
    gathering->start = schedule->name_count;
    gathering->complete = 0;
    for (size_t child = front->child; child != NO_FRONT; child = fronts->at[child].sibling) {
        const struct front_lines *lines = &schedule->at[child];
        for (size_t i = lines->pivots; i < (columns ? lines->cols : lines->rows); i++)
            gather_line(gathering,
                        (columns ? pivot_schedule_cols : pivot_schedule_rows)(schedule, child)[i]);
    }
    for (size_t i = front->first_cell; i < front->end_cell; i++)
        gather_line(gathering, columns ? fronts->n + fronts->cells[i].col : fronts->cells[i].row);
    return schedule->name_count - gathering->start;
}

/* Returns false if the matrix has turned out singular. The complete lines that are left meet in
 * zeros, so those of each kind need as many incomplete ones of the other. That also keeps a front
 * within twice the sides that its rim gives it. */
static bool schedule_front(struct gathering *gathering, struct elimination *elimination, rns *det,
                           const struct prime_batch *mod)
{
    struct pivot_schedule *schedule = gathering->schedule;
    struct front_lines *lines = &schedule->at[gathering->front];
    lines->start = schedule->name_count;
    lines->rows = gather(gathering, false);
    const size_t complete_rows = gathering->complete;
    lines->cols = gather(gathering, true);
    const size_t complete_cols = gathering->complete;
    struct pivoting pivoting = {complete_rows, complete_cols,
                                .row_names = pivot_schedule_rows(schedule, gathering->front),
                                .col_names = pivot_schedule_cols(schedule, gathering->front)};
    const struct view view = assemble(elimination, schedule, gathering->front, mod);
    for (int stack = 0; stack < 2; stack++)
        gathering->peaks[stack] = max_size(gathering->peaks[stack], elimination->tops[stack]);
    lines->pivots = lu_factor(&view, &pivoting, det, mod);
    return complete_rows - lines->pivots <= lines->cols - complete_cols &&
           complete_cols - lines->pivots <= lines->rows - complete_rows;
}

bool pivot_schedule_find(struct pivot_schedule *schedule, const struct fronts *fronts, rns *det,
                         const struct prime_batch *mod)
{
    *schedule =
        (struct pivot_schedule){fronts, .at = alloc_array(fronts->count, sizeof *schedule->at)};
    struct elimination elimination = {0};
    struct gathering gathering = {schedule,
                                  .seen_by = alloc_zeroed(2 * fronts->n, sizeof(uint32_t))};
    uint32_t *col_of = alloc_array(fronts->n, sizeof *col_of);
    bool regular = true;
    rns_set(det, 1, mod);
    for (size_t front = 0; front < fronts->count && regular; gathering.front = ++front) {
        regular = schedule_front(&gathering, &elimination, det, mod);
        for (size_t k = 0; k < schedule->at[front].pivots; k++)
            col_of[pivot_schedule_rows(schedule, front)[k]] =
                pivot_schedule_cols(schedule, front)[k] - (uint32_t)fronts->n;
    }
    memcpy(schedule->peaks, gathering.peaks, sizeof schedule->peaks);
    schedule->odd = regular && kasteleyn_is_odd(col_of, fronts->n);
    free(col_of);
    free(gathering.seen_by);
    elimination_free(&elimination);
    return regular;
}

void pivot_schedule_free(struct pivot_schedule *schedule)
{
    free(schedule->at);
    free(schedule->names);
}

#include "rook/parts/split.h"

#include <math.h>

#include "base/alloc.h"
#include "base/util.h"
#include "rook/expansion.h"

/* Tasks of an eighth of a part can be dealt evenly, and those of a millisecond do not matter. */
#define GRAIN_FRACTION 0.125
#define LEAST_GRAIN 1e-3

uint64_t split_hash_board(const struct board *board)
{
    uint64_t hash = plan_hash(board->turned, board->rows);
    for (size_t line = 0; line < board->rows + board->cols; line++)
        hash = plan_hash(hash, (uint64_t)board->origin[line] << 32 | board_line_cells(board, line));
    for (size_t i = 0; i < board->stretch_count; i++)
        hash = plan_hash(plan_hash(hash, board->stretches[i].word), board->stretches[i].bits);
    for (size_t cell = 0; board->weights && cell < board->cells; cell++)
        hash = plan_hash(hash, (uint64_t)board->weights[cell]);
    return hash;
}

static void hash_value(struct split *split, uint64_t value)
{
    split->hash = plan_hash(split->hash, value);
}

/* Appends a step for the share of the plan's count, and hashes what that is a count of. */
static void add_share(struct split *split, const struct plan *plan)
{
    const struct question *question = &plan->question;
    formula_append(&split->formula, FORMULA_SHARE, question->lo, question->hi, 0);
    hash_value(split, split_hash_board(&question->board));
    hash_value(split, question->lo);
    hash_value(split, question->hi);
    for (const char *name = plan->method ? plan->method->name : ""; *name; name++)
        hash_value(split, (uint8_t)*name);
}

static void add_task(struct split *split, struct task task)
{
    split->tasks = alloc_grow(split->tasks, &split->room, split->count + 1, sizeof task);
    task.step = split->formula.count - 1;
    split->tasks[split->count++] = task;
}

/* The formula is worked out in one place, so a plan whose own work is most of it stays whole. */
static bool is_worth_splitting(const struct split *split, const struct plan *plan)
{
    double in_steps = 0;
    for (size_t i = 0; i < plan->step_count; i++)
        in_steps += plan->steps[i].seconds;
    return plan->is_spread || in_steps > fmax(split->grain, plan->seconds / 2);
}

void split_step(struct split *split, const struct plan *step)
{
    if (step->method && step->method->split && is_worth_splitting(split, step)) {
        step->method->split(step, split);
        return;
    }
    add_share(split, step);
    const bool is_divided = step->is_spread && step->method && step->method->count_part;
    add_task(split,
             (struct task){is_divided ? TASK_DIVIDED : TASK_WHOLE, step, .seconds = step->seconds});
}

void split_summands(struct split *split, const struct plan *plan)
{
    const struct expansion *expansion = plan->notes;
    add_share(split, plan);
    for (size_t i = 0; i < expansion->data_bytes; i++)
        hash_value(split, ((const uint8_t *)expansion->data)[i]);
    for (size_t i = 0; i < expansion->count; i++) {
        hash_value(split, expansion->summands[i].key);
        add_task(split,
                 (struct task){TASK_SUMMAND, plan, i, .seconds = expansion->summands[i].seconds});
    }
}

/* The seconds that a part has been dealt so far. */
struct load {
    double seconds;
    size_t part;
};

/* Restores a heap with the lightest load on top, after that one has grown. */
static void sift_down(struct load *heap, size_t count)
{
    const struct load top = heap[0];
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1].seconds < heap[child].seconds;
        if (top.seconds <= heap[child].seconds)
            break;
        heap[at] = heap[child];
    }
    heap[at] = top;
}

static int longest_first(const void *a, const void *b)
{
    const struct task *x = *(struct task *const *)a, *y = *(struct task *const *)b;
    return x->seconds > y->seconds ? -1 : x->seconds < y->seconds ? 1 : (x > y) - (x < y);
}

/* Graham's rule: the longest task that is left goes to the part with the least work. */
static void deal(struct split *split, size_t parts)
{
    const size_t busy = min_size(parts, split->count);
    struct load *heap = alloc_zeroed(busy, sizeof *heap);
    struct task **sorted = alloc_array(split->count, sizeof(struct task *));
    for (size_t i = 0; i < busy; i++)
        heap[i].part = i;
    for (size_t i = 0; i < split->count; i++)
        sorted[i] = &split->tasks[i];
    qsort((void *)sorted, split->count, sizeof(struct task *), longest_first);
    double in_every_part = 0;
    for (size_t i = 0; i < split->count; i++) {
        if (sorted[i]->kind == TASK_DIVIDED) {
            in_every_part += sorted[i]->seconds;
            continue;
        }
        sorted[i]->owner = heap->part;
        heap->seconds += sorted[i]->seconds;
        split->longest = fmax(split->longest, heap->seconds);
        sift_down(heap, busy);
    }
    split->longest += in_every_part;
    free((void *)sorted);
    free(heap);
}

struct split split_new(const struct plan *plan)
{
    const size_t parts = plan->terms.parts;
    struct split split = {.grain =
                              fmax(LEAST_GRAIN, GRAIN_FRACTION * plan->seconds / (double)parts)};
    split_step(&split, plan);
    deal(&split, parts);
    for (size_t i = 0; i < split.count; i++)
        hash_value(&split, split.tasks[i].kind == TASK_DIVIDED ? parts : split.tasks[i].owner);
    return split;
}

void split_free(struct split *split)
{
    formula_free(&split->formula);
    free(split->tasks);
}

/* The signs of the first rows vary along a block of vectors, and those of the high rows from one
 * block to the next, in Gray code. The coefficient of t^n is a sum over the paths of a lattice,
 * which take each column either with its sum or, as one of the `spare` columns, with its slack.
 * A square has one path. */
#include "rook/real/signed_sum.h"

#include "base/alloc.h"
#include "base/util.h"
#include "rook/kernel.h"

enum {
    LOW_ROWS = 5, /* eight vectors of AVX2 hide the latency of a multiplication */
    BLOCK = 1 << LOW_ROWS,
    VECTORS = BLOCK * sizeof(double) / VECTOR_BYTES,
    MOST_TASK_BITS = 10,
};

typedef double doubles __attribute__((vector_size(VECTOR_BYTES)));
typedef union {
    doubles vectors[VECTORS];
    double at[BLOCK];
} block;

struct signed_sum {
    size_t rows, cols, spare;
    size_t high_rows, task_bits; /* a task fixes the signs of the last so many high rows */
    double *weights;             /* of the rows, rounded so that signed sums of them are exact */
    const double *slacks;
    block signs, *low_sums;     /* the product of the low signs, and each column's sum under them */
    double *totals, *gradients; /* of each task */
    struct effort effort;
};

/* What a task works in. Sums of derivatives are over the blocks so far. */
struct task_room {
    double *high_sums;
    block *forward, *backward; /* the paths to each point of the lattice, and from one line of it */
    block *by_low;    /* the derivative by a column's sum, under each choice of low signs */
    doubles *by_col;  /* the same, with the vectors added up */
    doubles *by_high; /* and by each weight of the high rows */
};

static size_t high_rows_of(size_t rows)
{
    return excess(rows, 1 + LOW_ROWS);
}

static size_t task_bits_of(size_t rows)
{
    return min_size(high_rows_of(rows) / 2, MOST_TASK_BITS);
}

/* The paths that have passed `spared` columns, on to the end of that line of the lattice. `before`
 * is the line of one fewer, and `line` takes this one; either may be NULL. */
KERNEL void run_forward(const struct signed_sum *sum, const double *high_sums, size_t spared,
                        const block *before, block *line, block *paths)
{
    for (size_t used = 0, col = spared;; used++, col++) {
        if (before)
            for (size_t i = 0; i < VECTORS; i++)
                paths->vectors[i] += before[used].vectors[i] * sum->slacks[col - 1];
        if (line)
            for (size_t i = 0; i < VECTORS; i++)
                line[used].vectors[i] = paths->vectors[i];
        if (used == sum->rows)
            return;
        for (size_t i = 0; i < VECTORS; i++)
            paths->vectors[i] *= sum->low_sums[col].vectors[i] + high_sums[col];
    }
}

/* The same from the far end. Adds each column's derivative: the paths to it times those from it. */
KERNEL void run_backward(const struct signed_sum *sum, const struct task_room *room, size_t spared,
                         const block *after, block *line, block *paths)
{
    const block *forward = room->forward + spared * (sum->rows + 1);
    for (size_t used = sum->rows, col = used + spared;;) {
        if (after)
            for (size_t i = 0; i < VECTORS; i++)
                paths->vectors[i] += after[used].vectors[i] * sum->slacks[col];
        if (line)
            for (size_t i = 0; i < VECTORS; i++)
                line[used].vectors[i] = paths->vectors[i];
        if (!used--)
            return;
        block *by_low = &room->by_low[--col];
        const double high_sum = room->high_sums[col];
        doubles halves[2] = {room->by_col[col]};
        for (size_t i = 0; i < VECTORS; i++) {
            const doubles derivative = forward[used].vectors[i] * paths->vectors[i];
            by_low->vectors[i] += derivative;
            halves[i % 2] += derivative;
            paths->vectors[i] *= sum->low_sums[col].vectors[i] + high_sum;
        }
        room->by_col[col] = halves[0] + halves[1];
    }
}

/* Adds the vectors of one block's terms to `terms`. `sign` is the product of the high signs. */
KERNEL void add_block(const struct signed_sum *sum, const struct task_room *room, double sign,
                      bool is_square, bool with_gradient, doubles *terms)
{
    const size_t spare = is_square ? 0 : sum->spare, stride = with_gradient ? sum->rows + 1 : 0;
    block paths, *line = room->forward;
    for (size_t i = 0; i < VECTORS; i++)
        paths.vectors[i] = sum->signs.vectors[i] * sign;
    run_forward(sum, room->high_sums, 0, NULL, is_square && !with_gradient ? NULL : line, &paths);
    for (size_t spared = 1; spared <= spare; spared++, line += stride) {
        paths = (block){0};
        run_forward(sum, room->high_sums, spared, line, line + stride, &paths);
    }
    for (size_t i = 0; i < VECTORS; i++)
        *terms += paths.vectors[i];
    if (!with_gradient)
        return;
    for (size_t i = 0; i < VECTORS; i++)
        paths.vectors[i] = (doubles){0} + 1;
    run_backward(sum, room, spare, NULL, is_square ? NULL : room->backward, &paths);
    for (size_t spared = spare; spared-- > 0;) {
        paths = (block){0};
        run_backward(sum, room, spared, room->backward, room->backward, &paths);
    }
}

KERNEL double sum_of_lanes(const doubles *vector)
{
    double sum = 0;
    for (size_t lane = 0; lane < BLOCK / VECTORS; lane++)
        sum += (*vector)[lane];
    return sum;
}

/* Summation by parts: a high row's derivatives gain (old sign - new sign) * (the sums so far) when
 * its sign changes, and its last sign times the whole sums at the end. */
KERNEL void add_to_high_row(const struct task_room *room, size_t cols, size_t high, double factor)
{
    for (size_t col = 0; col < cols; col++)
        room->by_high[high * cols + col] += factor * room->by_col[col];
}

/* The sign of a row that is low or high, in a set of those that are minus. */
KERNEL double sign_in(size_t minus, size_t index)
{
    return minus >> index & 1 ? -1 : 1;
}

KERNEL void finish_gradient(const struct signed_sum *sum, const struct task_room *room,
                            size_t minus, double *gradient)
{
    for (size_t col = 0; col < sum->cols; col++)
        gradient[col] = sum_of_lanes(&room->by_col[col]);
    for (size_t low = 0; low < min_size(LOW_ROWS, sum->rows - 1); low++)
        for (size_t col = 0; col < sum->cols; col++)
            for (size_t i = 0; i < BLOCK; i++)
                gradient[(1 + low) * sum->cols + col] += sign_in(i, low) * room->by_low[col].at[i];
    for (size_t high = 0; high < sum->high_rows; high++)
        add_to_high_row(room, sum->cols, high, sign_in(minus, high));
    for (size_t at = 0; at < sum->high_rows * sum->cols; at++)
        gradient[(1 + LOW_ROWS) * sum->cols + at] = sum_of_lanes(&room->by_high[at]);
}

KERNEL double add_blocks(const struct signed_sum *sum, const struct task_room *room, size_t task,
                         bool is_square, double *gradient)
{
    const size_t cols = sum->cols, free_rows = sum->high_rows - sum->task_bits;
    const double *high_weights = sum->weights + min_size(1 + LOW_ROWS, sum->rows) * cols;
    double *restrict high_sums = room->high_sums;
    size_t minus = task << free_rows;
    for (size_t high = 0; high < sum->high_rows; high++)
        for (size_t col = 0; col < cols; col++)
            high_sums[col] += sign_in(minus, high) * high_weights[high * cols + col];
    doubles total = {0}, lost = {0}; /* Kahan's summation */
    for (size_t done = 1;; done++) {
        const double sign = bits_count(minus) % 2 ? -1 : 1;
        doubles terms = -lost;
        add_block(sum, room, sign, is_square, gradient, &terms);
        const doubles next = total + terms;
        lost = next - total - terms;
        total = next;
        if (done >> free_rows)
            break;
        const size_t high = bits_lowest(done);
        const double change = 2 * sign_in(minus, high);
        if (gradient)
            add_to_high_row(room, cols, high, change);
        for (size_t col = 0; col < cols; col++)
            high_sums[col] -= change * high_weights[high * cols + col];
        minus ^= (size_t)1 << high;
    }
    if (gradient)
        finish_gradient(sum, room, minus, gradient);
    return sum_of_lanes(&total);
}

KERNEL void run_task(const struct signed_sum *sum, size_t task, unsigned thread)
{
    (void)thread;
    const size_t line = sum->rows + 1, cols = sum->gradients ? sum->cols : 0;
    const size_t lattice = line * (sum->gradients ? sum->spare + 1 : 1);
    struct task_room room = {
        alloc_zeroed(sum->cols, sizeof(double)),
        alloc_aligned(lattice + line + cols + (line * cols + VECTORS - 1) / VECTORS,
                      sizeof(block))};
    room.backward = room.forward + lattice;
    room.by_low = room.backward + line;
    room.by_col = room.by_low[cols].vectors;
    room.by_high = room.by_col + cols;
    double *const gradients = sum->gradients;
    const size_t at = task * sum->rows * cols;
    /* Constant arguments give each case a loop of its own. */
    if (gradients)
        sum->totals[task] = sum->spare ? add_blocks(sum, &room, task, false, gradients + at)
                                       : add_blocks(sum, &room, task, true, gradients + at);
    else
        sum->totals[task] = sum->spare ? add_blocks(sum, &room, task, false, NULL)
                                       : add_blocks(sum, &room, task, true, NULL);
    free(room.high_sums);
    free(room.forward);
    progress_add(sum->effort.progress, ldexp(sum->effort.portion, -(int)sum->task_bits));
}

KERNEL_TASK(run_task)

/* Rounds a column to multiples of 2^-52 of its sum, and sets its sums under the low signs. */
static void prepare_column(struct signed_sum *sum, const double *weights, size_t col)
{
    double total = 0;
    for (size_t row = 0; row < sum->rows; row++)
        total += weights[row * sum->cols + col];
    int exponent;
    frexp(total, &exponent);
    const double above = ldexp(1, exponent); /* adding it drops the bits below its last place */
    for (size_t row = 0; row < sum->rows; row++) {
        const size_t at = row * sum->cols + col;
        sum->weights[at] = weights[at] + above - above;
        for (size_t i = 0; row <= LOW_ROWS && i < BLOCK; i++)
            sum->low_sums[col].at[i] += sign_in(i << 1, row) * sum->weights[at];
    }
}

double signed_sum(const struct balanced *board, double *gradient, struct effort effort)
{
    const size_t rows = board->rows, cols = board->cols, cells = rows * cols;
    const size_t tasks = (size_t)1 << task_bits_of(rows);
    struct signed_sum sum = {
        rows,
        cols,
        cols - rows,
        high_rows_of(rows),
        task_bits_of(rows),
        .weights = alloc_array(cells, sizeof(double)),
        .slacks = board->weights + cells,
        .low_sums = alloc_aligned(cols, sizeof(block)),
        .totals = alloc_array(tasks, sizeof(double)),
        .gradients = gradient ? alloc_zeroed(tasks * cells, sizeof(double)) : NULL,
        .effort = effort,
    };
    for (size_t i = 0; i < min_size(BLOCK, (size_t)1 << (rows - 1)); i++)
        sum.signs.at[i] = bits_count(i) % 2 ? -1 : 1;
    for (size_t col = 0; col < cols; col++)
        prepare_column(&sum, board->weights, col);
    parallel_for(effort.threads, tasks, KERNEL_PICK(run_task), &sum);
    const double mean = ldexp(1, 1 - (int)rows);
    double total = 0;
    for (size_t task = 0; task < tasks; task++) {
        total += mean * sum.totals[task];
        for (size_t cell = 0; gradient && cell < cells; cell++)
            gradient[cell] += mean * sum.gradients[task * cells + cell];
    }
    free(sum.weights);
    free(sum.low_sums);
    free(sum.totals);
    free(sum.gradients);
    return total;
}

double signed_sum_products(size_t rows, size_t cols)
{
    return ldexp(BLOCK, (int)high_rows_of(rows)) * (double)rows * (double)(2 * (cols - rows) + 1);
}

double signed_sum_bytes(size_t rows, size_t cols, bool with_gradient, unsigned threads)
{
    const double cells = (double)(rows + 1) * (double)cols;
    const double shared = 3 * cells * sizeof(double) + (double)cols * sizeof(block);
    const double room = (double)((rows + 1) * (2 * cols - rows + 2)) * sizeof(block);
    const double results = ldexp(cells * sizeof(double), (int)task_bits_of(rows));
    return with_gradient ? shared + results + room * threads : shared;
}

#include "rook/dense/choices.h"

#include <string.h>

#include "base/alloc.h"
#include "base/numbers.h"

enum { TASKS_PER_THREAD = 8, SETS_PER_REPORT = 1024 };

static struct sign_layer layer_new(const struct choices *choices, size_t minus)
{
    const struct board *board = choices->board;
    struct sign_layer layer = {0};
    for (size_t set = 0; set < (size_t)1 << choices->low_rows; set++)
        if (bits_count(set) == minus)
            layer.sets[layer.count++] = (uint8_t)set;
    for (size_t i = 0; i < layer.count; i++)
        layer.ones[i / EXACT_LANES][i % EXACT_LANES] = 1;
    layer.vectors = (layer.count + EXACT_LANES - 1) / EXACT_LANES;
    layer.changes = alloc_aligned(board->cols * layer.vectors + BUNDLE, sizeof *layer.changes);
    for (size_t row = 0; row < choices->low_rows; row++) {
        exact is_minus[LAYER_VECTORS] = {0};
        for (size_t i = 0; i < layer.count; i++)
            is_minus[i / EXACT_LANES][i % EXACT_LANES] = layer.sets[i] >> row & 1;
        for (struct row_walk at = board_walk(board, row); board_next(&at);)
            for (size_t v = 0; v < layer.vectors; v++)
                layer.changes[at.col * layer.vectors + v] -= is_minus[v] * choices->twice[at.cell];
    }
    for (size_t i = 0; choices->fold.value > 0 && i < board->cols * layer.vectors; i++)
        layer.changes[i] = EXACT_REDUCE(layer.changes[i], choices->fold);
    return layer;
}

struct choices choices_new(const struct board *board, size_t most_minus, uint64_t fold,
                           struct part part, struct effort effort)
{
    struct choices choices = {
        .board = board,
        .most_minus = most_minus,
        .low_rows = min_size(board->rows, LOW_ROWS),
        .part = part,
        .tasks = effort.threads > 1 ? effort.threads * TASKS_PER_THREAD : 1,
        .fold = exact_modulus(fold),
        .twice = alloc_array(board->cells, sizeof(double)),
        .plus = alloc_zeroed(board->cols, sizeof(double)),
        .effort = effort,
    };
    choices.effort.portion *= (double)part.count / choices_high_sets(board, most_minus);
    for (size_t row = 0; row < board->rows; row++)
        for (struct row_walk at = board_walk(board, row); board_next(&at);) {
            const double weight = exact_remainder(board_weight(board, at.cell), fold);
            choices.twice[at.cell] = 2 * weight;
            choices.plus[at.col] = EXACT_REDUCE(choices.plus[at.col] + weight, choices.fold);
        }
    for (size_t minus = 0; minus <= min_size(choices.low_rows, most_minus); minus++)
        choices.layers[minus] = layer_new(&choices, minus);
    return choices;
}

void choices_free(struct choices *choices)
{
    for (size_t minus = 0; minus <= LOW_ROWS; minus++)
        free(choices->layers[minus].changes);
    free(choices->twice);
    free(choices->plus);
}

double choices_bytes(const struct board *board)
{
    const size_t lanes = ((size_t)1 << min_size(board->rows, LOW_ROWS)) + 2 * LOW_ROWS;
    return (double)((board->cols * lanes + board->cells) * sizeof(double));
}

double choices_high_sets(const struct board *board, size_t most_minus)
{
    const size_t rows = excess(board->rows, LOW_ROWS);
    double sets = 1, of_size = 1;
    for (size_t size = 1; size <= min_size(most_minus, rows) && sets < 0x1p500; size++)
        sets += of_size *= (double)(rows - size + 1) / (double)size;
    return sets;
}

struct high_set choices_walk(const struct choices *choices, size_t task)
{
    return (struct high_set){
        .rows = alloc_aligned(choices->most_minus, sizeof(size_t)),
        .sums = alloc_aligned(choices->board->cols, sizeof(double)),
        .task = task,
        .count = SIZE_MAX,
    };
}

/* The sets of one size are ranked in colexicographic order: rows c_1 < c_2 < ... among the high
 * ones have the rank C(c_1, 1) + C(c_2, 2) + ... Finds the set of a rank, which is used up. */
static void unrank(const struct choices *choices, struct high_set *set, mpz_t rank)
{
    size_t row = choices->board->rows - choices->low_rows;
    mpz_t before; /* C(row, size) */
    mpz_init(before);
    for (size_t size = set->count; size > 0; size--) {
        for (mpz_bin_uiui(before, row, size); mpz_cmp(before, rank) > 0; row--) {
            mpz_mul_ui(before, before, row - size);
            mpz_divexact_ui(before, before, row);
        }
        mpz_sub(rank, rank, before);
        set->rows[size - 1] = choices->low_rows + row;
    }
    mpz_clear(before);
}

/* Goes straight to the task's first set of this size. Sets of one size are equal in work. */
static void start_size(const struct choices *choices, struct high_set *set)
{
    const size_t pieces = choices->part.count * choices->tasks;
    const size_t piece = choices->part.index * choices->tasks + set->task;
    mpz_t first, end;
    mpz_inits(first, end, NULL);
    mpz_bin_uiui(end, choices->board->rows - choices->low_rows, set->count);
    mpz_mul_ui(first, end, piece);
    mpz_add(end, end, first);
    mpz_fdiv_q_ui(first, first, pieces);
    mpz_fdiv_q_ui(end, end, pieces);
    mpz_sub(end, end, first);
    set->left = mpz_fits_ulong_p(end) ? mpz_get_ui(end) : UINT64_MAX; /* which no run outlasts */
    if (set->left)
        unrank(choices, set, first);
    mpz_clears(first, end, NULL);
}

/* Moves to the task's next set, if there is one. */
static bool advance(const struct choices *choices, struct high_set *set)
{
    if (set->left) {
        size_t i = 0;
        for (; i + 1 < set->count && set->rows[i] + 1 == set->rows[i + 1]; i++)
            set->rows[i] = choices->low_rows + i;
        set->rows[i]++;
    }
    while (!set->left) {
        if (++set->count > choices->most_minus)
            return false;
        start_size(choices, set);
    }
    set->left--;
    return true;
}

bool choices_next(const struct choices *choices, struct high_set *set)
{
    const struct board *board = choices->board;
    const bool has_next = advance(choices, set);
    if (!has_next || set->unreported == SETS_PER_REPORT) {
        progress_add(choices->effort.progress, choices->effort.portion * (double)set->unreported);
        set->unreported = 0;
    }
    if (!has_next) {
        free(set->rows);
        free(set->sums);
        return false;
    }
    set->unreported++;
    memcpy(set->sums, choices->plus, board->cols * sizeof *set->sums);
    for (size_t i = 0; i < set->count; i++)
        for (struct row_walk at = board_walk(board, set->rows[i]); board_next(&at);)
            set->sums[at.col] -= choices->twice[at.cell];
    for (size_t col = 0; choices->fold.value > 0 && col < board->cols; col++)
        set->sums[col] = EXACT_REDUCE(set->sums[col], choices->fold);
    return true;
}

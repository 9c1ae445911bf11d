/* The update of r_k by a line follows those of r_k and r_(k-1) by the line before, and precedes
 * that of r_(k-1) by its own. So it is safe to go in rising order of both the line and the number
 * of rooks short of the most. Square tiles of these two stay in the cache, and the tiles of one
 * antidiagonal touch different counts, so threads can share them. */
#include "rook/nested/lines.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "base/util.h"

/* Tiles along the longer side. Their own side is at least as much. */
enum { TILES = 64 };

/* Of the time for adding lines and taking them off again, as only the first has threads. */
#define REMOVING_FRACTION 0.7

struct wave {
    const struct lines *lines;
    const struct plan *plan;
    mpz_t *counts;
    size_t side;
    size_t antidiagonal;
};

struct lines *lines_new(size_t capacity)
{
    return alloc_zeroed(1, sizeof(struct lines) + capacity * sizeof(uint32_t));
}

static double serial_seconds(const struct lines *lines, const struct question *question)
{
    const double limbs_per_rook = log2((double)question->board.cols) / GMP_NUMB_BITS;
    double seconds = 0;
    for (size_t k = 1; k <= question->hi; k++) {
        const size_t idle = excess(k - 1, lines->rooks) + excess(question->lo, k);
        seconds += (double)excess(lines->count, idle) *
                   (LINES_STEP_SECONDS + LINES_LIMB_SECONDS * (double)k * limbs_per_rook);
    }
    return seconds;
}

/* They start anew for each antidiagonal. */
static unsigned threads_for(const struct lines *lines, const struct plan *plan)
{
    return plan_threads(plan->effort.threads, serial_seconds(lines, &plan->question) / TILES);
}

double lines_seconds(const struct lines *lines, const struct plan *plan)
{
    return serial_seconds(lines, &plan->question) / threads_for(lines, plan);
}

static void add_tile(void *shared, size_t tile, unsigned thread)
{
    (void)thread;
    const struct wave *wave = shared;
    const struct lines *lines = wave->lines;
    const size_t short_by = (wave->antidiagonal - tile) * wave->side;
    for (size_t i = tile * wave->side; i < min_size((tile + 1) * wave->side, lines->count); i++) {
        const size_t later = lines->count - 1 - i, length = lines->lengths[later];
        const size_t top = excess(lines->rooks + i + 1, short_by);
        const size_t below =
            max_size(excess(top, wave->side), excess(wave->plan->question.lo, later + 1));
        for (size_t k = min_size(top, min_size(wave->plan->question.hi, length)); k > below; k--)
            mpz_addmul_ui(wave->counts[k], wave->counts[k - 1], length - (k - 1));
    }
}

void lines_add(const struct lines *lines, const struct plan *plan, mpz_t *counts)
{
    const struct question *question = &plan->question;
    const size_t most = lines->rooks + lines->count;
    const unsigned threads = threads_for(lines, plan);
    struct wave wave = {lines, plan, counts, max_size(TILES, most / TILES + 1), 0};
    const size_t tiles = most / wave.side + 1;
    for (; wave.antidiagonal < 2 * tiles - 1; wave.antidiagonal++) {
        parallel_for(threads, min_size(wave.antidiagonal + 1, tiles), add_tile, &wave);
        plan_progress(plan, (question->goal == ASK_COUNT ? 1 : 1 - REMOVING_FRACTION) /
                                (double)(2 * tiles - 1));
    }
}

void lines_append(const struct lines *lines, const struct plan *plan, struct formula *formula)
{
    mpz_t *with = formula_append(formula, FORMULA_LINES, plan->question.lo, plan->question.hi,
                                 1 + lines->count)
                      ->with;
    mpz_set_ui(with[0], lines->rooks);
    for (size_t i = 1; i <= lines->count; i++)
        mpz_set_ui(with[i], lines->lengths[lines->count - i]);
}

void lines_remove(const struct lines *lines, size_t later, const struct plan *plan, mpz_t *counts)
{
    const struct question *question = &plan->question;
    const size_t length = lines->lengths[later];
    const size_t top =
        min_size(lines->rooks + lines->count - later, min_size(question->hi, length));
    for (size_t k = excess(question->lo, later + 1) + 1; k <= top; k++)
        mpz_submul_ui(counts[k], counts[k - 1], length - (k - 1));
    plan_progress(plan, REMOVING_FRACTION / (double)lines->count);
}

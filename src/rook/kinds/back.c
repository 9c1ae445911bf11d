#include "rook/kinds/back.h"

#include <assert.h>
#include <string.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/pick.h"
#include "base/poly.h"

/* The worth of a state is the probability of passing through it, divided by its ways. */
struct worths {
    const struct ways *ways;
    const double *mix;
    mpz_t *counts;
    long double *of_state;
    long double scales[BACK_MOST_LIMBS]; /* the value of a 1 in each limb */
    struct crossing crossing;
    long double gets_rook[MAX_KINDS]; /* how likely each kind is to, divided by its weight */
};

static long double value_of(const struct worths *worths, size_t state)
{
    const mp_limb_t *limbs = worths->ways->table + state * worths->ways->limbs;
    size_t top = worths->ways->limbs - 1;
    while (top && !limbs[top])
        top--;
    return limbs[top] * worths->scales[top] + (top ? limbs[top - 1] * worths->scales[top - 1] : 0);
}

static void set_final_worth(void *context, size_t state, size_t k, const mpz_t placements)
{
    struct worths *worths = context;
    const double probability = worths->mix[k] * ratio_of(placements, worths->counts[k]);
    if (probability > NEGLIGIBLE)
        worths->of_state[state] = probability / value_of(worths, state);
}

/* Moves the worths to before the crossing. A state gains only from higher ones, so going upward
 * reads it before it changes. */
static void pass_back(void *context, struct strip strip)
{
    struct worths *worths = context;
    const struct crossing *crossing = &worths->crossing;
    for (size_t used = strip.least; used <= strip.most; used++) {
        const long double worth = worths->of_state[strip.base + used];
        uint32_t open = worth > 0 ? (strip.in_use | (used > 0)) & crossing->meets : 0;
        for (; open; open &= open - 1) {
            const size_t i = bits_lowest(open);
            const size_t before = strip.base + used - worths->ways->kinds->kinds[i].stride;
            worths->gets_rook[i] += worth * value_of(worths, before);
            worths->of_state[before] += worth * crossing->weights[i];
        }
    }
}

void back_marginals(struct ways *ways, const double *mix, double *marginals)
{
    const struct kinds *kinds = ways->kinds;
    const size_t size = ways->plan->question.hi + 1;
    assert(ways->limbs <= BACK_MOST_LIMBS);
    struct worths worths = {ways, mix, poly_new(size),

                            alloc_zeroed(ways->states, sizeof(long double)), .scales = {1}};
    for (size_t limb = 1; limb < ways->limbs; limb++)
        worths.scales[limb] = ldexpl(worths.scales[limb - 1], GMP_NUMB_BITS);
    ways_count(ways, worths.counts);
    ways_visit(ways, set_final_worth, &worths);
    while (ways->crossed) {
        worths.crossing = ways_go_back(ways);
        memset(worths.gets_rook, 0, sizeof worths.gets_rook);
        ways_visit_next(ways, true, pass_back, &worths);
        for (uint32_t met = worths.crossing.meets; met; met &= met - 1) {
            const size_t i = bits_lowest(met), lines = kinds->kinds[i].lines;
            for (size_t line = 0; line < lines; line++) {
                const struct cell at =
                    kinds_cell(kinds, kinds->kinds[i].first + line, ways->crossed);
                marginals[board_find(&ways->plan->question.board, at.row, at.col)] =
                    (double)(worths.gets_rook[i] * worths.crossing.weights[i] / lines);
            }
        }
    }
    poly_free(worths.counts, size);
    free(worths.of_state);
}

/* A draw is a uniform rank among the weight of all placements, and later among its state's ways. */
struct ranked {
    struct draw *draw;
    size_t rooks, state; /* rooks that have no crossing yet */
    mpz_t rank;
};

static int by_rooks_and_rank(const void *a, const void *b)
{
    const struct ranked *x = a, *y = b;
    return x->rooks != y->rooks ? (x->rooks > y->rooks) - (x->rooks < y->rooks)
                                : mpz_cmp(x->rank, y->rank);
}

/* One pass over the states finds those of all draws, if they are sorted. */
struct lookup {
    const struct ways *ways;
    struct ranked *ranked;
    size_t count;
    size_t *next;  /* for each k, the first draw without a state */
    mpz_t *passed; /* for each k, the placements of the states so far */
};

static void find_states(void *context, size_t state, size_t k, const mpz_t placements)
{
    const struct lookup *lookup = context;
    mpz_add(lookup->passed[k], lookup->passed[k], placements);
    for (; lookup->next[k] < lookup->count; lookup->next[k]++) {
        struct ranked *ranked = &lookup->ranked[lookup->next[k]];
        if (ranked->rooks != k || mpz_cmp(ranked->rank, lookup->passed[k]) >= 0)
            break;
        mpz_t view;
        ranked->state = state;
        mpz_mod(ranked->rank, ranked->rank, ways_of(view, lookup->ways, state));
    }
}

static struct ranked *draw_states(const struct ways *ways, struct draw *draws, size_t count)
{
    const size_t size = ways->plan->question.hi + 1;
    struct lookup lookup = {ways, alloc_array(count, sizeof *lookup.ranked), count,
                            alloc_array(size, sizeof *lookup.next), poly_new(size)};
    ways_count(ways, lookup.passed);
    for (size_t i = 0; i < count; i++) {
        lookup.ranked[i] = (struct ranked){.draw = &draws[i], .rooks = draws[i].rooks};
        mpz_init(lookup.ranked[i].rank);
        pick_big(lookup.ranked[i].rank, &draws[i].random, lookup.passed[draws[i].rooks]);
    }
    qsort(lookup.ranked, count, sizeof *lookup.ranked, by_rooks_and_rank);
    for (size_t k = 0, i = 0; k < size; k++) {
        while (i < count && lookup.ranked[i].rooks < k)
            i++;
        lookup.next[k] = i;
        mpz_set_ui(lookup.passed[k], 0);
    }
    ways_visit(ways, find_states, &lookup);
    free(lookup.next);
    poly_free(lookup.passed, size);
    return lookup.ranked;
}

/* Reads from the rank what the crossing just taken off does. Its rook is noted as (kind, crossing).
 */
static void step_back(const struct ways *ways, const struct crossing *crossing,
                      struct ranked *ranked)
{
    mpz_t view;
    if (mpz_cmp(ranked->rank, ways_of(view, ways, ranked->state)) < 0)
        return;
    mpz_sub(ranked->rank, ranked->rank, view);
    for (uint32_t met = crossing->meets;; met &= met - 1) {
        assert(met);
        const size_t i = bits_lowest(met);
        const struct kind *kind = &ways->kinds->kinds[i];
        if (ranked->state / kind->stride % (kind->most_used + 1) == 0)
            continue;
        const size_t before = ranked->state - kind->stride;
        const unsigned long weight = (unsigned long)crossing->weights[i];
        mpz_submul_ui(ranked->rank, ways_of(view, ways, before), weight);
        if (mpz_sgn(ranked->rank) < 0) {
            mpz_fdiv_q_ui(ranked->rank, ranked->rank, weight);
            mpz_add(ranked->rank, ranked->rank, view);
            ranked->state = before;
            ranked->draw->cells[--ranked->rooks] = (struct cell){i, ways->crossed};
            return;
        }
    }
}

/* Gives each rook a line of its kind. `members` may be in any order within a kind. */
static void choose_lines(const struct kinds *kinds, uint32_t *members, struct draw *draw)
{
    size_t used[MAX_KINDS] = {0};
    for (struct cell *rook = draw->cells; rook < draw->cells + draw->rooks; rook++) {
        const struct kind *kind = &kinds->kinds[rook->row];
        const size_t taken = used[rook->row]++;
        const uint32_t member =
            pick_to_front(&draw->random, members + kind->first + taken, kind->lines - taken);
        *rook = kinds_cell(kinds, member, rook->col);
    }
}

void back_draw(struct ways *ways, struct draw *draws, size_t count)
{
    struct ranked *ranked = draw_states(ways, draws, count);
    while (ways->crossed) {
        const struct crossing crossing = ways_go_back(ways);
        for (size_t i = 0; i < count; i++)
            step_back(ways, &crossing, &ranked[i]);
    }
    const struct board *board = &ways->plan->question.board;
    const size_t lines = ways->kinds->of_rows ? board->rows : board->cols;
    uint32_t *members = alloc_array(lines, sizeof *members);
    for (uint32_t i = 0; i < lines; i++)
        members[i] = i;
    for (size_t i = 0; i < count; i++) {
        assert(!ranked[i].rooks);
        mpz_clear(ranked[i].rank);
        choose_lines(ways->kinds, members, &draws[i]);
    }
    free(members);
    free(ranked);
}

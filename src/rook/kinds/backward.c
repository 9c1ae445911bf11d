/* Marginals and draws, by a backward pass through the table of ways. */
#include "rook/kinds/ways.h"

#include <assert.h>
#include <float.h>
#include <string.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/pick.h"
#include "base/poly.h"
#include "rook/compensated.h"

/* So many limbs below the largest term, another is too small for a double. */
enum { VISIBLE_LIMBS = 17 };

/* A placement that passes through a state came by each term of the state's ways with a probability
 * in proportion to the term. */
struct backward {
    const struct ways *ways;
    const double *mix;
    mpz_t *counts;
    double *passing;                  /* the probability of passing through each state */
    double scales[VISIBLE_LIMBS + 1]; /* 2^(-64 i), and then 0 */
    struct crossing crossing;
    struct compensated_sum gets_rook[MAX_KINDS]; /* each kind's probability */
};

/* The ways of a state times a weight, which are about value * 2^(64 limb). */
struct term {
    size_t state, limb;
    double value;
};

static struct term term_of(const struct ways *ways, size_t state, int64_t weight)
{
    const mp_limb_t *limbs = ways->table + state * ways->limbs;
    size_t top = ways->limbs - 1;
    while (top && !limbs[top])
        top--;
    const double value = (double)limbs[top] + (top ? (double)limbs[top - 1] * 0x1p-64 : 0);
    return (struct term){state, top, value * (double)weight};
}

static void set_final_probability(void *context, size_t state, size_t k, const mpz_t placements)
{
    struct backward *pass = context;
    pass->passing[state] = pass->mix[k] * ratio_of(placements, pass->counts[k]);
}

/* Splits a state's probability among its terms: itself, and one for each of the `open` kinds. */
static void split_state(struct backward *pass, size_t state, uint32_t open)
{
    const struct ways *ways = pass->ways;
    struct term terms[MAX_KINDS + 1], *end = terms;
    *end++ = term_of(ways, state, 1);
    size_t top = terms->limb;
    for (uint32_t rest = open; rest; rest &= rest - 1, end++) {
        const size_t i = bits_lowest(rest);
        *end = term_of(ways, state - ways->kinds->kinds[i].stride, pass->crossing.weights[i]);
        top = max_size(top, end->limb);
    }
    double sum = 0;
    for (struct term *term = terms; term < end; term++)
        sum += term->value *= pass->scales[min_size(top - term->limb, VISIBLE_LIMBS)];
    const double passing = pass->passing[state], inverse = 1 / sum;
    pass->passing[state] = passing * (terms->value * inverse);
    for (const struct term *term = terms + 1; open; open &= open - 1, term++) {
        const double probability = passing * (term->value * inverse);
        compensated_add(&pass->gets_rook[bits_lowest(open)], probability);
        pass->passing[term->state] += probability;
    }
}

/* A state gains only from higher ones, so going upward splits it before it gains. */
static void split_strip(void *context, struct strip strip)
{
    struct backward *pass = context;
    for (size_t used = strip.least; used <= strip.most; used++)
        if (pass->passing[strip.base + used] >= DBL_MIN)
            split_state(pass, strip.base + used,
                        (strip.in_use | (used > 0)) & pass->crossing.meets);
}

void ways_marginals(struct ways *ways, const double *mix, double *marginals)
{
    const struct kinds *kinds = ways->kinds;
    const size_t size = ways->plan->question.hi + 1;
    struct backward pass = {ways, mix, poly_new(size), alloc_zeroed(ways->states, sizeof(double)),
                            .scales = {1}};
    for (size_t limb = 1; limb < VISIBLE_LIMBS; limb++)
        pass.scales[limb] = pass.scales[limb - 1] * 0x1p-64;
    ways_count(ways, pass.counts);
    ways_visit(ways, set_final_probability, &pass);
    while (ways->crossed) {
        pass.crossing = ways_go_back(ways);
        memset(pass.gets_rook, 0, sizeof pass.gets_rook);
        ways_visit_next(ways, true, split_strip, &pass);
        for (uint32_t met = pass.crossing.meets; met; met &= met - 1) {
            const size_t i = bits_lowest(met), lines = kinds->kinds[i].lines;
            for (size_t line = 0; line < lines; line++) {
                const struct cell at =
                    kinds_cell(kinds, kinds->kinds[i].first + line, ways->crossed);
                marginals[board_find(&ways->plan->question.board, at.row, at.col)] =
                    pass.gets_rook[i].value / (double)lines;
            }
        }
    }
    poly_free(pass.counts, size);
    free(pass.passing);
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

/* Decides by the rank which kind, if any, has the crossing's rook. Notes it as (kind, crossing). */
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

void ways_draw(struct ways *ways, struct draw *draws, size_t count)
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

#include "rook/kinds/ways.h"

#include <assert.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/poly.h"
#include "rook/moduli.h"

/* For a sign, and for the rounding of logarithms. */
#define SPARE_BITS 1.01

/* The ways of all states add up to the product over the crossings of 1 + their weights. */
static double bits_added(const struct crossing *crossing)
{
    double sum = 1;
    for (uint32_t met = crossing->meets; met; met &= met - 1)
        sum += fabs((double)crossing->weights[bits_lowest(met)]);
    return log2(sum);
}

/* A state's ways are also at most the rook number that they add to. */
size_t ways_limbs(const struct question *question, const struct kinds *kinds)
{
    double bits = SPARE_BITS;
    for (size_t index = 0; index < kinds->crossings; index++) {
        const struct crossing crossing = kinds_crossing(kinds, &question->board, index);
        bits += bits_added(&crossing);
    }
    return (size_t)ceil(fmin(bits, bound_bits(&question->board, 0, question->hi)) / GMP_NUMB_BITS);
}

double ways_visits(const struct question *question, const struct kinds *kinds)
{
    const size_t hi = question->hi;
    double *states = alloc_zeroed(hi + 1, sizeof *states), visits = 0; /* by their rooks */
    states[0] = 1;
    for (const struct kind *kind = kinds->kinds; kind < kinds->kinds + kinds->count; kind++) {
        for (size_t k = hi; k > kind->most_used; k--)
            states[k] -= states[k - kind->most_used - 1];
        for (size_t k = 1; k <= hi; k++)
            states[k] += states[k - 1];
    }
    for (size_t k = 0; k <= hi; k++)
        visits += fabs(states[k]) * (double)(kinds->crossings + 1 - max_size(k, question->lo));
    free(states);
    return visits;
}

/* The states that agree with `first` in all but the lowest `kinds` kinds, where it uses none. */
struct block {
    size_t kinds, first, rooks;
    uint32_t in_use;
};

struct rook_window {
    const struct kind *kinds;
    size_t least, most; /* rooks */
    bool upward;
    strip_visitor *visitor;
    void *context;
};

static void visit_window(const struct rook_window *window, struct block block)
{
    const size_t i = block.kinds - 1;
    const struct kind *kind = &window->kinds[i];
    const size_t least = excess(window->least, block.rooks + kind->most_below);
    const size_t most = min_size(kind->most_used, window->most - block.rooks);
    if (!i && least <= most)
        window->visitor(window->context, (struct strip){block.first, least, most, block.in_use});
    for (size_t turn = least; i && turn <= most; turn++) {
        const size_t used = window->upward ? turn : least + most - turn;
        visit_window(window,
                     (struct block){i, block.first + used * kind->stride, block.rooks + used,
                                    block.in_use | (uint32_t)(used > 0) << i});
    }
}

void ways_visit_next(const struct ways *ways, bool upward, strip_visitor *visitor, void *context)
{
    const size_t crossed = ways->crossed + 1;
    const struct rook_window window = {
        ways->kinds->kinds,
        excess(ways->plan->question.lo, ways->kinds->crossings - crossed),
        min_size(ways->plan->question.hi, crossed),
        upward,
        visitor,
        context};
    visit_window(&window, (struct block){.kinds = ways->kinds->count});
}

/* A crossing at work: each state gains the old ways of the states with one rook fewer. */
struct change {
    const struct ways *ways;
    struct crossing crossing;
    size_t limbs; /* that can be other than 0 */
    bool undo;
};

struct addend {
    size_t distance; /* in limbs */
    int64_t factor;
};

static inline void add_terms(mp_limb_t *at, size_t limbs, const struct addend *terms,
                             const struct addend *end)
{
    for (__int128 sum = 0; limbs--; sum >>= GMP_NUMB_BITS) {
        sum += *at;
        for (const struct addend *term = terms; term < end; term++)
            sum += (__int128)*(at - term->distance) * term->factor;
        *at++ = (mp_limb_t)sum;
    }
}

static void change_strip(void *context, struct strip strip)
{
    const struct change *change = context;
    const struct ways *ways = change->ways;
    const size_t size = ways->limbs, limbs = change->limbs;
    const bool undo = change->undo, meets_first = change->crossing.meets & 1;
    struct addend terms[MAX_KINDS], *end = terms;
    for (uint32_t open = (strip.in_use | 1) & change->crossing.meets; open; open &= open - 1) {
        const int64_t weight = change->crossing.weights[bits_lowest(open)];
        *end++ = (struct addend){ways->kinds->kinds[bits_lowest(open)].stride * size,
                                 undo ? -weight : weight};
    }
    mp_limb_t *const base = ways->table + strip.base * size;
    for (size_t turn = strip.least; turn <= strip.most; turn++) {
        const size_t used = undo ? turn : strip.least + strip.most - turn;
        add_terms(base + used * size, limbs, terms + (meets_first && !used), end);
    }
}

/* A state reads lower ones as they were before the crossing. So it is made from the highest state
 * down, and undone from the lowest up. */
static struct crossing cross(struct ways *ways, bool undo)
{
    const struct board *board = &ways->plan->question.board;
    struct change change = {ways, kinds_crossing(ways->kinds, board, ways->crossed), ways->limbs,
                            undo};
    const double added = bits_added(&change.crossing), after = ways->bits + (undo ? 0 : added);
    ways->bits += undo ? -added : added;
    if (!board->is_signed)
        change.limbs = min_size(ways->limbs, (size_t)ceil(after / GMP_NUMB_BITS));
    ways_visit_next(ways, undo, change_strip, &change);
    plan_progress(ways->plan, ways->progress);
    return change.crossing;
}

struct ways ways_new(const struct plan *plan, const struct kinds *kinds, double fraction)
{
    const struct question *question = &plan->question;
    struct ways ways = {plan,
                        kinds,
                        (size_t)kinds->states,
                        ways_limbs(question, kinds),
                        .bits = SPARE_BITS,
                        .progress = fraction / (double)kinds->crossings};
    ways.table = alloc_zeroed(ways.states, ways.limbs * sizeof *ways.table);
    ways.table[0] = 1;
    for (; ways.crossed < kinds->crossings; ways.crossed++)
        cross(&ways, false);
    ways.progress = (1 - fraction) / (double)kinds->crossings;
    return ways;
}

void ways_free(struct ways *ways)
{
    free(ways->table);
}

struct crossing ways_go_back(struct ways *ways)
{
    assert(ways->crossed > 0);
    ways->crossed--;
    return cross(ways, true);
}

struct visit {
    const struct ways *ways;
    ways_visitor *visitor;
    void *context;
    mpz_t *picks; /* [i]: the ways to pick in order the used lines of the kinds from i on */
    mpz_t ways_here, placements;
};

static void visit_state(struct visit *visit, size_t state, size_t k)
{
    const size_t size = visit->ways->limbs;
    const mp_limb_t *limbs = visit->ways->table + state * size;
    if (mpn_zero_p(limbs, (mp_size_t)size))
        return;
    mp_limb_t *copy = mpz_limbs_write(visit->ways_here, (mp_size_t)size + 1);
    mpn_copyi(copy, limbs, (mp_size_t)size);
    copy[size] = 0;
    finish_signed(visit->ways_here, copy, size + !visit->ways->plan->question.board.is_signed);
    mpz_mul(visit->placements, visit->ways_here, visit->picks[0]);
    visit->visitor(visit->context, state, k, visit->placements);
}

static void visit_block(struct visit *visit, struct block block)
{
    if (!block.kinds) {
        visit_state(visit, block.first, block.rooks);
        return;
    }
    const size_t i = block.kinds - 1;
    const struct kind *kind = &visit->ways->kinds->kinds[i];
    const size_t most = min_size(kind->most_used, visit->ways->plan->question.hi - block.rooks);
    mpz_set(visit->picks[i], visit->picks[i + 1]);
    for (size_t used = 0; used <= most; used++) {
        if (block.rooks + used + kind->most_below >= visit->ways->plan->question.lo)
            visit_block(
                visit, (struct block){i, block.first + used * kind->stride, block.rooks + used, 0});
        mpz_mul_ui(visit->picks[i], visit->picks[i], kind->lines - used);
    }
}

void ways_visit(const struct ways *ways, ways_visitor *visitor, void *context)
{
    const size_t kinds = ways->kinds->count;
    struct visit visit = {ways, visitor, context, .picks = poly_new(kinds + 1)};
    mpz_inits(visit.ways_here, visit.placements, NULL);
    mpz_set_ui(visit.picks[kinds], 1);
    visit_block(&visit, (struct block){.kinds = kinds});
    mpz_clears(visit.ways_here, visit.placements, NULL);
    poly_free(visit.picks, kinds + 1);
}

static void add_to_count(void *context, size_t state, size_t k, const mpz_t placements)
{
    (void)state;
    mpz_t *counts = context;
    mpz_add(counts[k], counts[k], placements);
}

void ways_count(const struct ways *ways, mpz_t *counts)
{
    ways_visit(ways, add_to_count, counts);
}

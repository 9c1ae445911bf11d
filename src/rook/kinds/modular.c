#include "rook/kinds/kinds.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "rook/kernel.h"
#include "rook/moduli.h"

#define MOVE_SECONDS 1e-9   /* a term in one pass of residues */
#define STATE_SECONDS 40e-9 /* adding a final state to its count, in one pass */

struct modular {
    const struct plan *plan;
    const struct kinds *kinds;
    size_t states;
    uint32_t *in_use; /* for each state, the kinds of which it uses a line */
    struct moduli moduli;
    uint64_t *totals; /* [k][modulus] */
};

static double pass_seconds(const struct kinds *kinds)
{
    return kinds->states *
           (STATE_SECONDS + MOVE_SECONDS * (double)kinds->crossings * (1 + kinds->moves));
}

static double passes(const struct question *question)
{
    return ceil(bound_bits(&question->board, question->lo, question->hi) /
                (RESIDUES * RESIDUE_BITS));
}

/* Each thread needs a table of its own. */
static double table_bytes(const struct kinds *kinds, unsigned threads)
{
    return kinds->states * (double)(sizeof(uint32_t) + threads * sizeof(residues));
}

static unsigned threads_for(const struct plan *plan, const struct kinds *kinds)
{
    const double count = passes(&plan->question);
    unsigned threads = plan_threads(plan->effort.threads, count * pass_seconds(kinds));
    while (threads > count ||
           (threads > 1 && table_bytes(kinds, threads) > (double)plan->terms.budget.bytes))
        threads--;
    return threads;
}

void modular_price(struct plan *plan, const struct kinds *kinds)
{
    const unsigned threads = threads_for(plan, kinds);
    plan->seconds = MODULI_SECONDS + pass_seconds(kinds) * ceil(passes(&plan->question) / threads);
    plan->bytes = table_bytes(kinds, threads);
}

static uint32_t *list_in_use(const struct kinds *kinds, size_t states)
{
    uint32_t *in_use = alloc_zeroed(states, sizeof *in_use);
    for (size_t i = 0; i < kinds->count; i++) {
        const size_t stride = kinds->kinds[i].stride;
        for (size_t state = stride; state < stride * (kinds->kinds[i].most_used + 1); state++)
            in_use[state] = in_use[state - stride] | 1U << i;
    }
    return in_use;
}

/* Adds the ways of each state to the total for its k, times the ways to pick its lines in order. */
static void add_up(const struct modular *table, const residues *ways, size_t modulus)
{
    const struct kinds *kinds = table->kinds;
    const uint64_t p = table->moduli.values[modulus];
    size_t used[MAX_KINDS] = {0}, k = 0;
    uint64_t picks[MAX_KINDS]; /* for the kinds from this one on */
    for (size_t i = 0; i < MAX_KINDS; i++)
        picks[i] = 1;
    for (size_t state = 0;; state++, k++) {
        if (k <= table->plan->question.hi) {
            uint64_t *total = &table->totals[k * table->moduli.count + modulus];
            *total = (*total + picks[0] * ways[state][modulus % RESIDUES]) % p;
        }
        if (state + 1 == table->states)
            return;
        size_t i = 0;
        for (; used[i] == kinds->kinds[i].most_used; used[i++] = 0)
            k -= used[i];
        picks[i] = picks[i] * (kinds->kinds[i].lines - used[i]++) % p;
        for (; i > 0; i--)
            picks[i - 1] = picks[i];
    }
}

/* Counts for one batch of moduli. Going down the states lets the table change in place. */
KERNEL void run_pass(const struct modular *table, size_t pass, unsigned thread)
{
    (void)thread;
    const struct kinds *kinds = table->kinds;
    const uint32_t *in_use = table->in_use;
    residues *ways = alloc_aligned(table->states, sizeof *ways), moduli;
    for (size_t i = 0; i < RESIDUES; i++) {
        moduli[i] = (uint32_t)table->moduli.values[pass * RESIDUES + i];
        ways[0][i] = 1;
    }
    for (size_t line = 0; line < kinds->crossings; line++) {
        const uint32_t meets = kinds_crossing(kinds, &table->plan->question.board, line).meets;
        for (size_t state = table->states - 1; state > 0; state--) {
            residues sum = ways[state];
            for (uint32_t open = in_use[state] & meets; open; open &= open - 1)
                residues_add(&sum, &ways[state - kinds->kinds[bits_lowest(open)].stride], &moduli);
            ways[state] = sum;
        }
        plan_progress(table->plan, RESIDUES / (double)(table->moduli.count * kinds->crossings));
    }
    for (size_t i = 0; i < RESIDUES; i++)
        add_up(table, ways, pass * RESIDUES + i);
    free(ways);
}

KERNEL_TASK(run_pass)

void modular_count(const struct plan *plan, const struct kinds *kinds, mpz_t *counts)
{
    const struct question *question = &plan->question;
    struct modular table = {.plan = plan, .kinds = kinds, .states = (size_t)kinds->states};
    table.in_use = list_in_use(kinds, table.states);
    table.moduli = moduli_new(bound_bits(&question->board, question->lo, question->hi),
                              RESIDUE_BITS, RESIDUES);
    table.totals = alloc_zeroed((question->hi + 1) * table.moduli.count, sizeof *table.totals);
    parallel_for(threads_for(plan, kinds), table.moduli.count / RESIDUES, KERNEL_PICK(run_pass),
                 &table);
    for (size_t k = question->lo; k <= question->hi; k++)
        moduli_recover(counts[k], &table.moduli, table.totals + k * table.moduli.count);
    free(table.totals);
    free(table.in_use);
    moduli_free(&table.moduli);
}

/* Adds up the terms that pass the sieve. */
#include "base/alloc.h"
#include "rook/dense/terms.h"

/* One thread's. */
struct permanent_sums {
    struct batch batch;
    digit recent[MAX_WORDS]; /* the sum of the last `terms` terms */
    size_t terms;
    mpz_t earlier;
};

struct permanent {
    const struct sieve *sieve;
    struct range turns; /* of the part */
    size_t tasks;
    struct permanent_sums *sums;
    struct effort effort;
};

KERNEL void add_terms(const struct sieve *sieve, struct permanent_sums *own, struct variant variant)
{
    const size_t words = variant.words, total = own->batch.with_zeros[0].count;
    const uint16_t *const sets = own->batch.with_zeros[0].sets;
    const factors *const heads = sieve->heads;
    _Alignas(64) int64_t halves[RUN * 2 * MAX_WORDS];
    digit sum[MAX_WORDS] = {0};
    for (size_t first = 0; first < total; first += RUN) {
        const size_t count = min_size(RUN, total - first);
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
            multiply_factors(halves + 2 * words * i,
                             term_of(heads, &own->batch, sets[first + i], words), false, variant);
#pragma GCC unroll 4
        for (const int64_t *term = halves; term < halves + 2 * words * count; term += 2 * words) {
            int64_t others[MAX_WORDS];
            multiply_others(others, term, words, words - 1);
            for (size_t i = 0; i + 1 < words; i++)
                sum[i] += (digit)others[i] * word_of(term, words - 1);
        }
    }
    for (size_t i = 0; i + 1 < words; i++)
        own->recent[i] += sum[i];
}

KERNEL void add_batches(const struct permanent *p, size_t task, unsigned thread, bool has_avx2)
{
    const size_t words = p->sieve->words, most = most_terms(p->sieve);
    const struct range turns = range_cut(p->turns, task, p->tasks);
    struct permanent_sums *own = &p->sums[thread];
    for (uint64_t turn = turns.first; turn < turns.end; turn++) {
        sieve_sift(p->sieve, scramble(turn, p->sieve->batches), 0, &own->batch);
        own->terms += own->batch.with_zeros[0].count;
        if (own->terms > most) {
            flush_digits(own->earlier, own->recent, words - 1);
            own->terms = own->batch.with_zeros[0].count;
        }
        /* With a constant number of words, the digits stay in registers. */
        if (words == 2)
            add_terms(p->sieve, own, (struct variant){2, has_avx2});
        else if (words == 3)
            add_terms(p->sieve, own, (struct variant){3, has_avx2});
        else if (words == 4)
            add_terms(p->sieve, own, (struct variant){4, has_avx2});
        else if (words == 5)
            add_terms(p->sieve, own, (struct variant){5, has_avx2});
        else
            add_terms(p->sieve, own, (struct variant){words, has_avx2});
    }
    effort_report(&p->effort, p->tasks);
}

KERNEL_VERSIONS(add_batches, (void *context, size_t task, unsigned thread),
                add_batches(context, task, thread, has_avx2))

static uint64_t fingerprint(const struct sieve *sieve)
{
    uint64_t hash = plan_hash(sieve->batches, scramble(1, sieve->batches));
    for (size_t line = 0; line < sieve->side; line++) {
        hash = plan_hash(hash, sieve->arranged.row_of[line]);
        hash = plan_hash(hash, sieve->arranged.col_of[line]);
        hash = plan_hash(hash, (uint64_t)sieve->arranged.offsets[line]);
    }
    return hash;
}

uint64_t sieve_permanent(mpz_t sum, const struct square *square, struct part part,
                         struct effort effort)
{
    struct sieve *sieve = sieve_new(square);
    const struct range turns = range_cut((struct range){0, sieve->batches}, part.index, part.count);
    struct permanent p = {sieve, turns, count_tasks(turns.end - turns.first),
                          alloc_aligned(effort.threads, sizeof *p.sums), effort};
    for (unsigned thread = 0; thread < effort.threads; thread++)
        mpz_init(p.sums[thread].earlier);
    parallel_for(effort.threads, p.tasks, KERNEL_PICK(add_batches), &p);
    mpz_set_ui(sum, 0);
    for (struct permanent_sums *own = p.sums; own < p.sums + effort.threads; own++) {
        flush_digits(sum, own->recent, sieve->words - 1);
        mpz_add(sum, sum, own->earlier);
        mpz_clear(own->earlier);
    }
    const uint64_t hash = fingerprint(sieve);
    free(p.sums);
    sieve_free(sieve);
    return hash;
}

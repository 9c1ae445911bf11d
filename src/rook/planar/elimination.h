/* Multifrontal elimination of a sparse matrix, modulo one batch of primes at a time.
 *
 * A pivot may vanish, by cancelling weights or for want of a placement within its part of the
 * board. It is then delayed: its lines go to the parent front. The first batch finds out where that
 * happens, and writes a schedule that all others follow without a search. */
#pragma once

#include "rook/modular/rns.h"
#include "rook/planar/fronts.h"

/* The lines of a front, those of its pivots first. */
struct front_lines {
    size_t rows, cols, pivots;
    size_t start; /* in `names`: the rows, and then the columns */
};

struct pivot_schedule {
    const struct fronts *fronts;
    struct front_lines *at;
    uint32_t *names;
    size_t name_count, name_room;
    size_t peaks[2]; /* of the stacks */
    bool odd;        /* the determinant is minus the product of the pivots */
};

/* One thread's room. The zero value is ready for use. */
struct elimination {
    rns *stacks[2]; /* of fronts, by the parity of their depth */
    size_t tops[2], rooms[2];
    size_t *starts;  /* of each front, on its stack */
    uint32_t *place; /* of each line, in the front at hand */
};

/* Writes the schedule, and sets `det` to the product of the pivots. Returns false if the matrix is
 * singular in the lanes in which `det` is not 0; the schedule is then of no use. Free it either
 * way. */
bool pivot_schedule_find(struct pivot_schedule *schedule, const struct fronts *fronts, rns *det,
                         const struct prime_batch *mod);
void pivot_schedule_free(struct pivot_schedule *schedule);

static inline uint32_t *pivot_schedule_rows(const struct pivot_schedule *schedule, size_t front)
{
    return schedule->names + schedule->at[front].start;
}

static inline uint32_t *pivot_schedule_cols(const struct pivot_schedule *schedule, size_t front)
{
    return pivot_schedule_rows(schedule, front) + schedule->at[front].rows;
}

/* Sets place[line] for each line of the front, to its row or column there. */
void pivot_schedule_place(const struct pivot_schedule *schedule, size_t front, uint32_t *place);

/* Takes the fronts in order, from 0. Returns this one as lu_factor() leaves it, which is good until
 * the next call, and multiplies `det` by its pivots. */
struct view elimination_step(struct elimination *elimination, const struct pivot_schedule *schedule,
                             size_t front, rns *det, const struct prime_batch *mod);
void elimination_free(struct elimination *elimination);

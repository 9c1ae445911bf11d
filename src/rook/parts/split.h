/* Splits a plan into tasks, and deals them out among the parts. What the plan's steps do with the
 * tasks' counts becomes a formula, which is applied once the parts are added up. */
#pragma once

#include "rook/parts/formula.h"
#include "rook/plan.h"

struct task {
    enum {
        TASK_DIVIDED, /* every part does its piece of the plan, by count_part() */
        TASK_WHOLE,   /* one part does the plan */
        TASK_SUMMAND, /* one part does one summand of the plan's expansion */
    } kind;
    const struct plan *plan;
    size_t summand;
    size_t step;    /* of the formula, whose share it adds to */
    size_t owner;   /* the part that does it, unless it is divided */
    double seconds; /* of one thread, in one part */
};

struct split {
    struct formula formula;
    struct task *tasks; /* in the order of the formula's steps */
    size_t count, room;
    double grain;   /* the seconds below which a plan is not worth taking apart */
    double longest; /* the seconds of the longest part */
    uint64_t hash;  /* of what each task counts, and of its owner */
};

/* For a plan whose terms have the number of parts. The split borrows the plan. */
struct split split_new(const struct plan *plan);
void split_free(struct split *split);

/* For a method's split(): adds the tasks of one of its steps, and leaves that step's rook numbers
 * on top of the formula's stack. */
void split_step(struct split *split, const struct plan *step);

/* The same for all summands of an expansion, as tasks that are not split further. */
void split_summands(struct split *split, const struct plan *plan);

/* A hash of the cells and weights, and of where the lines lie on the board's source. */
uint64_t split_hash_board(const struct board *board);

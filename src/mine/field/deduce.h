/* Proves cells as a player would: from one fact (unit propagation), or from two that overlap. The
 * solver wants only the cells. Hints and the generator also ask for the reasons, and take
 * deductions back. */
#pragma once

#include "mine/field/minefield.h"

/* Why a cell has its value. All open cells that `fact` counts and `partner` does not had to have
 * that value, and all that only `partner` counts the other. Either may be FACT_TOTAL. */
struct deduction {
    spot cell;
    fact_id fact;    /* 0 if the cell was given or assumed */
    fact_id partner; /* 0 if one fact was enough */
};

struct deductions {
    struct deduction *items;
    size_t count, capacity;
};

/* Two clues of the stencil, `offset` apart, and the bits of each that stand for shared cells. */
struct overlap {
    spot offset;
    uint16_t here, there;
};

struct deducer {
    struct minefield *field;
    bool pairs;            /* whether facts are compared; may be switched on at any time */
    fact_id contradiction; /* a fact or mark that cannot hold; 0 if none has shown */
    fact_id partner;       /* the other fact, if it showed between two */
    bool logs;             /* only after deduce_new() */
    struct deductions log; /* of closed cells, in order, but for the field's givens */

    struct ids units;    /* facts whose open cells may all have to be alike */
    struct ids stale[2]; /* short facts, and long ones, that changed since they were compared */
    bool *compared;      /* by fact */

    /* Where no fact is listed, pairs are compared by bit masks. Otherwise by counting. */
    struct overlap overlaps[MOST_AROUND * MOST_AROUND / 2];
    size_t overlap_count;
    uint32_t *shared; /* by fact: cells in common with the fact in hand */
    struct ids met;   /* the facts that have any */
    int64_t effort;   /* that is left for counting, if there is no log */
    bool *flagged;    /* by spot: scratch space, all false between calls */
};

/* Applies the field's givens, and deduces what follows, without reasons. Costs O(cells and lists),
 * for which it gives up on pairs where thousands of facts overlap. */
struct deducer deduce_start(struct minefield *field);

/* Applies the givens and no more, with `pairs` off. The first deduction that is then logged follows
 * from the givens alone, and from the first fact that yields one: clues in reading order, then
 * others. */
struct deducer deduce_new(struct minefield *field);

void deduce_free(struct deducer *deducer);

/* Deduces all that follows, up to a contradiction. Single facts always go before pairs. */
void deduce_run(struct deducer *deducer);

/* Makes one move: closes all cells that one fact settles or, if no fact does, that one pair does.
 * False if there is no move, or a contradiction. */
bool deduce_step(struct deducer *deducer);

/* The same for the move of one fact. It leaves the rest of the work pending. */
bool deduce_single(struct deducer *deducer, fact_id fact);

/* One move by a total that fits the field: alone or, with `pairs`, beside one fact. False if there
 * is none. It scans the field, unless the total alone has no move and `pairs` is off. */
bool deduce_by_total(struct deducer *deducer, size_t total);

/* Closes a cell that is given, assumed or proved by other means. The second then runs. */
void deduce_give(struct deducer *deducer, spot cell, uint8_t value);
void deduce_from(struct deducer *deducer, spot cell, uint8_t value);

/* What follows needs deduce_new(), and takes effect with the next run or step. */

/* Shows a cell's clue, or changes its number. Under `safe_clues` that closes the cell. A clue is
 * hidden again by minefield_hide(), and it is for the caller to undo what rests on it. */
void deduce_show(struct deducer *deducer, spot clue, size_t mines);

/* Goes back to when the log had `kept` entries, and forgets any contradiction and pending work. */
void deduce_undo(struct deducer *deducer, size_t kept);

/* Conflict analysis: adds the facts that the contradiction rests on to `facts`, by way of the log's
 * entries from `first` on. Some can be spared, and some are listed twice. Unless `cells` is NULL,
 * it gets the cells whose values were used, givens among them. Costs O(entries). The total must
 * have had no part. */
void deduce_trace(struct deducer *deducer, size_t first, struct ids *facts, struct ids *cells);

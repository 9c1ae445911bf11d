/* Single moves are made in rounds: first all that are on offer, then all that those have led to.
 * Only when a round has none does a pair get its turn, and only then a search. */
#include "mine/hint/walkthrough.h"

#include <assert.h>
#include <string.h>

#include "mine/hint/reasons.h"

/* A round with at most so many moves is narrow: a player has to hunt for them. */
enum { NARROW = 2 };

/* A puzzle has the last level whose grade it has, with at least so many hard spots. Those are its
 * searches, or else its pair moves, or else its narrow rounds. */
static const struct {
    enum mine_grade grade;
    size_t least;
} LEVEL_TABLE[LEVELS] = {
    {GRADE_SINGLE, 0}, {GRADE_SINGLE, 3}, {GRADE_SINGLE, 8}, {GRADE_PAIR, 1},   {GRADE_PAIR, 3},
    {GRADE_PAIR, 6},   {GRADE_PAIR, 11},  {GRADE_SEARCH, 1}, {GRADE_SEARCH, 2}, {GRADE_SEARCH, 4},
};

struct walker {
    struct minefield field;
    struct deducer deducer; /* its log has the cells of all moves */
    struct refuter refuter;
    struct ids offers;       /* facts that had a single move, in the order that they got it */
    size_t taken, round_end; /* in `offers` */
    size_t round_moves, narrow_rounds;
    struct ids facts;                /* of all moves */
    struct ids cell_ends, fact_ends; /* by move, after a first 0: its end in the log and `facts` */
};

static void offer(struct walker *walker, fact_id fact)
{
    const struct fact left = minefield_fact(&walker->field, fact);
    if (left.open && (!left.mines || !left.safes))
        ids_add(&walker->offers, fact);
}

/* A walker may not be moved. */
static void walker_init(struct walker *walker, const struct mine_puzzle *puzzle,
                        const struct solutions *solutions)
{
    *walker =
        (struct walker){puzzle_field(puzzle), .refuter = {puzzle, solutions, &walker->deducer}};
    walker->deducer = deduce_new(&walker->field);
    for (fact_id fact = 0; fact < walker->field.facts; fact++)
        offer(walker, fact);
    ids_add(&walker->cell_ends, 0);
    ids_add(&walker->fact_ends, 0);
}

static void walker_free(struct walker *walker)
{
    free(walker->offers.items);
    free(walker->facts.items);
    free(walker->cell_ends.items);
    free(walker->fact_ends.items);
    refuter_free(&walker->refuter);
    deduce_free(&walker->deducer);
    minefield_free(&walker->field);
}

static size_t moves_made(const struct walker *walker)
{
    return walker->cell_ends.count - 1;
}

static enum mine_grade technique_of(const struct walker *walker, size_t move)
{
    const size_t facts = walker->fact_ends.items[move + 1] - walker->fact_ends.items[move];
    return (enum mine_grade)min_size(facts - 1, GRADE_SEARCH);
}

static bool take_offer(struct walker *walker)
{
    for (;;) {
        if (walker->taken == walker->round_end) {
            walker->narrow_rounds += walker->round_moves && walker->round_moves <= NARROW;
            walker->round_moves = 0;
            walker->round_end = walker->offers.count;
        }
        if (walker->taken == walker->round_end)
            return false;
        if (deduce_single(&walker->deducer, walker->offers.items[walker->taken++])) {
            walker->round_moves++;
            return true;
        }
    }
}

static bool use_total(struct deducer *deducer)
{
    return deducer->field->has_total && deduce_by_total(deducer, deducer->field->total);
}

/* Makes a move by one fact or two, if there is one. */
static bool deduce_move(struct walker *walker)
{
    struct deducer *deducer = &walker->deducer;
    deducer->pairs = false;
    if (take_offer(walker) || use_total(deducer))
        return true;
    deducer->pairs = true;
    return deduce_step(deducer) || use_total(deducer);
}

static bool meets_target(const struct walker *walker, struct itinerary itinerary, spot cell,
                         uint8_t value)
{
    return itinerary.target == TARGET_SAFE
               ? value == MINE_SAFE
               : itinerary.target == TARGET_CELL && value != MINE_UNKNOWN &&
                     cell == plane_spot(&walker->field.plane, itinerary.cell);
}

/* Whether searches can lead to the target, if there is one. */
static bool is_reachable(struct walker *walker, struct itinerary itinerary)
{
    for (spot cell = 0; itinerary.target && cell < walker->field.size; cell++)
        if (minefield_is_open(&walker->field, cell) &&
            meets_target(walker, itinerary, cell, refuter_forced(&walker->refuter, cell)))
            return true;
    return !itinerary.target;
}

/* Makes the easiest move, if there is one that may serve the itinerary. */
static bool advance(struct walker *walker, struct itinerary itinerary)
{
    const struct deductions *log = &walker->deducer.log;
    const size_t first = log->count;
    if (deduce_move(walker)) {
        ids_add(&walker->facts, log->items[first].fact);
        if (log->items[first].partner)
            ids_add(&walker->facts, log->items[first].partner);
    } else if (!walker->field.open || !is_reachable(walker, itinerary) ||
               !refute_a_cell(&walker->refuter, &walker->facts)) {
        return false;
    }
    ids_add(&walker->cell_ends, (uint32_t)log->count);
    ids_add(&walker->fact_ends, (uint32_t)walker->facts.count);
    for (size_t i = first; i < log->count; i++)
        for (struct walk fact = minefield_all_facts(&walker->field, log->items[i].cell);
             walk_on(&fact);)
            offer(walker, fact.at);
    return true;
}

/* Walks until a move meets the target. False if none does. */
static bool reach_target(struct walker *walker, struct itinerary itinerary)
{
    const struct deductions *log = &walker->deducer.log;
    for (size_t i = 0; i < log->count || advance(walker, itinerary); i++) {
        const spot cell = log->items[i].cell;
        if (meets_target(walker, itinerary, cell, walker->field.values[cell]))
            return true;
    }
    return false;
}

/* Finds the moves that the last one rests on, which are those that closed a cell of its facts, and
 * so on. Without the others, each finds its facts just as they were. */
static void keep_needed(const struct walker *walker, bool *kept)
{
    bool *used = alloc_zeroed(walker->field.size, sizeof *used), all = false;
    for (size_t move = moves_made(walker); move--;) {
        kept[move] = all || move + 1 == moves_made(walker);
        for (size_t i = walker->cell_ends.items[move]; i < walker->cell_ends.items[move + 1]; i++)
            kept[move] |= used[walker->deducer.log.items[i].cell];
        for (size_t i = walker->fact_ends.items[move];
             kept[move] && !all && i < walker->fact_ends.items[move + 1]; i++) {
            all = walker->facts.items[i] == FACT_TOTAL;
            for (struct walk cell = minefield_all_cells(&walker->field, walker->facts.items[i]);
                 !all && walk_on(&cell);)
                used[cell.at] = true;
        }
    }
    free(used);
}

/* Puts a move in the puzzle's terms, and takes it back: it must be the last that is not undone. */
static struct move retract(struct walker *walker, size_t index)
{
    const struct minefield *field = &walker->field;
    const uint32_t *cells = &walker->cell_ends.items[index];
    const uint32_t *ends = &walker->fact_ends.items[index];
    const struct ids facts = {walker->facts.items + ends[0], ends[1] - ends[0]};
    const struct deduction *log = walker->deducer.log.items + cells[0], first = log[0];
    struct move move = {technique_of(walker, index),
                        puzzle_name_facts(walker->refuter.puzzle, field, &facts),
                        alloc_array(cells[1] - cells[0], sizeof *move.cells), cells[1] - cells[0]};
    for (size_t i = 0; i < move.count; i++)
        move.cells[i] =
            (struct settled){plane_cell(&field->plane, log[i].cell), field->values[log[i].cell]};
    deduce_undo(&walker->deducer, cells[0]);
    wording_of_move(walker->refuter.puzzle, field, first, &move);
    return move;
}

struct moves walkthrough_moves(const struct mine_puzzle *puzzle, const struct solutions *solutions,
                               struct itinerary itinerary)
{
    struct walker walker;
    walker_init(&walker, puzzle, solutions);
    while (!itinerary.target && moves_made(&walker) < itinerary.most && advance(&walker, itinerary))
        ;
    const size_t made =
        !itinerary.target || reach_target(&walker, itinerary) ? moves_made(&walker) : 0;
    bool *kept = memset(alloc_array(made, sizeof *kept), true, made);
    if (itinerary.target && made)
        keep_needed(&walker, kept);
    struct moves moves = {alloc_array(min_size(made, itinerary.most), sizeof *moves.items)};
    for (size_t i = 0; i < made; i++) {
        kept[i] &= moves.count < itinerary.most;
        moves.count += kept[i];
    }
    for (size_t i = made, place = moves.count; i--;)
        if (kept[i])
            moves.items[--place] = retract(&walker, i);
    free(kept);
    walker_free(&walker);
    return moves;
}

void moves_free(struct moves *moves)
{
    for (size_t i = 0; i < moves->count; i++) {
        free(moves->items[i].because.items);
        free(moves->items[i].cells);
        buffer_free(&moves->items[i].text);
    }
    free(moves->items);
}

enum mine_grade walkthrough_grade(const struct mine_puzzle *puzzle)
{
    struct minefield field = puzzle_field(puzzle);
    struct deducer deducer = deduce_new(&field);
    enum mine_grade grade = GRADE_SINGLE;
    for (; grade < GRADE_SEARCH; grade++) {
        deducer.pairs = grade == GRADE_PAIR;
        do
            deduce_run(&deducer);
        while (use_total(&deducer));
        if (!field.open)
            break;
    }
    deduce_free(&deducer);
    minefield_free(&field);
    return grade;
}

struct difficulty walkthrough_difficulty(const struct mine_puzzle *puzzle,
                                         const struct grid *layout, bool whole)
{
    const struct solutions solutions = {MINE_UNIQUE, *layout};
    struct walker walker;
    walker_init(&walker, puzzle, &solutions);
    struct difficulty found = {1};
    while ((whole || found.moves[GRADE_SEARCH] < LEVEL_TABLE[LEVELS - 1].least) &&
           advance(&walker, (struct itinerary){0}))
        found.moves[technique_of(&walker, moves_made(&walker) - 1)]++;
    assert(!whole || !walker.field.open);
    const size_t spots[GRADES] = {walker.narrow_rounds, found.moves[GRADE_PAIR],
                                  found.moves[GRADE_SEARCH]};
    for (unsigned i = 0; i < LEVELS; i++)
        if (spots[LEVEL_TABLE[i].grade] >= LEVEL_TABLE[i].least)
            found.level = i + 1;
    walker_free(&walker);
    return found;
}

enum mine_grade level_grade(unsigned level)
{
    assert(level >= 1 && level <= LEVELS);
    return LEVEL_TABLE[level - 1].grade;
}

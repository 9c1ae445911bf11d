/* Changes a random layout where the deducer sticks, until it gets through.
 *
 * A deduction rests only on cells that were closed before it. So open cells may be changed freely,
 * clues and all, and the deducer simply goes on. Only the total makes a second pass necessary. */
#include <assert.h>

#include "base/random.h"
#include "base/util.h"
#include "mine/generate/draft.h"

/* The passes allowed: a few, and more as far as this many cells go. */
enum { FEWEST_PASSES = 100, MOST_PASSES = 2000, CELLS_OF_ALL_PASSES = 4000000 };

/* A pass may just undo what restored the total. So every few passes, a few mines move as well. */
enum { STIR = 4 };

/* Flips a random cell of a list that has some, and takes it off the list. */
static void flip_one_of(struct draft *draft, struct ids *cells)
{
    assert(cells->count);
    spot *drawn = &cells->items[random_below(&draft->random, cells->count)];
    draft_flip(draft, *drawn);
    *drawn = cells->items[--cells->count];
}

/* Mines too many. */
static int64_t surplus(const struct draft *draft)
{
    return (int64_t)draft->mines - (int64_t)draft->order->total;
}

/* Gives all open cells of some clue that counts `cell` one value. It takes the clue and the value
 * that change the fewest cells and stray least from the total. False if no clue counts the cell. */
static bool unstick(struct draft *draft, spot cell)
{
    fact_id best = 0;
    bool best_value = false;
    double least = 0;
    for (struct walk clue = minefield_facts(&draft->field, cell); walk_on(&clue);)
        for (int value = MINE_SAFE; value <= MINE_PRESENT; value++) {
            const struct fact left = minefield_fact(&draft->field, clue.at);
            const int change = value ? left.safes : -left.mines;
            const int64_t stray = draft->order->has_total ? llabs(surplus(draft) + change) : 0;
            const double cost = abs(change) + 2 * (double)stray + 2 * random_unit(&draft->random);
            if (!best || cost < least) {
                best = clue.at;
                best_value = value;
                least = cost;
            }
        }
    if (!best)
        return false;
    for (struct walk open = minefield_cells(&draft->field, best); walk_on(&open);)
        if (draft->layout[open.at] != best_value)
            draft_flip(draft, open.at);
    return true;
}

/* A pass returns whether the layout that it leaves can be solved. */
static bool pass_over_puzzle(struct draft *draft)
{
    draft_show_all(draft);
    for (size_t i = 0; i < draft->cells.count; i++)
        for (const spot cell = draft->cells.items[i]; draft_is_open(draft, cell);) {
            if (unstick(draft, cell)) {
                deduce_run(&draft->deducer);
            } else if (draft->field.safe_clues) { /* a mine with no safe neighbour */
                draft_flip(draft, cell);
                draft_show(draft, cell);
                deduce_run(&draft->deducer);
            } else { /* lopsided `neighbours` leave it uncounted */
                draft_mark(draft, cell);
            }
        }
    return true;
}

/* Swaps some of the safe cells that a game has not reached with mines that wall them in. */
static void breach(struct draft *draft)
{
    struct ids walls = {0}, enclosed = {0};
    for (size_t i = 0; i < draft->cells.count; i++) {
        const spot cell = draft->cells.items[i];
        bool borders = false;
        for (struct walk near = minefield_all_cells(&draft->field, cell); walk_on(&near);)
            borders |= draft_is_open(draft, near.at);
        if (draft->field.values[cell] == MINE_PRESENT && borders)
            ids_add(&walls, cell);
        else if (draft_is_open(draft, cell) && !draft->layout[cell])
            ids_add(&enclosed, cell);
    }
    /* One swap may be enough, but a large board has many pockets. */
    for (size_t swaps = min_size(1 + walls.count / 8, enclosed.count); walls.count && swaps--;) {
        flip_one_of(draft, &walls);
        flip_one_of(draft, &enclosed);
    }
    free(walls.items);
    free(enclosed.items);
}

static bool pass_over_game(struct draft *draft)
{
    const struct deductions *log = &draft->deducer.log;
    size_t played = play_start(draft);
    for (size_t i = 0; i < log->count; i++) {
        const spot at = log->items[i].cell;
        while (minefield_binds(&draft->field, at)) {
            const size_t open = (size_t)minefield_fact(&draft->field, at).open;
            struct walk cell = minefield_cells(&draft->field, at);
            for (size_t steps = 1 + random_below(&draft->random, open); steps--;)
                walk_on(&cell);
            unstick(draft, cell.at);
            played = play_on(draft, played);
        }
    }
    /* What is left lies behind mines, and only the total speaks of it. */
    const size_t left = draft->mines - draft->field.mines;
    if (!left || left == draft->field.open)
        return true;
    breach(draft);
    return false;
}

/* Flips random cells until the layout has that many mines. */
static void scatter(struct draft *draft, size_t mines)
{
    struct ids choices = {0};
    for (size_t i = 0; i < draft->cells.count; i++) {
        const spot cell = draft->cells.items[i];
        if (draft->layout[cell] == (draft->mines > mines) && !draft->reserved[cell])
            ids_add(&choices, cell);
    }
    while (draft->mines != mines && choices.count)
        flip_one_of(draft, &choices);
    free(choices.items);
}

static bool perturb(struct draft *draft, bool (*pass)(struct draft *))
{
    size_t passes = min_size(MOST_PASSES, FEWEST_PASSES + CELLS_OF_ALL_PASSES / draft->cells.count);
    while (passes--) {
        if (pass(draft) && (!draft->order->has_total || !surplus(draft)))
            return true;
        if (passes % STIR == 0)
            scatter(draft, draft->order->total + 1 + random_below(&draft->random, STIR));
        scatter(draft, draft->order->total);
    }
    return false;
}

bool perturb_puzzle(struct draft *draft)
{
    return perturb(draft, pass_over_puzzle);
}

/* On a board a few cells wide, nearly any mine bars the way. This packs them at the two ends. */
static void pack_ends(struct draft *draft)
{
    const size_t rows = draft->order->rows, cols = draft->order->cols, area = rows * cols;
    const struct cell start = draft->order->start;
    const size_t width = min_size(rows, cols), line = rows < cols ? start.col : start.row;
    const size_t before = excess(line, 1) * width;
    for (size_t i = 0, left = draft->order->total; i < area; i++) {
        const size_t k = i < before ? i : area - 1 - (i - before);
        const spot cell = draft->cells.items[rows < cols ? k % rows * cols + k / rows : k];
        const bool mine = left && !draft->reserved[cell];
        left -= mine;
        if (draft->layout[cell] != mine)
            draft_flip(draft, cell);
    }
}

bool perturb_game(struct draft *draft)
{
    if (perturb(draft, pass_over_game))
        return true;
    pack_ends(draft);
    return perturb(draft, pass_over_game);
}

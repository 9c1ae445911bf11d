/* Takes away all that a puzzle can do without.
 *
 * Taking a fact away never makes another spare, so each is tried once: it goes if the others settle
 * the cells that it speaks of. Those trials share their work by halving. While one half of a patch
 * is tried, the deducer holds all that follows from the other half and from the rest of the board.
 *
 * That is O(cells * log cells) where reasoning is local. Where it crosses the board, as in noise,
 * it was 20 times as fast at 100x100 as deducing again whatever had rested on each clue. */
#include <string.h>

#include "base/random.h"
#include "mine/generate/draft.h"

struct thinner {
    struct draft *draft;
    struct region region;
    bool *facts; /* by spot: the marks or the clues that are left */
    bool only_giveaways;
};

struct patch {
    struct cell first;
    size_t rows, cols;
};

static bool is_of_marks(const struct thinner *thinner)
{
    return thinner->facts == thinner->draft->marked;
}

/* Hands the deducer a patch's facts, or hides its clues again. */
static void set_facts(struct thinner *thinner, struct patch patch, bool present)
{
    struct draft *draft = thinner->draft;
    for (size_t row = patch.first.row; row < patch.first.row + patch.rows; row++) {
        const spot start = plane_spot(&draft->field.plane, (struct cell){row, patch.first.col});
        for (spot at = start; at < start + patch.cols; at++) {
            if (!thinner->facts[at])
                continue;
            if (present && is_of_marks(thinner))
                deduce_give(&draft->deducer, at, draft->layout[at]);
            else if (present)
                draft_show(draft, at);
            else if (!is_of_marks(thinner))
                minefield_hide(&draft->field, at);
        }
    }
}

static bool is_needed(struct thinner *thinner, spot at)
{
    const struct draft *draft = thinner->draft;
    spot cells[MOST_AROUND] = {at};
    size_t open = is_of_marks(thinner) && draft_is_open(draft, at);
    for (struct walk cell = minefield_all_cells(&draft->field, at);
         !is_of_marks(thinner) && walk_on(&cell);)
        if (draft_is_open(draft, cell.at))
            cells[open++] = cell.at;
    return open && (draft->order->max_grade < GRADE_SEARCH ||
                    !implied_cells(&thinner->region, draft->layout, cells, open));
}

/* Whether a clue is as low or as high as any can be, and so settles its cells by itself. */
static bool is_giveaway(const struct draft *draft, spot at)
{
    return !draft->clues[at] || draft->clues[at] == geometry_largest_clue(&draft->order->geometry);
}

static struct patch half_of(struct patch patch, bool later)
{
    size_t *side = patch.rows >= patch.cols ? &patch.rows : &patch.cols;
    size_t *first = patch.rows >= patch.cols ? &patch.first.row : &patch.first.col;
    *first += later ? *side / 2 : 0;
    *side = (*side + later) / 2;
    return patch;
}

/* Drops a patch's spare facts. The deducer has run on all facts outside it, and is left so. */
static void sift(struct thinner *thinner, struct patch patch)
{
    struct draft *draft = thinner->draft;
    if (patch.rows * patch.cols == 1) {
        const spot at = plane_spot(&draft->field.plane, patch.first);
        if (thinner->facts[at] && (!thinner->only_giveaways || is_giveaway(draft, at)))
            thinner->facts[at] = is_needed(thinner, at);
        return;
    }
    const size_t logged = draft->deducer.log.count;
    bool later = random_next(&draft->random) & 1;
    for (int turn = 0; turn < 2; turn++, later = !later) {
        set_facts(thinner, half_of(patch, !later), true);
        deduce_run(&draft->deducer);
        sift(thinner, half_of(patch, later));
        set_facts(thinner, half_of(patch, !later), false);
        deduce_undo(&draft->deducer, logged);
    }
}

void thin_draft(struct draft *draft)
{
    const struct patch board = {.rows = draft->order->rows, .cols = draft->order->cols};
    struct thinner thinner = {draft, region_new(&draft->field), .facts = draft->marked};
    if (memchr(draft->marked, true, draft->field.size)) {
        draft_show_all(draft);
        sift(&thinner, board);
    }
    draft_restart(draft);
    set_facts(&thinner, board, true);

    thinner.facts = alloc_zeroed(draft->field.size, sizeof(bool));
    for (size_t i = 0; i < draft->cells.count; i++)
        thinner.facts[draft->cells.items[i]] = draft_may_show(draft, draft->cells.items[i]);
    /* With the giveaways tried first, small puzzles needed a search several times as often. */
    thinner.only_giveaways = draft->order->max_grade == GRADE_SEARCH || draft->roughness > 0;
    if (thinner.only_giveaways)
        sift(&thinner, board);
    thinner.only_giveaways = false;
    sift(&thinner, board);
    set_facts(&thinner, board, true);
    free(thinner.facts);
    region_free(&thinner.region);
}

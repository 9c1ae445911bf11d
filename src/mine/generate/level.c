/* Makes a puzzle easier, a few clues at a time. A batch of clues doubles while the puzzle stays too
 * hard, and is taken back and halved if it makes it too easy. */
#include "base/random.h"
#include "base/util.h"
#include "mine/generate/draft.h"

/* So many single clues may make it too easy before it is given up. */
enum { MOST_MISSES = 16 };

static unsigned level_of(const struct draft *draft, const struct generated *made)
{
    const struct mine_puzzle puzzle = {draft->order->geometry, made->clues, .given = made->given};
    return walkthrough_difficulty(&puzzle, &made->mines, false).level;
}

/* The clues that might be shown and are not, by their index in reading order, shuffled. */
static struct ids hidden_clues(struct draft *draft, const struct grid *clues)
{
    struct ids hidden = {0};
    for (uint32_t i = 0; i < draft->cells.count; i++)
        if (clues->cells[i] == MINE_UNKNOWN && draft_may_show(draft, draft->cells.items[i])) {
            ids_add(&hidden, i);
            uint32_t *other = &hidden.items[random_below(&draft->random, hidden.count)];
            hidden.items[hidden.count - 1] = *other;
            *other = i;
        }
    return hidden;
}

void level_lower(struct draft *draft, struct generated *made)
{
    const unsigned wanted = draft->order->level;
    const struct ids hidden = hidden_clues(draft, &made->clues);
    made->level = level_of(draft, made);
    size_t next = 0;
    for (size_t batch = 1, misses = 0;
         made->level > wanted && next < hidden.count && misses < MOST_MISSES;) {
        const size_t end = min_size(next + batch, hidden.count);
        for (size_t i = next; i < end; i++)
            made->clues.cells[hidden.items[i]] = draft->clues[draft->cells.items[hidden.items[i]]];
        const unsigned level = level_of(draft, made);
        const bool too_easy = level < wanted;
        for (size_t i = next; too_easy && i < end; i++)
            made->clues.cells[hidden.items[i]] = MINE_UNKNOWN;
        made->level = too_easy ? made->level : level;
        misses += too_easy && batch == 1;
        next = too_easy && batch > 1 ? next : end;
        batch = too_easy ? (batch + 1) / 2 : 2 * batch;
    }
    made->is_padded = next > hidden.count / 4;
    free(hidden.items);
}

#include "mine/count/count.h"

#include <assert.h>

#include "base/alloc.h"
#include "base/pick.h"
#include "base/util.h"
#include "mine/count/census.h"
#include "mine/count/families.h"
#include "mine/layout.h"

/* A diagram of QUICK_NODES takes about 10 ms, as does proving the forced cells of a hard 30x30
 * grid. A node takes 8 bytes for its edges, 12 for its spread, and 8 or more for its counts. */
enum { QUICK_NODES = 1 << 17, NODE_BYTES = 32 };

/* Cells that a list first tries to vary. */
enum { FIRST_WINDOW = 64, GROWTH = 4 };

struct layouts {
    const struct mine_puzzle *puzzle;
    mpz_t count, rank;
    struct census *census; /* NULL if they are kept as families */
    struct families families;
};

/* Finds them all if the puzzle is one that needs no census, and else none. */
static struct layouts *start_layouts(const struct mine_puzzle *puzzle,
                                     const struct mine_answer *answer, size_t enough)
{
    assert(answer->verdict != MINE_NONE);
    struct layouts *layouts = alloc_zeroed(1, sizeof *layouts);
    layouts->puzzle = puzzle;
    mpz_inits(layouts->count, layouts->rank, NULL);
    if (answer->verdict == MINE_UNIQUE)
        families_add_layout(&layouts->families, &answer->mines, layouts->count);
    else if (mine_is_fully_clued(puzzle))
        families_find(&layouts->families, puzzle, enough, layouts->count);
    return layouts;
}

/* Cells that only a search can prove often cut a wide component to pieces. */
static struct census *census_of_unforced(const struct mine_puzzle *puzzle,
                                         const struct mine_answer *answer, size_t most_nodes,
                                         mpz_t count)
{
    struct mine_puzzle marked = *puzzle;
    marked.explain = true;
    struct mine_answer explained = puzzle->explain ? (struct mine_answer){0} : mine_solve(&marked);
    marked.known = puzzle->explain ? answer->forced : explained.forced;
    struct census *census = census_new(&marked, most_nodes, count);
    mine_answer_free(&explained);
    return census;
}

struct layouts *layouts_new(const struct mine_puzzle *puzzle, const struct mine_answer *answer,
                            const struct budget *budget)
{
    struct layouts *layouts = start_layouts(puzzle, answer, 0);
    if (layouts->families.count)
        return layouts;
    layouts->census = census_new(puzzle, QUICK_NODES, layouts->count);
    if (!layouts->census)
        layouts->census =
            census_of_unforced(puzzle, answer, budget->bytes / NODE_BYTES, layouts->count);
    if (layouts->census)
        return layouts;
    layouts_free(layouts);
    return NULL;
}

static void forget(struct layouts *layouts)
{
    if (layouts->census)
        census_free(layouts->census);
    families_free(&layouts->families);
    layouts->families = (struct families){0};
    mpz_set_ui(layouts->count, 0);
}

/* Holds the cells from some place on at their values in one layout, and moves that place on until
 * the cells before it can be filled in enough ways. */
struct layouts *layouts_some(const struct mine_puzzle *puzzle, const struct mine_answer *answer,
                             size_t wanted)
{
    assert(wanted);
    struct layouts *layouts = start_layouts(puzzle, answer, wanted);
    if (layouts->families.count)
        return layouts;
    const size_t area = grid_area(&puzzle->clues);
    struct mine_puzzle held = *puzzle;
    held.known = grid_copy(&answer->mines);
    for (size_t window = 0; window < area && mpz_cmp_ui(layouts->count, wanted) < 0;) {
        window = min_size(max_size(GROWTH * window, FIRST_WINDOW), area);
        for (size_t i = 0; i < window; i++)
            held.known.cells[i] = puzzle->known.cells ? puzzle->known.cells[i] : MINE_UNKNOWN;
        forget(layouts);
        layouts->census = census_new(&held, QUICK_NODES, layouts->count);
        if (!layouts->census)
            families_find(&layouts->families, &held, wanted, layouts->count);
    }
    grid_free(&held.known);
    return layouts;
}

void layouts_free(struct layouts *layouts)
{
    forget(layouts);
    mpz_clears(layouts->count, layouts->rank, NULL);
    free(layouts);
}

mpz_srcptr layouts_count(const struct layouts *layouts)
{
    return layouts->count;
}

double *layouts_chances(struct layouts *layouts)
{
    double *chances = alloc_array(grid_area(&layouts->puzzle->clues), sizeof *chances);
    if (layouts->census)
        census_chances(layouts->census, chances);
    else
        families_chances(&layouts->families, chances);
    return chances;
}

static struct grid layout_at_rank(struct layouts *layouts, uint64_t *seed)
{
    assert(mpz_cmp(layouts->rank, layouts->count) < 0);
    const struct grid layout = layouts->census ? census_layout(layouts->census, layouts->rank, seed)
                                               : families_layout(&layouts->families, layouts->rank);
    layout_check(layouts->puzzle, &layout);
    return layout;
}

struct grid layouts_draw(struct layouts *layouts, uint64_t *seed)
{
    pick_big(layouts->rank, seed, layouts->count);
    return layout_at_rank(layouts, seed);
}

struct grid layouts_nth(struct layouts *layouts, size_t number)
{
    mpz_set_ui(layouts->rank, number);
    return layout_at_rank(layouts, NULL);
}

#include "mine/questions/layouts.h"

#include <assert.h>

#include "base/pick.h"
#include "base/util.h"
#include "mine/count/count.h"
#include "mine/field/deduce.h"
#include "mine/geometry/layout.h"
#include "mine/linear/linear.h"
#include "mine/questions/families.h"

/* Cells that a list first tries to vary. */
enum { FIRST_WINDOW = 64, GROWTH = 4 };

struct layouts {
    const struct mine_puzzle *puzzle;
    mpz_t count, rank;
    struct count *diagrams; /* NULL if they are kept as families */
    struct plane plane;     /* of the field that was counted, */
    spot size;              /* and its spots */
    struct families families;
    bool cut_short;
};

/* Finds them all if the puzzle is one that needs no diagram, and else none. */
static struct layouts *start_layouts(const struct mine_puzzle *puzzle,
                                     const struct solutions *solutions, size_t enough)
{
    assert(solutions->verdict != MINE_NONE);
    struct layouts *layouts = alloc_zeroed(1, sizeof *layouts);
    layouts->puzzle = puzzle;
    mpz_inits(layouts->count, layouts->rank, NULL);
    if (solutions->verdict == MINE_UNIQUE)
        families_add_layout(&layouts->families, &solutions->mines, layouts->count);
    else if (linear_applies(puzzle))
        families_find(&layouts->families, puzzle, enough, layouts->count);
    return layouts;
}

static void forget(struct layouts *layouts)
{
    if (layouts->diagrams)
        count_free(layouts->diagrams);
    layouts->diagrams = NULL;
    families_free(&layouts->families);
    layouts->families = (struct families){0};
    mpz_set_ui(layouts->count, 0);
}

/* Counts the puzzle by diagrams, with these marks for the player's, in place of what was counted
 * before. Without a gauge it does so only if that is quick. */
static bool count_marked(struct layouts *layouts, struct grid marks, size_t bytes,
                         struct gauge *gauge)
{
    struct mine_puzzle marked = *layouts->puzzle;
    marked.known = marks;
    struct minefield field = puzzle_field(&marked);
    struct deducer deducer = deduce_start(&field);
    assert(!deducer.contradiction);
    deduce_free(&deducer);
    struct count *diagrams =
        gauge ? count_new(&field, bytes, gauge) : count_if_quick(&field, bytes);
    if (diagrams) {
        forget(layouts);
        layouts->diagrams = diagrams;
        layouts->plane = field.plane;
        layouts->size = field.size;
        mpz_set(layouts->count, count_layouts(diagrams));
    }
    minefield_free(&field);
    return diagrams;
}

struct layouts *layouts_new(const struct mine_puzzle *puzzle, const struct solutions *solutions,
                            const struct budget *budget, struct gauge *gauge)
{
    struct layouts *layouts = start_layouts(puzzle, solutions, 0);
    if (layouts->families.count || count_marked(layouts, puzzle->known, budget->bytes, NULL))
        return layouts;
    /* Cells that only a search can prove often cut a wide component to pieces. */
    struct solutions backbone =
        solutions->forced.cells ? (struct solutions){0} : verdict_find(puzzle, GOAL_FORCED, NULL);
    const bool fits =
        count_marked(layouts, backbone.forced.cells ? backbone.forced : solutions->forced,
                     budget->bytes, gauge ? gauge : &(struct gauge){0});
    solutions_free(&backbone);
    if (fits)
        return layouts;
    layouts_free(layouts);
    return NULL;
}

/* Holds the cells from some place on at their values in one layout, and moves that place on until
 * the cells before it can be filled in enough ways. */
struct layouts *layouts_some(const struct mine_puzzle *puzzle, const struct solutions *solutions,
                             const struct budget *budget, size_t wanted, size_t enough)
{
    assert(wanted && enough);
    struct layouts *layouts = start_layouts(puzzle, solutions, min_size(wanted, enough));
    layouts->cut_short = mpz_cmp_ui(layouts->count, enough) >= 0;
    if (layouts->families.count)
        return layouts;
    const size_t area = grid_area(&puzzle->clues);
    struct mine_puzzle held = *puzzle;
    held.known = grid_copy(&solutions->mines);
    for (size_t window = 0; window < area && mpz_cmp_ui(layouts->count, wanted) < 0;) {
        window = min_size(max_size(GROWTH * window, FIRST_WINDOW), area);
        for (size_t i = 0; i < window; i++)
            held.known.cells[i] = puzzle->known.cells ? puzzle->known.cells[i] : MINE_UNKNOWN;
        if (count_marked(layouts, held.known, budget->bytes, NULL))
            continue;
        wanted = min_size(wanted, enough);
        if (mpz_cmp_ui(layouts->count, wanted) < 0) {
            forget(layouts);
            families_find(&layouts->families, &held, wanted, layouts->count);
        }
    }
    layouts->cut_short = wanted == enough && mpz_cmp_ui(layouts->count, enough) >= 0;
    grid_free(&held.known);
    return layouts;
}

bool layouts_were_cut_short(const struct layouts *layouts)
{
    return layouts->cut_short;
}

void layouts_free(struct layouts *layouts)
{
    if (!layouts)
        return;
    forget(layouts);
    mpz_clears(layouts->count, layouts->rank, NULL);
    free(layouts);
}

mpz_srcptr layouts_count(const struct layouts *layouts)
{
    return layouts->count;
}

double *layouts_marginals(struct layouts *layouts)
{
    double *marginals = alloc_array(grid_area(&layouts->puzzle->clues), sizeof *marginals);
    if (!layouts->diagrams) {
        families_marginals(&layouts->families, marginals);
        return marginals;
    }
    double *by_spot = alloc_array(layouts->size, sizeof *by_spot);
    count_marginals(layouts->diagrams, by_spot);
    plane_gather(&layouts->plane, by_spot, marginals, sizeof *marginals);
    free(by_spot);
    return marginals;
}

static struct grid layout_at_rank(struct layouts *layouts, uint64_t *seed)
{
    assert(mpz_cmp(layouts->rank, layouts->count) < 0);
    const struct grid layout =
        layouts->diagrams
            ? plane_grid(&layouts->plane, count_layout(layouts->diagrams, layouts->rank, seed))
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

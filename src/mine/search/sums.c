/* Facts that share no cell form a packing, which bounds the mines of all cells together. Each run
 * of such facts in the list is taken as one: the rows, the columns, the regions of a puzzle. */
#include "mine/search/first_layout.h"

struct packing {
    int64_t least, most; /* the mines in all cells that some fact binds */
};

static bool overlaps(const struct minefield *field, fact_id fact, const fact_id *covers,
                     fact_id first)
{
    for (struct walk cell = minefield_cells(field, fact); walk_on(&cell);)
        if (covers[cell.at] >= first)
            return true;
    return false;
}

bool sums_disagree(const struct minefield *field)
{
    if (!minefield_has_groups(field))
        return false;
    int64_t bound = 0;
    for (spot at = 0; at < field->size; at++)
        bound += minefield_is_open(field, at) && walk_first(minefield_facts(field, at));
    struct packing all = {0, bound}, run = all;
    fact_id *covers = alloc_zeroed(field->size, sizeof *covers); /* by spot: the last fact to */
    for (fact_id fact = field->size, first = fact; fact < field->facts; fact++) {
        if (!minefield_binds(field, fact))
            continue;
        if (overlaps(field, fact, covers, first)) {
            first = fact;
            run = (struct packing){0, bound};
        }
        for (struct walk cell = minefield_cells(field, fact); walk_on(&cell);)
            covers[cell.at] = fact;
        const struct fact left = minefield_fact(field, fact);
        run.least += left.safes < left.open ? left.open - left.safes : 0;
        run.most -= left.mines < left.open ? left.open - left.mines : 0;
        all.least = run.least > all.least ? run.least : all.least;
        all.most = run.most < all.most ? run.most : all.most;
    }
    free(covers);
    const size_t isolated = field->open - (size_t)bound;
    return all.least > all.most ||
           (field->has_total && (field->total < field->mines + (size_t)all.least ||
                                 field->total > field->mines + (size_t)all.most + isolated));
}

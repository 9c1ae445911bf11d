/* A toss grows from its lowest cell. While some fact counts more of one side, a cell of that fact
 * joins the other. */
#include "mine/play/toss.h"

#include <string.h>

/* The cells tried for one lowest cell. */
enum { EFFORT = 64 };

/* An isolated cell with more observers lies in the open, where a toss needs many witnesses. */
enum { MOST_OBSERVERS = 5 };

/* A toss is left out if the product of its marginals is below this. */
static const double NEGLIGIBLE = 0.003;

struct finder {
    const struct position *position;
    struct tosses *found;
    struct toss toss;
    int8_t *leans; /* by observer: the cells that it counts of side 1, less those of side 0 */
    int lean;      /* the same for the whole board */
    size_t effort;
};

static void add_lean(struct finder *finder, uint32_t cell, int change)
{
    const struct list observers = list_at(finder->position->seen_by, cell);
    for (size_t i = 0; i < observers.count; i++)
        finder->leans[observers.items[i]] = (int8_t)(finder->leans[observers.items[i]] + change);
    finder->lean += change;
}

/* A fact that leans, or 0. */
static uint32_t leaning_fact(const struct finder *finder)
{
    for (size_t i = 0; i < finder->toss.size; i++) {
        const struct list observers = list_at(finder->position->seen_by, finder->toss.cells[i]);
        for (size_t k = observers.count; k-- && observers.items[k] >= finder->position->count;)
            if (finder->leans[observers.items[k]])
                return observers.items[k];
    }
    return 0;
}

static bool is_known(const struct tosses *found, const struct toss *toss)
{
    for (size_t i = found->count; i-- && found->items[i].cells[0] == toss->cells[0];) {
        size_t shared = 0;
        for (size_t k = 0; k < toss->size; k++)
            shared += list_has((struct list){found->items[i].cells, found->items[i].size},
                               toss->cells[k]);
        if (shared == found->items[i].size)
            return true;
    }
    return false;
}

/* Keeps a toss that no fact leans on, if it has few witnesses and they may well be mines. */
static void keep(struct finder *finder)
{
    const struct position *position = finder->position;
    struct toss toss = finder->toss;
    double chance = 1 - position->safety[toss.cells[0]];
    for (size_t i = 0; i < toss.size; i++) {
        const struct list observers = list_at(position->seen_by, toss.cells[i]);
        for (size_t k = 0; k < observers.count; k++) {
            const uint32_t cell = observers.items[k];
            if (!finder->leans[cell] ||
                list_has((struct list){toss.cells, toss.size + toss.witnesses}, cell))
                continue;
            chance *= 1 - position->safety[cell];
            if (toss.witnesses == TOSS_WITNESSES || chance < NEGLIGIBLE)
                return;
            toss.cells[toss.size + toss.witnesses++] = cell;
        }
    }
    if (finder->found->count < MOST_TOSSES && !is_known(finder->found, &toss))
        finder->found->items[finder->found->count++] = toss;
}

static void grow(struct finder *finder, uint32_t cell, bool side)
{
    struct toss *toss = &finder->toss;
    toss->cells[toss->size] = cell;
    toss->sides[toss->size++] = side;
    add_lean(finder, cell, side ? 1 : -1);
    const uint32_t fact = leaning_fact(finder);
    const int lean = fact ? finder->leans[fact] : finder->lean;
    if (!lean)
        keep(finder);
    const struct list next = list_at(finder->position->sees, fact ? fact : cell);
    for (size_t i = 0; lean && toss->size < TOSS_CELLS && i < next.count && finder->effort; i++)
        if (next.items[i] > toss->cells[0] &&
            !list_has((struct list){toss->cells, toss->size}, next.items[i])) {
            finder->effort--;
            grow(finder, next.items[i], lean < 0);
        }
    add_lean(finder, cell, side ? -1 : 1);
    toss->size--;
}

/* One way of a toss is lost whatever the player does, so a cell's worth is its safety given that
 * this way does not come. For a cell of the toss, the lost way is the one in which it is a mine. */
static void weigh(struct chain *chain, struct toss *toss, double *worth)
{
    const struct position *position = chain->position;
    const size_t all = toss->size + toss->witnesses;
    for (size_t i = 0; i < all; i++)
        chain->roles[toss->cells[i]] = i >= toss->size || toss->sides[i] ? ROLE_MINE : ROLE_SAFE;
    chain_suppose(chain);
    const double chance = chain->holds[0];
    toss->is_certain = chance > 0.5 - 1e-6;
    for (size_t cell = 0; chance > 0 && cell < position->undecided; cell++) {
        const double spared = chain->roles[cell] ? 0 : chance - chain_mine(chain, cell)[0];
        worth[cell] *= (1 - spared / position->safety[cell]) / (1 - chance);
    }
    for (size_t i = 0; i < all; i++)
        chain->roles[toss->cells[i]] = ROLE_FREE;
}

void tosses_find(struct chain *chain, struct tosses *tosses)
{
    const struct position *position = chain->position;
    tosses->count = 0;
    tosses->worth = alloc_array(position->undecided, sizeof(double));
    memcpy(tosses->worth, position->safety, position->undecided * sizeof(double));
    if (!chain->states)
        return;
    struct finder finder = {position, tosses, .leans = alloc_zeroed(position->observers, 1)};
    for (uint32_t cell = 0; cell < position->undecided; cell++) {
        finder.effort = EFFORT;
        if (cell < position->layers || list_at(position->seen_by, cell).count <= MOST_OBSERVERS)
            grow(&finder, cell, true);
    }
    free(finder.leans);
    for (size_t i = 0; i < tosses->count; i++)
        weigh(chain, &tosses->items[i], tosses->worth);
}

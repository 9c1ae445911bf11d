/* One move of look-ahead, after David Hill's solver. A cell's score is its worth, which is its
 * safety apart from coin tosses, times the mean safety of the next move over the numbers it may
 * show. */
#include <math.h>

#include "base/util.h"
#include "mine/play/rank.h"

/* The next move's risk is mostly the least one, and partly the second least. */
static const double LEAST = 0.8, SECOND = 0.2;

/* The further cost of having to guess again. Over 30,000 expert games this won as often as 0.001
 * did, with a tenth fewer guesses. */
static const double STUCK = 0.03;

/* Cells below this fraction of the best worth are not looked at. */
static const double CUTOFF = 0.85;

/* Probabilities are floats, so this is as good as 1. */
static const double CERTAIN = 0.9999;

/* Prospects that rank a dead cell last, and a certain toss that tells something first. */
static const double DEAD = 0.01, URGENT = 2;

/* The states and cells that all suppositions together may pass over. */
enum { WORK = 1 << 23 };

/* Whether a cell's number is plain beforehand, as it counts nothing or the rest of some fact. */
static bool is_plainly_dead(const struct position *position, uint32_t cell)
{
    const struct list near = list_at(position->sees, cell);
    const struct list observers = list_at(position->seen_by, cell);
    bool dead = !near.count;
    for (size_t k = observers.count; k-- && observers.items[k] >= position->count;) {
        const struct list fact = list_at(position->sees, observers.items[k]);
        size_t shared = 0;
        while (fact.count == near.count + 1 && shared < near.count &&
               list_has(fact, near.items[shared]))
            shared++;
        dead |= shared == near.count;
    }
    return dead;
}

static double risk_of(const struct chain *chain, size_t cell, size_t number)
{
    return chain_mine(chain, cell)[number] / chain->holds[number];
}

static bool counts_undecided(const struct chain *chain, size_t cell, size_t number)
{
    const struct list near = list_at(chain->position->sees, cell);
    for (size_t i = 0; i < near.count; i++) {
        const double risk = risk_of(chain, near.items[i], number);
        if (risk > 0 && risk < CERTAIN)
            return true;
    }
    return false;
}

/* The risk of the next move, if the cell that is supposed safe shows that number. */
static double next_risk(const struct chain *chain, const bool *dead, size_t number)
{
    double least = 0.5, second = 0.5;
    for (size_t cell = 0, free = 0; cell < chain->position->undecided; cell++) {
        /* The isolated cells without a role are all alike. */
        const bool alike = cell >= chain->position->layers && chain->roles[cell] == ROLE_FREE;
        if (dead[cell] || chain->roles[cell] == ROLE_SAFE || (alike && free++ >= 2))
            continue;
        const double risk = risk_of(chain, cell, number);
        if (risk == 0 && counts_undecided(chain, cell, number))
            return 0;
        if (risk > 0 && risk < second) {
            second = risk > least ? risk : least;
            least = risk > least ? least : risk;
        }
    }
    return LEAST * least + SECOND * second;
}

static void set_roles(struct chain *chain, uint32_t cell, uint8_t own, uint8_t of_near)
{
    const struct list near = list_at(chain->position->sees, cell);
    for (size_t i = 0; i < near.count; i++)
        chain->roles[near.items[i]] = of_near;
    chain->roles[cell] = own;
}

/* The choice, scored as if its cell were safe. */
static struct choice look_ahead(struct chain *chain, const bool *dead, uint32_t cell)
{
    set_roles(chain, cell, ROLE_SAFE, ROLE_COUNTED);
    chain_suppose(chain);
    double all = 0, risk = 0, progress = 0;
    size_t numbers = 0;
    for (size_t number = 0; number < NUMBERS; number++)
        if (chain->holds[number] > 0) {
            const double next = next_risk(chain, dead, number);
            all += chain->holds[number];
            risk += chain->holds[number] * next;
            progress += next == 0 ? chain->holds[number] : 0;
            numbers++;
        }
    set_roles(chain, cell, ROLE_FREE, ROLE_FREE);
    if (numbers < 2)
        return (struct choice){cell, DEAD};
    return (struct choice){cell, 1 - (risk + STUCK * (all - progress)) / all, progress / all};
}

/* Whether no fact counts the cell or any that it counts. */
static bool is_inland(const struct position *position, uint32_t cell)
{
    const struct list near = list_at(position->sees, cell);
    bool inland = cell >= position->layers;
    for (size_t i = 0; i < near.count; i++)
        inland &= near.items[i] >= position->layers;
    return inland;
}

/* The best score first. Of equals, a cell with few neighbours is the likeliest to show a 0. */
static int by_score(const void *a, const void *b, void *position)
{
    const struct choice *x = a, *y = b;
    const struct id_lists sees = ((const struct position *)position)->sees;
    const int more = (int)list_at(sees, x->cell).count - (int)list_at(sees, y->cell).count;
    if (x->score != y->score)
        return x->score > y->score ? -1 : 1;
    return more ? more : (int)x->cell - (int)y->cell;
}

/* Rescores choices that are in order of worth, until no more can be among the `wanted` best. Those
 * are then the first, in order. Returns how many it has rescored. */
static size_t rescore(struct chain *chain, struct choice *choices, size_t wanted)
{
    const struct position *position = chain->position;
    bool *dead = alloc_array(position->undecided, sizeof *dead);
    for (uint32_t cell = 0; cell < position->undecided; cell++)
        dead[cell] = is_plainly_dead(position, cell);
    struct choice inland[NUMBERS] = {0}; /* by the cells that it counts */
    double cutoff = 0;
    size_t done = 0;
    for (size_t work = 0; done < position->undecided && work < WORK; done++) {
        const uint32_t cell = choices[done].cell;
        const double worth = choices[done].score;
        if (worth < cutoff || (done >= wanted && worth <= choices[wanted - 1].score))
            break;
        struct choice own = {0};
        struct choice *like =
            is_inland(position, cell) ? &inland[list_at(position->sees, cell).count] : &own;
        if (like->score == 0) {
            *like = look_ahead(chain, dead, cell);
            work += chain_size(chain) + position->undecided;
        }
        const bool lives = like->score > DEAD;
        cutoff = lives ? fmax(cutoff, CUTOFF * worth) : cutoff;
        const struct choice choice = {cell, lives && worth > CERTAIN ? URGENT : worth * like->score,
                                      like->progress};
        size_t place = min_size(done, wanted);
        for (; place && choices[place - 1].score < choice.score; place--)
            choices[place] = choices[place - 1];
        choices[place] = choice;
    }
    free(dead);
    return done;
}

size_t lookahead_rank(struct chain *chain, const struct tosses *tosses, struct choice *ranked,
                      size_t wanted)
{
    size_t count = chain->position->undecided;
    struct choice *choices = alloc_array(count, sizeof *choices);
    for (uint32_t cell = 0; cell < count; cell++)
        choices[cell] = (struct choice){cell, fmin(1, tosses->worth[cell])};
    qsort_r(choices, count, sizeof *choices, by_score, (void *)chain->position);
    count = min_size(wanted, chain->states ? rescore(chain, choices, wanted) : count);
    for (size_t i = 0; i < count; i++)
        ranked[i] = choices[i];
    free(choices);
    return count;
}

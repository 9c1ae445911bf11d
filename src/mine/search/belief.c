/* Belief propagation between rows and columns. A strip is three cells side by side, and a clue is
 * the sum of three strips one above another. So a row is a chain of cells tied by their strips, and
 * a column is a chain of strips tied by their clues. Each chain is solved exactly, given the odds
 * that the other direction last reported. Cells lean ever more on their own last odds, which drives
 * the whole towards one layout. */
#include "mine/search/first_layout.h"

#include <string.h>

#include "base/alloc.h"
#include "base/random.h"
#include "base/util.h"

enum { CELL_VALUES = 2, STRIP_VALUES = 4, SUMS = 10 };

/* On 100x100 boards with half the clues hidden, 40 rounds leave CaDiCaL 20 places to mend instead
 * of 250. More rounds cost more than they save. */
enum { ROUNDS = 40 };

/* Keeps any product of five odds a normal float, and lets a mistaken certainty be undone. */
static const float LEAST_ODDS = 1e-6F;

/* By value; only the ratios matter. */
typedef float odds __attribute__((vector_size(STRIP_VALUES * sizeof(float))));

struct link {
    odds own;
    float sums[SUMS]; /* the odds of the sum of this link and its two neighbours */
    /* What all links on one side say, by the neighbour on that side and then by this link. Neither
     * link's own odds are included. */
    odds before[STRIP_VALUES], after[STRIP_VALUES];
};

struct beliefs {
    const struct minefield *field;
    float *mines;       /* by spot: the probability that the cell leans to; 0 unless it is open */
    odds *strips;       /* by the spot of their middle: as the last pass reported them */
    struct link *chain; /* the line in hand, with two empty links at either end */
};

static inline float scale_of(odds values)
{
    return 1 / (values[0] + values[1] + values[2] + values[3]);
}

static inline odds normalised(odds values)
{
    return values * scale_of(values) + LEAST_ODDS;
}

/* Moves a message on by one link: from the pair (`last`, `link`) to `link` and the next. */
static inline void relay(int values, const struct link *last, const struct link *link,
                         const odds *message, odds *restrict next)
{
    odds all = {LEAST_ODDS * LEAST_ODDS * LEAST_ODDS};
    for (int b = 0; b < values; b++) {
        next[b] = (odds){0};
        for (int a = 0; a < values; a++) {
            odds sums;
            memcpy(&sums, link->sums + a + b, sizeof sums);
            next[b] += sums * (message[a] * last->own[a])[b];
        }
        all += next[b];
    }
    for (int b = 0; b < values; b++)
        next[b] = next[b] * scale_of(all) + LEAST_ODDS;
}

/* Fills in the messages of links 2 to length + 1. */
static inline void solve_chain(int values, struct link *chain, size_t length)
{
    struct link *up = chain + 1, *down = chain + length + 2;
    up[-1].own = up->own = down->own = down[1].own = (odds){1};
    for (int value = 0; value < values; value++)
        up->before[value] = down->after[value] = (odds){1, 1, 1, 1};
    for (size_t step = 0; step <= length; step++, up++, down--) {
        relay(values, up - 1, up, up->before, up[1].before);
        relay(values, down + 1, down, down->after, down[-1].after);
    }
}

/* The product of the messages that a link gets from the rest of its chain. */
static inline odds incoming(int values, const struct link *link)
{
    odds sum = {0};
    for (int a = 0; a < values; a++) {
        odds after = {0};
        for (int b = 0; b < values; b++)
            after[b] = link[-1].after[b][a];
        sum += link->before[a] * after * link[-1].own[a];
    }
    return sum;
}

/* What a row says of the strip around one of its cells. */
static odds strip_odds(const struct link *link)
{
    odds sum = {0};
    for (int b = 0; b < CELL_VALUES; b++) {
        const float left[] = {link->before[0][b] * link[-1].own[0],
                              link->before[1][b] * link[-1].own[1]};
        const float right[] = {link->after[0][b] * link[1].own[0],
                               link->after[1][b] * link[1].own[1]};
        const float none = left[0] * right[0], both = left[1] * right[1];
        const float one = left[0] * right[1] + left[1] * right[0];
        sum += link->own[b] * (b ? (odds){0, none, one, both} : (odds){none, one, both, 0});
    }
    return sum;
}

static void pass_along_row(const struct beliefs *beliefs, size_t row, float conviction)
{
    const size_t cols = beliefs->field->plane.cols;
    const spot start = plane_row(&beliefs->field->plane, row) - 1;
    struct link *links = beliefs->chain + 1;
    for (size_t i = 0; i < cols + 2; i++) {
        links[i].own = (odds){1 - beliefs->mines[start + i], beliefs->mines[start + i]};
        memset(links[i].sums, 0, sizeof links[i].sums);
        memcpy(links[i].sums, &beliefs->strips[start + i], sizeof(odds));
    }
    solve_chain(CELL_VALUES, beliefs->chain, cols);
    for (size_t i = 1; i <= cols; i++) {
        beliefs->strips[start + i] = normalised(strip_odds(&links[i]));
        const odds cell = incoming(CELL_VALUES, &links[i]) * links[i].own;
        if (links[i].own[1] > 0)
            beliefs->mines[start + i] = 0.5F + conviction * (cell[1] * scale_of(cell) - 0.5F);
    }
}

static void pass_down_column(const struct beliefs *beliefs, size_t col)
{
    const struct minefield *field = beliefs->field;
    const spot stride = field->plane.pitch / 2, start = field->plane.origin + (spot)col - stride;
    struct link *links = beliefs->chain + 1;
    for (spot i = 0, at = start; i < field->plane.rows + 2; i++, at += stride) {
        const struct clue clue = field->clues[at];
        links[i].own = beliefs->strips[at];
        for (int sum = 0; sum < SUMS; sum++)
            links[i].sums[sum] = clue.open ? 0 : 1;
        links[i].sums[clue.mines] = 1;
    }
    solve_chain(STRIP_VALUES, beliefs->chain, field->plane.rows);
    for (spot i = 1; i <= field->plane.rows; i++)
        beliefs->strips[start + i * stride] = normalised(incoming(STRIP_VALUES, &links[i]));
}

void belief_guess(const struct minefield *field, uint8_t *layout)
{
    const struct beliefs beliefs = {
        field, alloc_zeroed(field->size, sizeof(float)), alloc_aligned(field->size, sizeof(odds)),
        alloc_aligned(max_size(field->plane.rows, field->plane.cols) + 4, sizeof(struct link))};
    uint64_t seed = 1;
    for (spot at = 0; at < field->size; at++) {
        beliefs.strips[at] = (odds){1, 1, 1, 1};
        /* A little noise breaks the ties between cells that the clues treat alike. */
        if (minefield_is_open(field, at) && walk_first(minefield_facts(field, at)))
            beliefs.mines[at] = 0.49F + 0.02F * (float)random_unit(&seed);
    }
    for (int round = 1; round <= ROUNDS; round++) {
        for (size_t row = 0; row < field->plane.rows; row++)
            pass_along_row(&beliefs, row, (float)round / (ROUNDS + 0.1F));
        for (size_t col = 0; col < field->plane.cols; col++)
            pass_down_column(&beliefs, col);
    }
    for (spot at = 0; at < field->size; at++)
        if (minefield_is_open(field, at))
            layout[at] = beliefs.mines[at] > 0.5F;
    free(beliefs.chain);
    free(beliefs.strips);
    free(beliefs.mines);
}

#include "mine/play/chain.h"

#include <math.h>
#include <string.h>

#include "base/util.h"

/* A state takes 128 bytes. An expert position has about a hundred. */
enum { MOST_STATES = 1 << 18 };

/* The paths to a node have `low` to `end - 1` mines. Its states are numbered from `first` on. */
struct reach {
    size_t low, end, first;
};

/* Finds the reach of each node and the start of each layer. False if there are too many states. */
static bool number_states(struct chain *chain, struct reach *reaches)
{
    const struct position *position = chain->position;
    const struct diagram *diagram = &position->diagram;
    size_t states = ROOT, layer = 0;
    chain->starts[0] = ROOT;
    reaches[ROOT].end = 1;
    for (size_t node = ROOT; node < diagram->nodes && states < MOST_STATES; node++) {
        struct reach *from = &reaches[node];
        from->first = states;
        states += from->end - from->low;
        chain->starts[layer + 1] = (uint32_t)states;
        if (layer == position->layers)
            break;
        for (size_t value = 0; value <= 1; value++) {
            struct reach *to = &reaches[diagram->next[node][value]];
            to->low = to->end ? min_size(to->low, from->low + value) : from->low + value;
            to->end = max_size(to->end, from->end + value);
        }
        layer += node + 1 == diagram->ends.items[layer];
    }
    return states < MOST_STATES;
}

/* An end state that leaves m mines has C(isolated, m) layouts, here up to a common factor. */
static void weigh_ends(const struct chain *chain, struct reach ends, long double *layouts)
{
    const struct position *position = chain->position;
    const size_t isolated = position->undecided - position->layers;
    long double weight = 1;
    for (size_t placed = min_size(ends.end, position->mines + 1); placed-- > ends.low;) {
        const size_t left = position->mines - placed;
        layouts[ends.first + placed - ends.low] = left <= isolated ? weight : 0;
        weight *= (long double)excess(isolated, left) / (long double)(left + 1);
    }
}

/* Each step's chance is its fraction of the layouts. False if their number overflows. */
static bool link_states(struct chain *chain, const struct reach *reaches)
{
    const struct diagram *diagram = &chain->position->diagram;
    long double *layouts = alloc_zeroed(chain_size(chain), sizeof *layouts);
    chain->states = alloc_zeroed(chain_size(chain), sizeof *chain->states);
    weigh_ends(chain, reaches[diagram->nodes - 1], layouts);
    for (size_t node = diagram->nodes - 1; node-- > ROOT;)
        for (size_t mines = reaches[node].low; mines < reaches[node].end; mines++) {
            const size_t index = reaches[node].first + mines - reaches[node].low;
            struct state *state = &chain->states[index];
            for (size_t value = 0; value <= 1; value++) {
                const struct reach to = reaches[diagram->next[node][value]];
                const size_t next = to.first ? to.first + mines + value - to.low : DEAD_END;
                state->next[value] = layouts[next] > 0 ? (uint32_t)next : DEAD_END;
                layouts[index] += layouts[next];
            }
            for (size_t value = 0; value <= 1 && layouts[index] > 0; value++)
                state->chance[value] = (float)(layouts[state->next[value]] / layouts[index]);
        }
    const bool finite = isfinite(layouts[ROOT]);
    free(layouts);
    return finite;
}

struct chain chain_new(const struct position *position)
{
    struct chain chain = {position};
    if (position->diagram.too_wide)
        return chain;
    struct reach *reaches = alloc_zeroed(position->diagram.nodes, sizeof *reaches);
    chain.starts = alloc_array(position->layers + 2, sizeof *chain.starts);
    if (number_states(&chain, reaches) && link_states(&chain, reaches)) {
        chain.fewest = reaches[position->diagram.nodes - 1].low;
        chain.forward = alloc_array(chain_size(&chain), sizeof(by_number));
        chain.backward = alloc_zeroed(chain_size(&chain), sizeof(by_number));
        chain.mines = alloc_array(position->layers + ROLES, sizeof(by_number));
        chain.roles = alloc_zeroed(position->undecided, 1);
    } else {
        free(chain.states);
        chain.states = NULL;
    }
    free(reaches);
    return chain;
}

void chain_free(struct chain *chain)
{
    free(chain->states);
    free(chain->starts);
    free(chain->roles);
    free(chain->mines);
    free(chain->forward);
    free(chain->backward);
}

static void add_scaled(float *restrict sum, const float *restrict terms, float factor)
{
    for (size_t i = 0; i < NUMBERS; i++)
        sum[i] += factor * terms[i];
}

/* forward[state][k] = P(the state, the roles so far, and k mines in the counted cells so far).
 * Returns how many layers are counted. */
static size_t pass_forward(struct chain *chain)
{
    size_t counted = 0;
    memset(chain->forward, 0, chain_size(chain) * sizeof(by_number));
    chain->forward[ROOT][0] = 1;
    for (size_t layer = 0; layer < chain->position->layers; layer++) {
        const enum role role = chain->roles[layer];
        const bool counts = role == ROLE_COUNTED;
        for (size_t i = chain->starts[layer]; i < chain->starts[layer + 1]; i++) {
            const struct state state = chain->states[i];
            if (state.next[0] && role != ROLE_MINE)
                add_scaled(chain->forward[state.next[0]], chain->forward[i], state.chance[0]);
            if (state.next[1] && role != ROLE_SAFE && !counts)
                add_scaled(chain->forward[state.next[1]], chain->forward[i], state.chance[1]);
            for (size_t k = 0; counts && k <= counted; k++)
                chain->forward[state.next[1]][k + 1] += chain->forward[i][k] * state.chance[1];
        }
        counted += counts;
    }
    return counted;
}

/* The probability that so many particular isolated cells are mines, and so many others safe. */
static double chance_of_pattern(size_t cells, size_t all_mines, size_t mines, size_t safe)
{
    double chance = all_mines <= cells;
    for (size_t i = 0; i < mines + safe; i++)
        chance *=
            (double)(i < mines ? excess(all_mines, i) : excess(cells - all_mines, i - mines)) /
            (double)(cells - i);
    return chance;
}

/* The isolated cells follow a hypergeometric law in each end state. */
static void pass_ends(struct chain *chain, size_t counted)
{
    const struct position *position = chain->position;
    const size_t layers = position->layers, isolated = position->undecided - layers;
    size_t cells[ROLES] = {0};
    for (size_t i = layers; i < position->undecided; i++)
        cells[chain->roles[i]]++;
    const size_t near = cells[ROLE_COUNTED];
    size_t left = position->mines - chain->fewest;
    for (size_t i = chain->starts[layers]; i < chain_size(chain); i++, left--) {
        memset(chain->backward[i], 0, sizeof(by_number));
        for (size_t mines = 0, ways = 1; mines <= near; mines++) {
            const size_t placed = cells[ROLE_MINE] + mines;
            const size_t in_role[ROLES] = {excess(left, placed), 0, cells[ROLE_MINE], mines};
            const float chance = chain->backward[i][mines] =
                (float)((double)ways *
                        chance_of_pattern(isolated, left, placed, cells[ROLE_SAFE] + near - mines));
            for (size_t role = 0; role < ROLES; role++)
                for (size_t k = 0; cells[role] && k <= counted; k++)
                    chain->mines[layers + role][k + mines] +=
                        chain->forward[i][k] * chance * (float)in_role[role] / (float)cells[role];
            ways = ways * (near - mines) / (mines + 1);
        }
    }
}

/* backward[state][k] = P(the roles to come, and k mines in the counted cells to come | state). */
static void pass_backward(struct chain *chain, size_t layer, size_t counted)
{
    const enum role role = chain->roles[layer];
    const size_t shift = role == ROLE_COUNTED;
    by_number mines[NUMBERS]; /* by the counted mines before the layer, and by those from it on */
    memset(mines, 0, (counted + 1) * sizeof *mines);
    for (size_t i = chain->starts[layer]; i < chain->starts[layer + 1]; i++) {
        const struct state state = chain->states[i];
        by_number sum = {0};
        if (state.next[1] && role != ROLE_SAFE) {
            /* Shifted, this begins with the last lane of the state before, which is always 0. */
            add_scaled(sum, (const float *)chain->backward + state.next[1] * NUMBERS - shift,
                       state.chance[1]);
            for (size_t k = 0; k <= counted; k++)
                add_scaled(mines[k], sum, chain->forward[i][k]);
        }
        add_scaled(sum, chain->backward[state.next[0]], role == ROLE_MINE ? 0 : state.chance[0]);
        memcpy(chain->backward[i], sum, sizeof sum);
    }
    for (size_t k = 0; k <= counted; k++)
        for (size_t rest = 0; k + rest < NUMBERS; rest++)
            chain->mines[layer][k + rest] += mines[k][rest];
}

void chain_suppose(struct chain *chain)
{
    const size_t layers = chain->position->layers;
    memset(chain->mines, 0, (layers + ROLES) * sizeof(by_number));
    size_t counted = pass_forward(chain);
    pass_ends(chain, counted);
    for (size_t layer = layers; layer--;) {
        counted -= chain->roles[layer] == ROLE_COUNTED;
        pass_backward(chain, layer, counted);
    }
    memcpy(chain->holds, chain->backward[ROOT], sizeof chain->holds);
}

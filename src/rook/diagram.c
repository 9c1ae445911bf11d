#include "rook/diagram.h"

#include <assert.h>
#include <float.h>
#include <string.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/pick.h"
#include "base/poly.h"
#include "base/random.h"
#include "rook/list.h"

#define CHOICE_SECONDS 30e-9 /* trying a choice and counting its paths, */
#define WORD_SECONDS 2e-9    /* and each word of its state or option of its layer */

/* A GMP integer with its allocation, beside its limbs. */
enum { COUNT_BYTES = 40 };

#define NO_NODE UINT32_MAX

struct level {
    struct layer layer;
    size_t nodes;
    uint32_t *next; /* for each node and choice, a node of the next level or NO_NODE */
    mpz_t *counts;  /* the weight of the paths from each node to an end */
};

static uint32_t *slot_for(const struct states *states, const uint32_t *state)
{
    uint64_t hash = 0;
    for (size_t i = 0; i <= state[0]; i++)
        hash = hash * 0x9e3779b97f4a7c15 + state[i];
    for (size_t at = random_next(&hash);; at++) {
        uint32_t *slot = &states->slots[at & states->mask];
        const uint32_t *other = states->words + *slot;
        if (!*slot || (other[0] == state[0] && !memcmp(other + 1, state + 1, 4UL * state[0])))
            return slot;
    }
}

uint32_t states_add(struct states *states, const uint32_t *state)
{
    const size_t size = states->size + 2 + state[0];
    states->words = alloc_grow(states->words, &states->room, size, sizeof *states->words);
    if (2 * states->count >= states->mask) {
        free(states->slots);
        states->mask = 4 * states->mask + 3;
        states->slots = alloc_zeroed(states->mask + 1, sizeof *states->slots);
        for (uint32_t at = 1; at < states->size; at += 2 + states->words[at])
            *slot_for(states, states->words + at) = at;
    }
    uint32_t *slot = slot_for(states, state);
    if (!*slot) {
        *slot = (uint32_t)states->size + 1;
        states->words[states->size] = (uint32_t)states->count++;
        memcpy(states->words + *slot, state, (1 + state[0]) * sizeof *state);
        states->size = size;
    }
    return states->words[*slot - 1];
}

static size_t count_choices(struct layer layer)
{
    return layer.end - layer.first + 1;
}

/* Returns whether the diagram, with `held` further bytes, is still within its limits. */
static bool is_within(struct rook_diagram *diagram, double seconds, double bytes, double held)
{
    if (diagram->bytes + held > bytes)
        diagram->outcome = ROOK_TOO_LARGE;
    else if (diagram->seconds > seconds)
        diagram->outcome = ROOK_TOO_SLOW;
    return diagram->outcome == ROOK_ANSWERED;
}

/* Makes the arcs of a level, and replaces its states by those of the next. */
static void expand(struct rook_diagram *diagram, struct level *level, struct states *states,
                   double seconds, double bytes)
{
    const struct diagram_rule *rule = diagram->rule;
    const struct layer layer = level->layer;
    const size_t choices = count_choices(layer), arcs = states->count * choices;
    diagram->seconds += (double)arcs * (CHOICE_SECONDS + WORD_SECONDS * (double)choices) +
                        WORD_SECONDS * (double)(states->size * choices);
    diagram->bytes += 4 * (double)arcs + COUNT_BYTES * (double)states->count;
    if (!is_within(diagram, seconds, bytes, 0))
        return;
    struct states after = {0};
    uint32_t *to = alloc_array(rule->longest, sizeof *to);
    uint32_t *next = level->next = alloc_array(arcs, sizeof *next);
    /* A set may grow by half while it still holds its old block. */
    for (size_t at = 1;
         at < states->size &&
         is_within(diagram, seconds, bytes, 4 * (double)states->room + 16 * (double)after.size);
         at += 2 + states->words[at])
        for (size_t choice = layer.first; choice <= layer.end; choice++)
            *next++ = rule->move(rule->context, layer, choice, states->words + at, to)
                          ? states_add(&after, to)
                          : NO_NODE;
    free(to);
    free(after.slots);
    free(states->words);
    *states = after;
}

/* A row that may take several cells has a layer for each. */
static void lay_out(struct rook_diagram *diagram)
{
    const struct diagram_rule *rule = diagram->rule;
    const struct sequence *sequence = rule->sequence;
    size_t room = 0;
    diagram->levels = alloc_grow(NULL, &room, 1, sizeof *diagram->levels);
    for (size_t step = 0, first = 0; step < sequence->steps;) {
        const bool is_split = rule->capacity && rule->capacity[sequence->row[step]] > 1;
        const size_t end = is_split ? first + 1 : sequence->first[step + 1];
        diagram->levels =
            alloc_grow(diagram->levels, &room, diagram->size + 2, sizeof *diagram->levels);
        diagram->levels[diagram->size++] = (struct level){.layer = {step, first, end}};
        step += end == sequence->first[step + 1];
        first = end;
    }
    diagram->levels[diagram->size++] = (struct level){0};
}

/* The node that a choice leads to, or NO_NODE. */
static uint32_t follow(const struct level *level, size_t node, size_t choice)
{
    return level->next[node * count_choices(level->layer) + choice - level->layer.first];
}

/* The weight of the paths that make this choice and reach that node. It may use `scratch`. */
static mpz_srcptr weigh(const struct rook_diagram *diagram, const struct level *level,
                        size_t choice, uint32_t next, mpz_t scratch)
{
    if (!diagram->rule->weights || choice == level->layer.end)
        return level[1].counts[next];
    mpz_mul(scratch, level[1].counts[next], diagram->rule->weights[choice]);
    return scratch;
}

static void count_paths(struct rook_diagram *diagram, struct level *level)
{
    mpz_t scratch;
    mpz_init(scratch);
    level->counts = poly_new(level->nodes);
    for (size_t node = 0; node < level->nodes; node++) {
        mpz_ptr count = level->counts[node];
        if (!level->next)
            mpz_set_ui(count, 1);
        for (size_t choice = level->layer.first; level->next && choice <= level->layer.end;
             choice++) {
            const uint32_t next = follow(level, node, choice);
            if (next != NO_NODE && mpz_sgn(level[1].counts[next]))
                mpz_add(count, count, weigh(diagram, level, choice, next, scratch));
        }
        diagram->bytes += (double)(mpz_size(count) * sizeof(mp_limb_t));
    }
    mpz_clear(scratch);
}

struct rook_diagram rook_diagram_new(const struct diagram_rule *rule, double seconds, double bytes)
{
    struct rook_diagram diagram = {.rule = rule, .outcome = ROOK_ANSWERED};
    bytes = fmin(bytes, 4.0 * UINT32_MAX); /* so that 32 bits number the words of a level */
    lay_out(&diagram);
    struct states states = {0};
    states_add(&states, rule->start);
    free(states.slots);
    for (size_t i = 0; i < diagram.size && diagram.outcome == ROOK_ANSWERED; i++) {
        diagram.levels[i].nodes = states.count;
        if (i + 1 < diagram.size)
            expand(&diagram, &diagram.levels[i], &states, seconds, bytes);
    }
    free(states.words);
    for (size_t i = diagram.size; i-- && is_within(&diagram, seconds, bytes, 0);)
        count_paths(&diagram, &diagram.levels[i]);
    return diagram;
}

void rook_diagram_free(struct rook_diagram *diagram)
{
    for (struct level *level = diagram->levels; level < diagram->levels + diagram->size; level++) {
        free(level->next);
        poly_free(level->counts, level->counts ? level->nodes : 0);
    }
    free(diagram->levels);
    *diagram = (struct rook_diagram){0};
}

static mpz_srcptr count_of(const struct rook_diagram *diagram)
{
    assert(diagram->outcome == ROOK_ANSWERED);
    return diagram->levels->counts[0];
}

static struct cell cell_of(const struct rook_diagram *diagram, struct layer layer, size_t choice)
{
    const struct sequence *sequence = diagram->rule->sequence;
    return (struct cell){sequence->row[layer.step], sequence->col[choice]};
}

/* Writes the placement that has this rank, and uses the rank up. A placement has as many ranks in a
 * row as it weighs, and `weight` is set to that. Returns its size. */
static size_t unrank(const struct rook_diagram *diagram, mpz_t rank, mpz_t weight,
                     struct cell *cells)
{
    mpz_t scratch;
    mpz_init(scratch);
    mpz_set_ui(weight, 1);
    size_t size = 0, node = 0;
    for (const struct level *level = diagram->levels; level->next; level++) {
        size_t choice = level->layer.first;
        for (;; choice++) {
            const uint32_t next = follow(level, node, choice);
            if (next == NO_NODE)
                continue;
            mpz_srcptr paths = weigh(diagram, level, choice, next, scratch);
            if (mpz_cmp(rank, paths) < 0)
                break;
            mpz_sub(rank, rank, paths);
        }
        node = follow(level, node, choice);
        if (choice == level->layer.end)
            continue;
        cells[size++] = cell_of(diagram, level->layer, choice);
        if (diagram->rule->weights) {
            mpz_tdiv_q(rank, rank, diagram->rule->weights[choice]);
            mpz_mul(weight, weight, diagram->rule->weights[choice]);
        }
    }
    mpz_clear(scratch);
    return size;
}

static struct placements draw(const struct rook_diagram *diagram, size_t k, size_t count,
                              uint64_t seed)
{
    struct cell *cells = alloc_array(count, k * sizeof *cells);
    mpz_t rank, weight;
    mpz_inits(rank, weight, NULL);
    for (size_t i = 0; i < count; i++) {
        pick_big(rank, &seed, count_of(diagram));
        placement_end(cells + i * k, unrank(diagram, rank, weight, cells + i * k), k);
    }
    mpz_clears(rank, weight, NULL);
    return (struct placements){count, cells};
}

struct placements rook_diagram_list(const struct rook_diagram *diagram, size_t k, size_t most)
{
    struct placements list = {0};
    mpz_t passed, rank, weight;
    mpz_inits(passed, rank, weight, NULL);
    for (size_t room = 0; list.count < most && mpz_cmp(passed, count_of(diagram)) < 0;) {
        mpz_set(rank, passed);
        unrank(diagram, rank, weight, placements_add(&list, &room, k));
        mpz_add(passed, passed, weight);
    }
    mpz_clears(passed, rank, weight, NULL);
    return list;
}

/* Passes each node's probability on to the next level, and adds up that of each choice. No path
 * rounds to nothing, so that a choice gets 0 only if no placement makes it. */
static void pass_on(const struct rook_diagram *diagram, const struct level *level,
                    const double *before, double *after, double *by_choice)
{
    mpz_t scratch;
    mpz_init(scratch);
    for (size_t node = 0; node < level->nodes; node++) {
        for (size_t i = 0; before[node] > 0 && i < count_choices(level->layer); i++) {
            const uint32_t next = follow(level, node, level->layer.first + i);
            if (next == NO_NODE || !mpz_sgn(level[1].counts[next]))
                continue;
            mpz_srcptr paths = weigh(diagram, level, level->layer.first + i, next, scratch);
            const double passing = before[node] * ratio_of(paths, level->counts[node]);
            after[next] += fmax(passing, LEAST_PROBABILITY);
            by_choice[i] += fmax(passing, LEAST_PROBABILITY);
        }
    }
    mpz_clear(scratch);
}

static double *find_probabilities(const struct rook_diagram *diagram, const struct matrix *matrix)
{
    double *probabilities = alloc_zeroed(matrix->rows * matrix->cols, sizeof *probabilities);
    double *passing = alloc_array(1, sizeof *passing);
    *passing = 1;
    for (const struct level *level = diagram->levels; level->next; level++) {
        const size_t choices = count_choices(level->layer);
        double *after = alloc_zeroed(level[1].nodes + choices, sizeof *after);
        double *by_choice = after + level[1].nodes;
        pass_on(diagram, level, passing, after, by_choice);
        size_t made = 0;
        for (size_t i = 0; i < choices; i++)
            made += by_choice[i] > 0;
        for (size_t i = 0; i + 1 < choices; i++) {
            const struct cell own = cell_of(diagram, level->layer, level->layer.first + i);
            const struct cell at = board_origin(diagram->rule->board, own.row, own.col);
            probabilities[at.row * matrix->cols + at.col] =
                made == 1 ? by_choice[i] > 0 : fmin(by_choice[i], 1 - DBL_EPSILON);
        }
        free(passing);
        passing = after;
    }
    free(passing);
    return probabilities;
}

void rook_diagram_answer(const struct rook_diagram *diagram, const struct matrix *matrix,
                         const struct rook_request *request, uint64_t seed,
                         struct rook_answer *answer)
{
    if (request->count)
        mpz_set(answer->counts[0], count_of(diagram));
    if (!mpz_sgn(count_of(diagram)))
        return;
    if (request->probabilities)
        answer->probabilities = find_probabilities(diagram, matrix);
    if (request->samples)
        answer->samples = draw(diagram, answer->k, request->samples, seed);
}

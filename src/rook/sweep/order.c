#include "rook/sweep/order.h"

#include <string.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "base/random.h"
#include "base/util.h"

/* A beginning is judged as if its last stage came this many times. From 1 to 64 do alike. */
enum { LOOKAHEAD = 16 };

/* Slots for recognising the beginnings of one beam, per beginning. A clash only lets a twin in. */
enum { SLOTS = 4 };

/* After this long, a search's pace is no longer an accident of the scheduler. */
#define TELLING_SECONDS 0.05

/* The beginning of an order: one from the beam of the stage before, and a further line. */
struct link {
    uint32_t earlier, line;
};

struct move {
    struct link link;
    uint32_t open;      /* how many lines it leaves open */
    double cost, score; /* the states of all its stages, and that with a look ahead */
    uint64_t hash;      /* of the set of closed lines */
};

struct search {
    const struct graph *graph;
    size_t beam, words;
    struct move *kept, *moves; /* the beam, and what may follow it */
    size_t kept_count, move_count, move_capacity;
    uint64_t *sets, *next_sets; /* for each of the beam: the lines that are open; open or closed */
    uint64_t *slots;
    struct link *trail; /* [stage][beam] */
};

/* How many lines the closing of `line` would open. */
static uint32_t would_open(const struct graph *graph, const uint64_t *reached, size_t line)
{
    uint32_t count = 0;
    for (size_t i = graph->first[line]; i < graph->first[line + 1]; i++)
        count += !bits_has(reached, graph->met[i]);
    return count;
}

/* The moves from one beginning. Only those that leave the fewest lines open are listed. */
struct choice {
    uint32_t from;
    const uint64_t *open, *reached;
    size_t first_move;
    uint32_t fewest;
};

static void offer(struct search *search, struct choice *choice, uint32_t line)
{
    const struct move *earlier = &search->kept[choice->from];
    const uint32_t open = earlier->open + would_open(search->graph, choice->reached, line) -
                          bits_has(choice->open, line);
    if (open > choice->fewest)
        return;
    /* Closing a line that opens no more than it frees is never a mistake: one such is enough. */
    if (open < choice->fewest)
        search->move_count = choice->first_move;
    else if (open <= earlier->open && search->move_count > choice->first_move)
        return;
    choice->fewest = open;
    const double states = (double)((uint64_t)1 << open);
    uint64_t seed = line;
    search->moves = alloc_grow(search->moves, &search->move_capacity, search->move_count + 1,
                               sizeof *search->moves);
    search->moves[search->move_count++] = (struct move){
        .link = {choice->from, line},
        .open = open,
        .cost = earlier->cost + states,
        .score = earlier->cost + LOOKAHEAD * states,
        .hash = earlier->hash ^ random_next(&seed),
    };
}

static void offer_neighbours(struct search *search, struct choice *choice, size_t line)
{
    const struct graph *graph = search->graph;
    for (size_t i = graph->first[line]; i < graph->first[line + 1]; i++)
        if (!bits_has(choice->reached, graph->met[i]))
            offer(search, choice, graph->met[i]);
}

/* Tries the open lines and their neighbours. A new part is entered at one of its ends. */
static void list_moves(struct search *search, uint32_t from)
{
    const uint64_t *open = search->sets + 2 * search->words * from;
    struct choice choice = {from, open, open + search->words, search->move_count, SWEEP_MAX_OPEN};
    if (!search->kept[from].open) {
        uint32_t line = 0;
        while (bits_has(choice.reached, line))
            line++;
        line = graph_farthest(search->graph, graph_farthest(search->graph, line));
        offer(search, &choice, line);
        offer_neighbours(search, &choice, line);
    }
    for (struct bits_walk line = bits_walk(open, search->words); bits_next(&line);)
        offer(search, &choice, (uint32_t)line.index);
    if (choice.fewest > search->kept[from].open)
        for (struct bits_walk line = bits_walk(open, search->words); bits_next(&line);)
            offer_neighbours(search, &choice, line.index);
}

static int by_score(const void *a, const void *b)
{
    const struct move *x = a, *y = b;
    if (x->score != y->score)
        return x->score < y->score ? -1 : 1;
    return (x->hash > y->hash) - (x->hash < y->hash);
}

static void close_line(const struct graph *graph, uint64_t *open, uint64_t *reached, size_t line)
{
    bits_set(reached, line);
    bits_clear(open, line);
    for (size_t i = graph->first[line]; i < graph->first[line + 1]; i++) {
        if (!bits_has(reached, graph->met[i]))
            bits_set(open, graph->met[i]);
        bits_set(reached, graph->met[i]);
    }
}

/* The best moves that close different sets of lines become the next beam. */
static void keep_best(struct search *search, struct link *links)
{
    const size_t size = 2 * search->words;
    uint64_t *sets = search->next_sets;
    if (search->move_count)
        qsort(search->moves, search->move_count, sizeof *search->moves, by_score);
    search->kept_count = 0;
    for (size_t i = 0; i < search->move_count && search->kept_count < search->beam; i++) {
        const struct move *move = &search->moves[i];
        uint64_t *slot = &search->slots[move->hash % (SLOTS * search->beam)];
        if (*slot == move->hash)
            continue;
        *slot = move->hash;
        uint64_t *open = sets + search->kept_count * size;
        memcpy(open, search->sets + move->link.earlier * size, size * sizeof *open);
        close_line(search->graph, open, open + search->words, move->link.line);
        links[search->kept_count] = move->link;
        search->kept[search->kept_count++] = *move;
    }
    search->next_sets = search->sets;
    search->sets = sets;
    search->move_count = 0;
}

static struct sweep *best_sweep(const struct search *search)
{
    uint32_t *order = alloc_array(search->graph->lines, sizeof *order);
    for (size_t stage = search->graph->lines, at = 0; stage-- > 0;) {
        const struct link link = search->trail[stage * search->beam + at];
        order[stage] = link.line;
        at = link.earlier;
    }
    struct sweep *sweep = sweep_new(search->graph, order);
    free(order);
    return sweep;
}

/* Whether a search that has this share of its stages behind it can still meet its deadline. */
static bool is_on_time(double start, double deadline, double share_done)
{
    const double spent = clock_now() - start, allowed = deadline - start;
    return spent < allowed && (spent < TELLING_SECONDS || spent < allowed * share_done);
}

struct sweep *order_search(const struct graph *graph, size_t beam, double deadline)
{
    const double start = clock_now();
    struct search search = {.graph = graph, .beam = beam, .words = bits_words(graph->lines)};
    search.kept = alloc_zeroed(beam, sizeof *search.kept);
    search.sets = alloc_zeroed(2 * beam * search.words, sizeof *search.sets);
    search.next_sets = alloc_array(2 * beam * search.words, sizeof *search.sets);
    search.slots = alloc_zeroed(SLOTS * beam, sizeof *search.slots);
    search.trail = alloc_array(graph->lines * beam, sizeof *search.trail);
    search.kept_count = 1;
    for (size_t stage = 0; stage < graph->lines && search.kept_count; stage++) {
        if (is_on_time(start, deadline, (double)stage / (double)graph->lines))
            for (uint32_t from = 0; from < search.kept_count; from++)
                list_moves(&search, from);
        keep_best(&search, search.trail + stage * beam);
    }
    struct sweep *sweep = search.kept_count ? best_sweep(&search) : NULL;
    free(search.kept);
    free(search.moves);
    free(search.sets);
    free(search.next_sets);
    free(search.slots);
    free(search.trail);
    return sweep;
}

size_t order_bytes(const struct graph *graph, size_t beam)
{
    return beam * (graph->lines * (sizeof(struct link) + 1) + SWEEP_MAX_OPEN * sizeof(struct move));
}

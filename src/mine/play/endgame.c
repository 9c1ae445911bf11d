/* Perfect play, by branch and bound over sets of layouts with a transposition table. The value of a
 * set is how many of its layouts the best strategy wins:
 *
 *     wins(S) = max over cells c of the sum over numbers v of wins(the layouts in which c shows v).
 *
 * - A cell that is safe throughout and can show two numbers is always right to open.
 * - A dead cell, which can show only one number, can always wait.
 * - Twins are layouts that differ only by coin tosses. No strategy wins two of them, so a move wins
 *   at most as many layouts as there are classes of twins that it may survive. */
#include <assert.h>
#include <string.h>

#include "base/random.h"
#include "base/util.h"
#include "mine/play/rank.h"

/* What cells show: bit v for the number v, or MINE. */
typedef uint16_t shown __attribute__((vector_size(16)));
enum { LANES = 8, MINE_BIT = NUMBERS - 1, MINE = 1 << MINE_BIT };

/* A unit of work is a vector or a layout that is read, and takes about 4 ns on a Zen 3. Expert
 * endgames need about 1000 for each layout. Few layouts are allowed far more than they ever took.
 */
enum { FEW_LAYOUTS = 2048, WORK_ON_FEW = 500000000, MOST_LAYOUTS = 100000, WORK = 20000000 };

/* These bound the memory, and the stack. */
enum { MOST_VECTORS = 1 << 20, MOST_CELLS = 4096, MOST_DEPTH = FEW_LAYOUTS };

/* A set with so few classes is searched as quickly as it is looked up. */
enum { UNRECORDED = 2, FIRST_SLOTS = 256 };

struct member {
    uint32_t layout;
    uint32_t twins; /* the number of its class, from 1 */
    uint64_t key;
};

/* Twins are next to each other. */
struct set {
    struct member *members;
    uint32_t count, classes;
    uint64_t key; /* a Zobrist hash */
};

struct move {
    uint32_t cell;
    unsigned numbers; /* a bit for each that it may show */
    int bound;        /* on its wins */
};

struct entry {
    uint64_t key;
    int wins;   /* 0 in a vacant entry */
    bool exact; /* or else an upper bound */
};

struct endgame {
    const struct position *position;
    size_t width; /* vectors for each layout */
    shown *rows;
    size_t layouts;
    struct entry *table;
    size_t entries, slots;
    size_t work; /* that is left */
    size_t depth;
};

static uint16_t shown_at(const struct endgame *endgame, uint32_t layout, size_t cell)
{
    return endgame->rows[layout * endgame->width + cell / LANES][cell % LANES];
}

/* Lists the layouts that begin with the cells before `cell` as they are in `row`. That holds for
 * each observer the mines that it counts so far, and MINE if it is one. */
static void list_layouts(struct endgame *endgame, const struct chain *chain, uint16_t *row,
                         size_t cell, uint32_t state, size_t mines)
{
    const struct position *position = endgame->position;
    if (cell == position->undecided) {
        shown *out = &endgame->rows[endgame->layouts++ * endgame->width];
        for (size_t i = 0; i < position->count; i++)
            out[i / LANES][i % LANES] = (uint16_t)(row[i] & MINE ? MINE : 1U << row[i]);
        return;
    }
    const bool layered = cell < position->layers;
    const uint32_t *next = chain->states[state].next;
    if (layered ? next[0] : mines < position->undecided - cell)
        list_layouts(endgame, chain, row, cell + 1, next[0], mines);
    if (layered ? !next[1] : !mines)
        return;
    const struct list observers = list_at(position->seen_by, cell);
    row[cell] ^= MINE;
    for (size_t i = 0; i < observers.count; i++)
        row[observers.items[i]]++;
    list_layouts(endgame, chain, row, cell + 1, next[1], mines - 1);
    for (size_t i = 0; i < observers.count; i++)
        row[observers.items[i]]--;
    row[cell] ^= MINE;
}

static uint64_t key_of(uint64_t number)
{
    return random_next(&number);
}

/* A hash of the layout's tosses and of its mines outside them, which its twins share. */
static uint64_t twin_key(const struct endgame *endgame, const struct tosses *tosses,
                         uint32_t layout, uint8_t *uses)
{
    enum { UNUSED, WITNESS, TOSSED };
    const size_t cells = endgame->position->undecided;
    memset(uses, UNUSED, cells);
    uint64_t key = 0;
    for (size_t t = 0; t < tosses->count; t++) {
        const struct toss *toss = &tosses->items[t];
        const bool turned = (shown_at(endgame, layout, toss->cells[0]) == MINE) != toss->sides[0];
        size_t i = toss->size + toss->witnesses;
        bool fits = true;
        while (fits && i--) {
            const bool own = i < toss->size,
                       mine = shown_at(endgame, layout, toss->cells[i]) == MINE;
            fits = own ? !uses[toss->cells[i]] && mine == (toss->sides[i] != turned)
                       : uses[toss->cells[i]] != TOSSED && mine;
        }
        for (i = 0; fits && i < toss->size + toss->witnesses; i++)
            uses[toss->cells[i]] = i < toss->size ? TOSSED : WITNESS;
        key += fits ? key_of(cells + t) : 0;
    }
    for (size_t cell = 0; cell < cells; cell++)
        if (shown_at(endgame, layout, cell) == MINE && uses[cell] != TOSSED)
            key += key_of(cell);
    return key;
}

static int by_key(const void *a, const void *b)
{
    const struct member *x = a, *y = b;
    return (x->key > y->key) - (x->key < y->key);
}

static struct set all_layouts(const struct endgame *endgame, const struct tosses *tosses)
{
    struct set set = {alloc_array(endgame->layouts, sizeof *set.members)};
    uint8_t *uses = alloc_array(endgame->position->undecided, 1);
    for (; set.count < endgame->layouts; set.count++)
        set.members[set.count] =
            (struct member){set.count, .key = twin_key(endgame, tosses, set.count, uses)};
    if (tosses->count)
        qsort(set.members, set.count, sizeof *set.members, by_key);
    for (uint64_t i = 0, last = 0; i < set.count; i++) {
        set.members[i].twins = set.classes += !i || set.members[i].key != last;
        last = set.members[i].key;
        set.key += set.members[i].key = key_of(i);
    }
    free(uses);
    return set;
}

static struct entry *entry_of(const struct endgame *endgame, uint64_t key)
{
    size_t slot = key & (endgame->slots - 1);
    while (endgame->table[slot].wins && endgame->table[slot].key != key)
        slot = (slot + 1) & (endgame->slots - 1);
    return &endgame->table[slot];
}

/* What is known of a set without a search. */
static struct entry recall(const struct endgame *endgame, struct set set)
{
    const struct entry *entry = set.classes > UNRECORDED ? entry_of(endgame, set.key) : NULL;
    return entry && entry->wins ? *entry : (struct entry){0, (int)set.classes, set.classes == 1};
}

static void remember(struct endgame *endgame, struct entry entry)
{
    if (2 * endgame->entries >= endgame->slots) {
        struct entry *old = endgame->table;
        endgame->table = alloc_zeroed(endgame->slots *= 2, sizeof entry);
        for (size_t i = 0; i < endgame->slots / 2; i++)
            if (old[i].wins)
                *entry_of(endgame, old[i].key) = old[i];
        free(old);
    }
    struct entry *place = entry_of(endgame, entry.key);
    endgame->entries += !place->wins;
    *place = entry;
}

/* Lists the moves worth trying: one safe cell that tells something, or else the undecided cells,
 * the dead ones only if asked. Returns how many. */
static size_t list_moves(struct endgame *endgame, struct set set, bool dead_too, struct move *moves)
{
    size_t count = 0;
    for (size_t block = endgame->width; block--;) {
        endgame->work = excess(endgame->work, set.count + LANES);
        /* If `fatal` wraps around, the bound is only weaker. */
        shown seen = {0}, fatal = {0}, shared = seen | MINE;
        for (size_t i = 0; i < set.count; i++) {
            const shown row = endgame->rows[set.members[i].layout * endgame->width + block];
            seen |= row;
            shared &= row;
            if (i + 1 == set.count || set.members[i + 1].twins != set.members[i].twins) {
                fatal += shared >> MINE_BIT;
                shared |= MINE;
            }
        }
        for (size_t lane = LANES; lane--;) {
            const unsigned numbers = seen[lane] & (MINE - 1);
            const bool tells = numbers & (numbers - 1), risky = seen[lane] & MINE;
            moves[count] = (struct move){(uint32_t)(block * LANES + lane), numbers,
                                         (int)set.classes - fatal[lane]};
            if (tells && !risky) {
                moves[0] = moves[count];
                return 1;
            }
            count += tells || (dead_too && risky);
        }
    }
    return count;
}

/* The layouts of a set in which a cell shows `bit`, written to `members`. They are picked 64 at a
 * time into a mask, which spares a branch that would often be mispredicted. */
static struct set subset_of(const struct endgame *endgame, struct set set, uint32_t cell,
                            unsigned bit, struct member *members)
{
    struct set subset = {members};
    for (uint32_t first = 0, last_twins = 0; first < set.count; first += 64) {
        uint64_t picked = 0;
        for (size_t i = min_size(first + 64, set.count); i-- > first;)
            picked = 2 * picked + (shown_at(endgame, set.members[i].layout, cell) == bit);
        for (; picked; picked &= picked - 1) {
            const struct member member = set.members[first + (unsigned)__builtin_ctzll(picked)];
            members[subset.count++] = member;
            subset.key += member.key;
            subset.classes += member.twins != last_twins;
            last_twins = member.twins;
        }
    }
    return subset;
}

/* Each of the next three returns a value that is exact if it is above `floor`, and otherwise an
 * upper bound. It means nothing once the work has run out. */
static int wins_of_set(struct endgame *endgame, struct set set, int floor);

static int wins_of_move(struct endgame *endgame, struct set set, struct move move, int floor)
{
    struct member *members = alloc_array(set.count, sizeof *members);
    struct set subsets[MINE_BIT]; /* the largest first */
    size_t count = 0, used = 0;
    for (unsigned rest = move.numbers; rest; rest &= rest - 1) {
        const struct set subset = subset_of(endgame, set, move.cell, rest & -rest, members + used);
        size_t place = count++;
        for (; place && subsets[place - 1].count < subset.count; place--)
            subsets[place] = subsets[place - 1];
        subsets[place] = subset;
        used += subset.count;
    }
    endgame->work = ++endgame->depth < MOST_DEPTH ? excess(endgame->work, 2 * set.count + 32) : 0;
    int bounds[NUMBERS], total = 0;
    for (size_t i = 0; i < count; i++)
        total += bounds[i] = recall(endgame, subsets[i]).wins;
    for (size_t i = 0; i < count && total > floor; i++) {
        total -= bounds[i];
        total += wins_of_set(endgame, subsets[i], floor - total);
    }
    endgame->depth--;
    free(members);
    return total;
}

/* Also brings the best move to the front, and tightens the bounds of those that it tries. */
static int wins_of_best(struct endgame *endgame, struct set set, struct move *moves, size_t count,
                        int floor)
{
    int best = 0;
    for (size_t i = 0; i < count && endgame->work; i++) {
        size_t top = i;
        for (size_t k = i + 1; k < count; k++)
            top = moves[k].bound >= moves[top].bound ? k : top;
        struct move move = moves[top];
        const bool hopeless = move.bound <= floor;
        if (!hopeless)
            move.bound = wins_of_move(endgame, set, move, floor);
        moves[top] = moves[i];
        moves[i] = move;
        if (move.bound > best) {
            best = move.bound;
            moves[i] = moves[0];
            moves[0] = move;
        }
        if (hopeless)
            break;
        floor = best > floor ? best : floor;
    }
    return best;
}

static int wins_of_set(struct endgame *endgame, struct set set, int floor)
{
    const struct entry known = recall(endgame, set);
    if (known.exact || known.wins <= floor || !endgame->work)
        return known.wins;
    struct move *moves = alloc_array(endgame->width * LANES, sizeof *moves);
    const size_t count = list_moves(endgame, set, false, moves);
    const int wins = count ? wins_of_best(endgame, set, moves, count, floor) : 1;
    free(moves);
    if (set.classes > UNRECORDED)
        remember(endgame, (struct entry){set.key, wins, wins > floor});
    return wins;
}

/* Of the moves that win as often as the first, brings the safest to the front. */
static void prefer_safer(struct endgame *endgame, struct set all, struct move *moves, size_t count)
{
    const double *safety = endgame->position->safety;
    for (size_t i = 1; i < count; i++) {
        const struct move first = moves[0];
        if (moves[i].bound >= first.bound && safety[moves[i].cell] > safety[first.cell] + 1e-9 &&
            wins_of_move(endgame, all, moves[i], first.bound - 1) == first.bound && endgame->work) {
            moves[0] = (struct move){moves[i].cell, moves[i].numbers, first.bound};
            moves[i] = first;
        }
    }
}

static size_t rank_moves(struct endgame *endgame, struct set all, struct choice *ranked,
                         size_t wanted)
{
    const struct position *position = endgame->position;
    if (position->undecided < position->count) {
        const int wins = wins_of_set(endgame, all, 0);
        ranked[0] = (struct choice){(uint32_t)position->undecided, (double)wins / all.count};
        return endgame->work > 0;
    }
    struct move *moves = alloc_array(endgame->width * LANES, sizeof *moves);
    const size_t count = list_moves(endgame, all, true, moves);
    size_t found = 0;
    for (; found < min_size(wanted, count); found++) {
        const int wins = wins_of_best(endgame, all, moves + found, count - found, 0);
        if (!endgame->work)
            break;
        prefer_safer(endgame, all, moves + found, count - found);
        ranked[found] = (struct choice){moves[found].cell, (double)wins / all.count};
        endgame->work = min_size(endgame->work, WORK);
    }
    free(moves);
    return found;
}

size_t endgame_rank(const struct chain *chain, const struct tosses *tosses, struct choice *ranked,
                    size_t wanted)
{
    const struct position *position = chain->position;
    const size_t width = (position->count + LANES - 1) / LANES;
    if (!chain->states || position->layouts > MOST_LAYOUTS || position->undecided > MOST_CELLS ||
        position->layouts * width > MOST_VECTORS)
        return 0;
    struct endgame endgame = {
        position,
        width,
        alloc_zeroed(position->layouts * width, sizeof(shown)),
        .table = alloc_zeroed(FIRST_SLOTS, sizeof(struct entry)),
        .slots = FIRST_SLOTS,
        .work = position->layouts <= FEW_LAYOUTS ? WORK_ON_FEW : WORK,
    };
    uint16_t *row = alloc_zeroed(position->observers, sizeof *row);
    list_layouts(&endgame, chain, row, 0, ROOT, position->mines);
    assert(endgame.layouts == position->layouts);
    const struct set all = all_layouts(&endgame, tosses);
    const size_t found = rank_moves(&endgame, all, ranked, wanted);
    free(row);
    free(all.members);
    free(endgame.rows);
    free(endgame.table);
    return found;
}

/* Perfect play, by branch and bound over sets of layouts with a transposition table. The value of a
 * set is how many of its layouts the best strategy wins:
 *
 *     wins(S) = max over cells c of the sum over numbers v of wins(the layouts in which c shows v).
 *
 * - A cell that is safe throughout and can show two numbers is always right to open.
 * - A dead cell, which can show only one number, can always wait.
 * - No strategy wins two layouts that are twins. So a move wins at most as many layouts as there
 *   are classes of twins that it may survive. */
#include "base/util.h"
#include "mine/play/listing.h"
#include "mine/play/rank.h"

/* A unit of work is a vector or a layout that is read, and takes about 4 ns on a Zen 3. Expert
 * endgames need about 1000 for each layout. The hardest found with few layouts, one mine on a blank
 * board of 2000 cells, took a quarter of WORK_ON_FEW. */
enum { FEW_LAYOUTS = 2048, WORK_ON_FEW = 500000000, MOST_LAYOUTS = 100000, WORK = 20000000 };

/* These bound the memory, and the stack. */
enum { MOST_VECTORS = 1 << 20, MOST_CELLS = 4096, MOST_DEPTH = FEW_LAYOUTS };

/* A set with so few classes is searched as quickly as it is looked up. */
enum { UNRECORDED = 2, FIRST_SLOTS = 256 };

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
    struct listing listing;
    struct entry *table;
    size_t entries, slots;
    size_t work; /* that is left */
    size_t depth;
};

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
    for (size_t block = endgame->listing.width; block--;) {
        endgame->work = excess(endgame->work, set.count + SHOWN_LANES);
        /* If `fatal` wraps around, the bound is only weaker. */
        shown seen = {0}, fatal = {0}, shared = seen | MINE;
        for (size_t i = 0; i < set.count; i++) {
            const shown row =
                endgame->listing.rows[set.members[i].layout * endgame->listing.width + block];
            seen |= row;
            shared &= row;
            if (i + 1 == set.count || set.members[i + 1].twins != set.members[i].twins) {
                fatal += shared >> MINE_BIT;
                shared |= MINE;
            }
        }
        for (size_t lane = SHOWN_LANES; lane--;) {
            const unsigned numbers = seen[lane] & (MINE - 1);
            const bool tells = numbers & (numbers - 1), risky = seen[lane] & MINE;
            moves[count] = (struct move){(uint32_t)(block * SHOWN_LANES + lane), numbers,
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
static struct set subset_of(const struct listing *listing, struct set set, uint32_t cell,
                            unsigned bit, struct member *members)
{
    struct set subset = {members};
    for (uint32_t first = 0, last_twins = 0; first < set.count; first += 64) {
        uint64_t picked = 0;
        for (size_t i = min_size(first + 64, set.count); i-- > first;)
            picked = 2 * picked + (shown_at(listing, set.members[i].layout, cell) == bit);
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
        const struct set subset =
            subset_of(&endgame->listing, set, move.cell, rest & -rest, members + used);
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
    struct move *moves = alloc_array(endgame->listing.width * SHOWN_LANES, sizeof *moves);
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
    const double *safety = endgame->listing.position->safety;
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
    const struct position *position = endgame->listing.position;
    if (position->undecided < position->count) {
        const int wins = wins_of_set(endgame, all, 0);
        ranked[0] = (struct choice){(uint32_t)position->undecided, (double)wins / all.count};
        return endgame->work > 0;
    }
    struct move *moves = alloc_array(endgame->listing.width * SHOWN_LANES, sizeof *moves);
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
    if (!chain->states || position->layouts > MOST_LAYOUTS || position->undecided > MOST_CELLS ||
        position->layouts * listing_width(position) > MOST_VECTORS)
        return 0;
    struct endgame endgame = {
        listing_new(chain, tosses),
        .table = alloc_zeroed(FIRST_SLOTS, sizeof(struct entry)),
        .slots = FIRST_SLOTS,
        .work = position->layouts <= FEW_LAYOUTS ? WORK_ON_FEW : WORK,
    };
    const size_t found = rank_moves(&endgame, endgame.listing.all, ranked, wanted);
    free(endgame.listing.all.members);
    free(endgame.listing.rows);
    free(endgame.table);
    return found;
}

/* A node stands for the mines that each half-filled fact has so far: paths that agree on those have
 * the same continuations. Once a fact is sure to hold, its count stays at its least, so that paths
 * no longer differ by it. The counts are packed into words, a few bits to a slot. */
#include "mine/diagram/diagram.h"

#include "mine/diagram/state_set.h"

/* A diagram is given up once it is on course for so many times the nodes that it may have. */
enum { OVERSHOOT = 2 };

struct builder {
    struct diagram *diagram;
    struct state_set now, then;
    unsigned bits, per_word; /* of a slot, and the slots in a word */
    struct check *checks;    /* of the turn in hand */
    size_t capacity;
    uint64_t *state; /* scratch space */
};

/* A touch, as what it asks of the count in its slot once the cell is added. */
struct check {
    uint32_t word, shift;
    int64_t low, high;      /* the counts that can still meet the fact */
    int64_t sure, sure_end; /* those that cannot fail it, */
    int64_t settled;        /* and what they become */
};

static void prepare_checks(struct builder *builder, const struct touch *touches, size_t count)
{
    builder->checks = alloc_grow(builder->checks, &builder->capacity, count, sizeof(struct check));
    for (size_t i = 0; i < count; i++) {
        const struct touch touch = touches[i];
        builder->checks[i] = (struct check){touch.slot / builder->per_word,
                                            touch.slot % builder->per_word * builder->bits,
                                            .low = touch.least - touch.cells_left,
                                            .high = touch.most,
                                            .sure = touch.least,
                                            .sure_end = touch.most - touch.cells_left,
                                            .settled = touch.cells_left ? touch.least : 0};
    }
}

/* Writes the state that follows a node's. False if a fact can no longer be met. */
static inline bool step(const struct builder *builder, size_t node, int value, size_t checks)
{
    uint64_t *restrict state = builder->state;
    const uint64_t *before = state_set_at(&builder->now, node), mask = (1ULL << builder->bits) - 1;
    for (size_t i = 0; i < builder->then.words; i++)
        state[i] = i < builder->now.words ? before[i] : 0;
    for (const struct check *check = builder->checks; check < builder->checks + checks; check++) {
        const int64_t old = (int64_t)(state[check->word] >> check->shift & mask),
                      mines = old + value;
        if (mines < check->low || mines > check->high)
            return false;
        const bool is_sure = (mines >= check->sure) & (mines <= check->sure_end);
        state[check->word] ^= (uint64_t)(old ^ (is_sure ? check->settled : mines)) << check->shift;
    }
    return true;
}

static void add_layer(struct builder *builder, const struct turn *turn)
{
    struct diagram *diagram = builder->diagram;
    const size_t count = builder->now.count;
    if (diagram->nodes + 2 * count > UINT32_MAX)
        alloc_fail();
    diagram->next =
        alloc_grow(diagram->next, &diagram->capacity, diagram->nodes, sizeof *diagram->next);
    state_set_reset(&builder->then, 1 + turn->slots / builder->per_word, count + count / 2);
    const uint32_t end = (uint32_t)diagram->nodes;
    for (size_t node = 0; node < count; node++)
        for (int value = 0; value <= 1; value++)
            diagram->next[end - count + node][value] =
                step(builder, node, value, turn->touch_count)
                    ? end + state_set_intern(&builder->then, builder->state)
                    : DEAD_END;
    ids_add(&diagram->cells, turn->cell);
    ids_add(&diagram->ends, end);
    diagram->nodes += builder->then.count;
    const struct state_set spare = builder->now;
    builder->now = builder->then;
    builder->then = spare;
}

/* Expects each later layer whose estimate is as high as this one's to be as wide. */
static bool is_too_wide(const struct diagram *diagram, size_t width, const struct turn *turn,
                        const struct turn *end)
{
    if (width > diagram->widest || diagram->nodes > diagram->most_nodes)
        return true;
    const size_t allowed = (diagram->most_nodes - diagram->nodes) / (width / OVERSHOOT + 1);
    if (allowed >= (size_t)(end - turn) || width < (size_t)(end - turn))
        return false;
    size_t as_wide = 0;
    for (const struct turn *later = turn + 1; later < end; later++)
        as_wide += later->states >= turn->states;
    return as_wide > allowed;
}

void diagram_append(struct diagram *diagram, struct schedule schedule)
{
    struct builder builder = {
        diagram, .bits = 32U - (unsigned)__builtin_clz((unsigned)schedule.largest | 1)};
    builder.per_word = 64 / builder.bits;
    const struct turn *end = schedule.turns + schedule.count;
    builder.state = alloc_zeroed(1 + end[-1].slots / builder.per_word, sizeof *builder.state);
    state_set_reset(&builder.now, 1, 1);
    state_set_intern(&builder.now, builder.state);
    const struct touch *touches = schedule.touches;
    for (const struct turn *turn = schedule.turns;
         turn < end && !diagram->too_wide && !diagram->has_no_path;
         touches += turn++->touch_count) {
        prepare_checks(&builder, touches, turn->touch_count);
        add_layer(&builder, turn);
        diagram->has_no_path = !builder.now.count;
        diagram->too_wide = is_too_wide(diagram, builder.now.count, turn, end);
        gauge_reach(diagram->gauge, diagram->cells.count, schedule.count);
    }
    state_set_free(&builder.now);
    state_set_free(&builder.then);
    free(builder.checks);
    free(builder.state);
    schedule_free(&schedule);
}

void diagram_trim(struct diagram *diagram)
{
    uint32_t(*next)[2] = diagram->next;
    const size_t last = diagram->nodes - 1;
    /* By node: first whether it is on a path, and then its new number. */
    uint32_t *kept = alloc_zeroed(diagram->nodes, sizeof *kept);
    kept[last] = true;
    for (size_t node = last; --node != DEAD_END;)
        kept[node] = kept[next[node][0]] | kept[next[node][1]];
    uint32_t count = ROOT;
    for (size_t layer = 0, node = ROOT; layer < diagram->ends.count; layer++) {
        for (; node < diagram->ends.items[layer]; node++)
            kept[node] = kept[node] ? count++ : DEAD_END;
        diagram->ends.items[layer] = count;
    }
    kept[last] = count;
    for (size_t node = ROOT; node < last; node++)
        for (int value = 0; kept[node] && value <= 1; value++)
            next[kept[node]][value] = kept[next[node][value]];
    free(kept);
    diagram->nodes = diagram->capacity = count + 1;
    diagram->next = alloc_resize(next, diagram->capacity, sizeof *next);
}

struct diagram diagram_new(size_t widest, size_t most_nodes)
{
    return (struct diagram){.nodes = ROOT + 1, .widest = widest, .most_nodes = most_nodes};
}

void diagram_free(struct diagram *diagram)
{
    free(diagram->cells.items);
    free(diagram->ends.items);
    free(diagram->next);
}

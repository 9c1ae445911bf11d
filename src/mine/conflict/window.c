#include "mine/conflict/window.h"

#include "base/alloc.h"
#include "base/util.h"
#include "mine/search/sat.h"

/* A fact, and the literal that switches it on. */
struct suspect {
    struct mine_fact fact;
    int literal;
};

/* The facts at most `radius` rows and columns from the centre, ring by ring. */
static struct facts facts_within(const struct mine_puzzle *puzzle, struct cell centre,
                                 size_t radius)
{
    struct facts facts = {0};
    const size_t rows = puzzle->clues.rows, cols = puzzle->clues.cols;
    for (size_t ring = 0; ring <= radius; ring++) {
        /* Below zero these wrap around, and so lie off the board. */
        const size_t top = centre.row - ring, left = centre.col - ring;
        const size_t bottom = centre.row + ring, right = centre.col + ring;
        for (size_t col = left < cols ? left : 0;
             (top < rows || bottom < rows) && col <= min_size(right, cols - 1); col++) {
            if (top < rows)
                facts_add_cell(&facts, puzzle, (struct cell){top, col});
            if (ring && bottom < rows)
                facts_add_cell(&facts, puzzle, (struct cell){bottom, col});
        }
        for (size_t row = top < rows ? top + 1 : 0;
             (left < cols || right < cols) && row < min_size(bottom, rows); row++) {
            if (left < cols)
                facts_add_cell(&facts, puzzle, (struct cell){row, left});
            if (right < cols)
                facts_add_cell(&facts, puzzle, (struct cell){row, right});
        }
    }
    return facts;
}

static void cover(struct region *region, const struct facts *facts)
{
    region_clear(region);
    for (size_t i = 0; i < facts->count; i++) {
        const spot at = board_spot(region->board, facts->items[i].at);
        region_add_cell(region, at);
        if (facts->items[i].kind == MINE_FACT_CLUE)
            region_add_clue(region, at, NULL);
    }
}

static int encode(struct sat *sat, const struct board *board, const struct mine_puzzle *puzzle,
                  struct mine_fact fact)
{
    const spot at = board_spot(board, fact.at);
    const int literal = sat_switch(sat);
    if (fact.kind == MINE_FACT_KNOWN) {
        sat_add_literal(sat, sat_literal(sat, at, *fact_value(puzzle, fact)), literal);
        return literal;
    }
    sat_add_clue(sat, at, literal);
    if (puzzle->rule == MINE_MINESWEEPER)
        sat_add_literal(sat, sat_literal(sat, at, MINE_SAFE), literal);
    return literal;
}

/* Whether the first `*count` suspects conflict. If so, keeps only those that the proof used. */
static bool narrow(struct sat *sat, struct suspect *suspects, size_t *count)
{
    for (size_t i = 0; i < *count; i++)
        sat_assume(sat, suspects[i].literal);
    if (sat_solve(sat))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++)
        if (sat_blames(sat, suspects[i].literal))
            suspects[kept++] = suspects[i];
    *count = kept;
    return true;
}

/* Leaves only a minimal conflict among the facts, or none. Tries to do without the last first. */
static void minimise(struct facts *facts, const struct mine_puzzle *puzzle, struct region *region,
                     const uint8_t *layout)
{
    cover(region, facts);
    struct sat *sat = sat_new(region, layout);
    size_t count = facts->count;
    struct suspect *suspects = alloc_array(count, sizeof *suspects);
    for (size_t i = 0; i < count; i++)
        suspects[i] =
            (struct suspect){facts->items[i], encode(sat, region->board, puzzle, facts->items[i])};
    facts->count = 0;
    const bool any = narrow(sat, suspects, &count);
    while (any && count) {
        const struct suspect last = suspects[--count];
        if (!narrow(sat, suspects, &count)) {
            sat_add_literal(sat, last.literal, 0);
            facts_add(facts, last.fact);
        }
    }
    free(suspects);
    sat_free(sat);
}

struct facts window_conflict(const struct mine_puzzle *puzzle, struct cell centre)
{
    struct board board = board_new(puzzle);
    struct region region = region_new(&board);
    uint8_t *empty = alloc_zeroed(board.size, 1);
    struct facts facts = {0};
    for (size_t radius = 1; !facts.count; radius += 1 + radius / 2) {
        free(facts.items);
        facts = facts_within(puzzle, centre, radius);
        minimise(&facts, puzzle, &region, empty);
    }
    free(empty);
    region_free(&region);
    board_free(&board);
    return facts;
}

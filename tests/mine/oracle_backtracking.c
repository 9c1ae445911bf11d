#include "oracle.h"
#include "sample.h"

/* How many more mines, and how many more safe cells, some cells may take. */
struct allowance {
    int64_t left[2];
};

struct backtracking {
    const struct mine_puzzle *puzzle;
    struct grid layout;
    layout_visitor *visit;
    void *state;
    struct allowance *allowances;
    uint32_t count;
    struct ids *of_cell; /* the allowances that count it */
    bool is_hopeless;
};

static void add_allowance(void *state, struct bounded *bounded)
{
    struct backtracking *search = state;
    const int64_t safes = (int64_t)bounded->cells.count - (int64_t)bounded->least;
    search->allowances =
        alloc_resize(search->allowances, search->count + 1, sizeof(struct allowance));
    search->allowances[search->count] = (struct allowance){{safes, (int64_t)bounded->most}};
    search->is_hopeless |= safes < 0;
    for (size_t i = 0; i < bounded->cells.count; i++)
        ids_add(&search->of_cell[bounded->cells.items[i]], search->count);
    search->count++;
}

/* Charges a cell's value to its allowances, or refunds it. Returns whether none is overdrawn. */
static bool charge(struct backtracking *search, size_t cell, int amount)
{
    bool is_allowed = true;
    for (size_t i = 0; i < search->of_cell[cell].count; i++) {
        struct allowance *allowance = &search->allowances[search->of_cell[cell].items[i]];
        is_allowed &= (allowance->left[search->layout.cells[cell]] -= amount) >= 0;
    }
    return is_allowed;
}

static void record(void *state, const struct grid *layout)
{
    struct solutions *answer = state;
    if (answer->verdict == MINE_NONE)
        *answer = (struct solutions){MINE_UNIQUE, grid_copy(layout), .forced = grid_copy(layout)};
    else if (answer->verdict == MINE_UNIQUE)
        *answer = (struct solutions){MINE_MULTIPLE, answer->mines, grid_copy(layout),
                                     .forced = answer->forced};
    for (size_t i = 0; i < grid_area(layout); i++)
        if (answer->forced.cells[i] != layout->cells[i])
            answer->forced.cells[i] = MINE_UNKNOWN;
}

static void fill(struct backtracking *search, size_t cell, size_t mines)
{
    if (cell == grid_area(&search->layout)) {
        if (!search->puzzle->has_total || mines == search->puzzle->total)
            search->visit(search->state, &search->layout);
        return;
    }
    for (uint8_t value = 2; value--;) {
        search->layout.cells[cell] = value;
        if (charge(search, cell, 1))
            fill(search, cell + 1, mines + value);
        charge(search, cell, -1);
    }
}

void visit_layouts(const struct mine_puzzle *puzzle, layout_visitor *visit, void *state)
{
    const size_t area = grid_area(&puzzle->clues);
    struct backtracking search = {puzzle, grid_new(puzzle->clues.rows, puzzle->clues.cols), visit,
                                  state, .of_cell = alloc_zeroed(area, sizeof(struct ids))};
    visit_bounds(puzzle, add_allowance, &search);
    if (!search.is_hopeless)
        fill(&search, 0, 0);
    for (size_t i = 0; i < area; i++)
        free(search.of_cell[i].items);
    free(search.of_cell);
    free(search.allowances);
    grid_free(&search.layout);
}

struct solutions by_backtracking(const struct mine_puzzle *puzzle)
{
    struct solutions answer = {0};
    visit_layouts(puzzle, record, &answer);
    return answer;
}

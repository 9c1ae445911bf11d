#include "mine/generate/generate.h"

#include <assert.h>
#include <string.h>

#include "base/random.h"
#include "base/util.h"
#include "mine/generate/draft.h"
#include "mine/geometry/layout.h"

/* About half of the memory and the time that a cell took at 1000x1000, or with searches at
 * 200x200 under the quickest rule. */
static const struct generate_cost PUZZLE_CELL = {28, 1e-6}, SEARCH_CELL = {28, 1e-5},
                                  GAME_CELL = {20, 1.5e-7};

/* A small puzzle often turns out easier than it may be, and is then made again. A level is
 * a promise, and gets so many times the tries. */
enum { MOST_TRIES = 50, CELLS_OF_ALL_TRIES = 20000, LEVEL_PATIENCE = 8 };

/* Whether a line is among the fewest that every line lies within one of. */
static bool is_post(size_t line, size_t size)
{
    return line % 3 == 1 || (line % 3 == 0 && line + 1 == size);
}

size_t generate_room(const struct generate_order *order)
{
    const struct geometry *geometry = &order->geometry;
    const size_t rows = order->rows, cols = order->cols, area = rows * cols;
    if (order->is_game) {
        const struct neighbourhood near = geometry_neighbourhood(geometry, rows, cols);
        return area - geometry_around(&near, order->start, (size_t[MOST_AROUND]){0});
    }
    if (!geometry_has_safe_clues(geometry))
        return area;
    /* Without the total, a mine shows only beside a safe cell. */
    const size_t served = geometry_largest_clue(geometry) + 1;
    return area - (geometry_is_plain(geometry, MINE_MINESWEEPER) ? (rows + 2) / 3 * ((cols + 2) / 3)
                                                                 : (area + served - 1) / served);
}

bool generate_needs_even_total(const struct generate_order *order)
{
    return geometry_is_plain(&order->geometry, order->is_game ? MINE_MINESWEEPER : MINE_SQUARE) &&
           (order->rows == 2 || order->cols == 2);
}

struct generate_cost generate_least_cost(const struct generate_order *order)
{
    const double area = (double)order->rows * (double)order->cols;
    const bool searches = order->max_grade == GRADE_SEARCH && !order->geometry.neighbours.count;
    const struct generate_cost cell = order->is_game ? GAME_CELL
                                      : searches     ? SEARCH_CELL
                                                     : PUZZLE_CELL;
    return (struct generate_cost){area * cell.bytes, area * cell.seconds};
}

/* A game's start must show 0. A crowded Minesweeper puzzle needs its safe cells spread evenly. */
static void reserve_cells(struct draft *draft)
{
    const struct generate_order *order = draft->order;
    if (order->is_game) {
        const spot start = plane_spot(&draft->field.plane, order->start);
        for (struct walk cell = minefield_all_cells(&draft->field, start); walk_on(&cell);)
            draft->reserved[cell.at] = true;
    } else if (geometry_is_plain(&order->geometry, MINE_MINESWEEPER) && order->has_total &&
               order->total > generate_room(order) * 3 / 4) {
        for (size_t i = 0; i < draft->cells.count; i++)
            draft->reserved[draft->cells.items[i]] =
                is_post(i / order->cols, order->rows) && is_post(i % order->cols, order->cols);
    }
}

/* Solves the picture with all its clues, and marks a cell wherever that sticks. */
static void mark_picture(struct draft *draft)
{
    for (size_t i = 0; i < draft->cells.count; i++)
        if (draft->order->picture.cells[i])
            draft_flip(draft, draft->cells.items[i]);
    draft_show_all(draft);
    for (size_t i = 0; i < draft->cells.count; i++)
        if (draft_is_open(draft, draft->cells.items[i]))
            draft_mark(draft, draft->cells.items[i]);
}

static struct generated copy_out(const struct draft *draft)
{
    const struct grid mines = plane_grid(&draft->field.plane, draft->layout);
    struct generated made = {mines, grid_copy(&mines)};
    if (memchr(draft->marked, true, draft->field.size))
        made.given = grid_copy(&mines);
    for (size_t i = 0; i < draft->cells.count; i++) {
        const spot at = draft->cells.items[i];
        made.clues.cells[i] =
            minefield_is_shown(&draft->field, at) ? draft->clues[at] : MINE_UNKNOWN;
        if (made.given.cells && !draft->marked[at])
            made.given.cells[i] = MINE_UNKNOWN;
    }
    return made;
}

static bool make_game(struct draft *draft, struct generated *made)
{
    if (!perturb_game(draft))
        return false;
    const enum mine_grade grade = play_grade(draft);
    play_opening(draft);
    *made = copy_out(draft);
    made->grade = grade;
    return true;
}

static bool make_puzzle(struct draft *draft, struct generated *made)
{
    if (draft->order->picture.cells)
        mark_picture(draft);
    else if (!perturb_puzzle(draft))
        return false;
    thin_draft(draft);
    *made = copy_out(draft);
    if (draft->order->level)
        level_lower(draft, made);
    const struct mine_puzzle puzzle = {draft->order->geometry, made->clues, .given = made->given};
    made->grade = walkthrough_grade(&puzzle);
    assert(layout_solves(&puzzle, &made->mines));
    return true;
}

/* Tries for a level go through every roughness in turn. */
static bool make_one(const struct generate_order *order, uint64_t seed, size_t tries,
                     struct generated *made)
{
    struct draft draft;
    draft_init(&draft, order, seed);
    draft.roughness = order->level ? (unsigned)(tries % ROUGHNESSES) : 0;
    if (!order->picture.cells) {
        reserve_cells(&draft);
        terrain_lay(&draft);
    }
    const bool found = order->is_game ? make_game(&draft, made) : make_puzzle(&draft, made);
    draft_free(&draft);
    assert(!found || made->grade <= order->max_grade);
    return found;
}

/* How far a puzzle is from what was ordered, in half levels or in grades. */
static int miss_of(const struct generate_order *order, const struct generated *made)
{
    const int hardest = order->is_game && order->max_grade ? GRADE_PAIR : (int)order->max_grade;
    const int levels = abs((int)order->level - (int)made->level);
    return order->level ? 2 * levels + made->is_padded : hardest - (int)made->grade;
}

bool generate_puzzle(const struct generate_order *order, const struct context *context,
                     struct generated *made)
{
    *made = (struct generated){0};
    uint64_t random = context->seed;
    if (order->total > generate_room(order) ||
        (order->total % 2 && generate_needs_even_total(order)) ||
        !make_one(order, random_next(&random), 0, made))
        return false;
    const size_t most = min_size(MOST_TRIES, CELLS_OF_ALL_TRIES / grid_area(&made->mines));
    for (size_t tries = 1; miss_of(order, made); tries++) {
        const size_t allowed = made->level == order->level ? most : LEVEL_PATIENCE * (most + 1);
        struct generated next;
        if (tries > allowed || !make_one(order, random_next(&random), tries, &next))
            break;
        const bool is_nearer = miss_of(order, &next) < miss_of(order, made);
        generated_free(is_nearer ? made : &next);
        *made = is_nearer ? next : *made;
    }
    return true;
}

void generated_free(struct generated *made)
{
    grid_free(&made->mines);
    grid_free(&made->clues);
    grid_free(&made->given);
}

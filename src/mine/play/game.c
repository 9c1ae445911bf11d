#include "mine/play/game.h"

#include <string.h>

#include "mine/field/deduce.h"
#include "mine/geometry/layout.h"
#include "mine/questions/verdict.h"

struct game game_new(const struct geometry *geometry, const struct grid *layout)
{
    const size_t mines = layout_mines(layout);
    struct game game = {{*geometry, grid_copy(layout), .has_total = true, .total = mines},
                        *layout,
                        grid_area(layout) - mines};
    memset(game.shown.clues.cells, MINE_UNKNOWN, grid_area(layout));
    return game;
}

void game_free(struct game *game)
{
    puzzle_free(&game->shown);
}

bool game_open(struct game *game, struct cell at)
{
    const size_t cols = game->layout.cols;
    if (grid_row(&game->layout, at.row)[at.col])
        return false;
    const struct neighbourhood near =
        geometry_neighbourhood(&game->shown.geometry, game->layout.rows, cols);
    struct ids flood = {0};
    for (ids_add(&flood, (uint32_t)(at.row * cols + at.col)); flood.count;) {
        const size_t index = flood.items[--flood.count];
        uint8_t *clue = &game->shown.clues.cells[index];
        if (*clue != MINE_UNKNOWN)
            continue;
        size_t cells[MOST_AROUND];
        const size_t count =
            geometry_around(&near, (struct cell){index / cols, index % cols}, cells);
        *clue = 0;
        for (size_t i = 0; i < count; i++)
            *clue += game->layout.cells[cells[i]];
        for (size_t i = 0; i < count && !*clue; i++)
            ids_add(&flood, (uint32_t)cells[i]);
        game->covered--;
    }
    free(flood.items);
    return true;
}

/* Gives the deducer the cells that only a search proves. False if there is none. */
static bool give_forced(const struct game *game, struct deducer *deducer)
{
    const size_t logged = deducer->log.count;
    struct solutions found = verdict_find(&game->shown, GOAL_FORCED, NULL);
    for (struct cell at = {0}; at.row < found.forced.rows; at.row++)
        for (at.col = 0; at.col < found.forced.cols; at.col++)
            if (grid_row(&found.forced, at.row)[at.col] == MINE_SAFE)
                deduce_give(deducer, plane_spot(&deducer->field->plane, at), MINE_SAFE);
    solutions_free(&found);
    return deducer->log.count > logged;
}

void game_open_certain(struct game *game)
{
    struct minefield field = puzzle_field_for_play(&game->shown);
    struct deducer deducer = deduce_new(&field);
    deducer.pairs = true;
    uint8_t *layout = alloc_zeroed(field.size, 1);
    plane_scatter(&field.plane, game->layout.cells, layout, 1);
    for (size_t played = 0; game->covered; played++) {
        if (played == deducer.log.count)
            deduce_run(&deducer);
        if (played == deducer.log.count && !give_forced(game, &deducer))
            break;
        const spot cell = deducer.log.items[played].cell;
        if (layout[cell])
            continue;
        const struct cell at = plane_cell(&field.plane, cell);
        const uint8_t clue = (uint8_t)walk_mines(minefield_all_cells(&field, cell), layout);
        grid_row(&game->shown.clues, at.row)[at.col] = clue;
        deduce_show(&deducer, cell, clue);
        game->covered--;
    }
    free(layout);
    deduce_free(&deducer);
    minefield_free(&field);
}

bool game_position(const struct game *game, const struct budget *budget, struct position *position)
{
    /* The verdict only chooses a shortcut, and MINE_MULTIPLE takes none. */
    const struct solutions one = {MINE_MULTIPLE, game->layout};
    return position_init(position, &game->shown, &one, budget);
}

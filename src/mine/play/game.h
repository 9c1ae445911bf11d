/* A game in progress: a layout, and what the player has been shown of it. */
#pragma once

#include "mine/play/position.h"

struct game {
    struct mine_puzzle shown; /* with the total */
    struct grid layout;       /* borrowed; may be changed for another that fits `shown` */
    size_t covered;           /* safe cells that are still to be opened */
};

/* Nothing is open yet. Under the geometry's rule a clue's cell must be safe. */
struct game game_new(const struct geometry *geometry, const struct grid *layout);
void game_free(struct game *game);

/* Opens a cell, and with each 0 the cells that it counts. False if it is a mine. */
bool game_open(struct game *game, struct cell at);

/* Opens cells that are certainly safe until there is none. */
void game_open_certain(struct game *game);

/* As position_init(). */
bool game_position(const struct game *game, const struct budget *budget, struct position *position);

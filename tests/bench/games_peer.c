/* Plays expert games from a corner by `guess`, and prints an estimate for each of the chance to
 * win.
 *
 *     games_peer FIRST_SEED GAMES
 *
 * No game is lost. The estimate is the product of the safeties of its guesses, and of `win` once
 * that is known. Where a guess hits a mine, play goes on in a layout drawn evenly from those that
 * spare the cell. Its mean is the win rate, and its variance a third of that of plain games. */
#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "mine/mine.h"
#include "mine/play/game.h"

enum { ROWS = 16, COLS = 30, MINES = 99 };

static const struct budget BUDGET = {.bytes = 512 * MEGABYTE};

static void spare(struct game *game, struct cell at, uint64_t *seed)
{
    struct mine_puzzle spared = game->shown;
    spared.known = grid_new(ROWS, COLS);
    memset(spared.known.cells, MINE_UNKNOWN, grid_area(&spared.known));
    grid_row(&spared.known, at.row)[at.col] = MINE_SAFE;
    struct mine_answer answer = mine_solve(&spared, &(struct mine_request){.samples = true},
                                           &(struct context){BUDGET, random_next(seed)});
    grid_free(&game->layout);
    game->layout = mine_next_sample(&answer);
    mine_answer_free(&answer);
    grid_free(&spared.known);
}

static double play(uint64_t seed)
{
    seed = random_next(&seed);
    struct grid layout = grid_new(ROWS, COLS);
    for (size_t laid = 0; laid < MINES;) {
        uint8_t *cell = &layout.cells[1 + random_below(&seed, grid_area(&layout) - 1)];
        laid += !*cell;
        *cell = MINE_PRESENT;
    }
    struct game game = game_new(&(struct geometry){MINE_MINESWEEPER}, &layout);
    double chance = 1;
    for (struct candidate next = {.safety = 1}; game.covered;) {
        chance *= next.win > 0 ? next.win : next.safety;
        if (next.win > 0)
            break;
        while (!game_open(&game, next.at))
            spare(&game, next.at, &seed);
        game_open_certain(&game);
        struct position position;
        if (!game_position(&game, &BUDGET, &position))
            abort();
        next = position.count ? guess_best(&position) : next;
        position_free(&position);
    }
    grid_free(&game.layout);
    game_free(&game);
    return chance;
}

int main(int count, char **arguments)
{
    if (count != 3)
        return EXIT_FAILURE;
    const uint64_t first = strtoull(arguments[1], NULL, 10);
    for (uint64_t i = 0, games = strtoull(arguments[2], NULL, 10); i < games; i++)
        printf("%.9f\n", play(first + i));
    return EXIT_SUCCESS;
}

#include "mine/play/guess.h"

#include <math.h>

#include "mine/play/rank.h"

struct ranking {
    struct choice choices[GUESS_CELLS];
    size_t count;
    bool exact; /* whether the scores are chances to win */
    struct tosses tosses;
};

/* Safe cells, which are all equally good, or else by perfect play, or else by a look-ahead. */
static void rank(const struct position *position, size_t wanted, struct ranking *ranking)
{
    struct chain chain = chain_new(position);
    struct choice *choices = ranking->choices;
    tosses_find(&chain, &ranking->tosses);
    ranking->count = endgame_rank(&chain, &ranking->tosses, choices, wanted);
    ranking->exact = ranking->count;
    if (position->undecided < position->count) {
        ranking->count = min_size(wanted, position->count - position->undecided);
        for (size_t i = 0; i < ranking->count; i++)
            choices[i] = (struct choice){(uint32_t)(position->undecided + i), choices[0].score};
    } else if (!ranking->exact) {
        ranking->count = lookahead_rank(&chain, &ranking->tosses, choices, wanted);
    }
    free(ranking->tosses.worth);
    chain_free(&chain);
}

static struct candidate candidate_of(const struct position *position, const struct ranking *ranking,
                                     size_t place)
{
    const struct choice choice = ranking->choices[place];
    return (struct candidate){position->cells[choice.cell], position->safety[choice.cell],
                              ranking->exact ? choice.score : 0};
}

struct candidate guess_best(const struct position *position)
{
    if (position->undecided < position->count)
        return (struct candidate){position->cells[position->undecided], 1};
    struct ranking ranking = {0};
    rank(position, 1, &ranking);
    return candidate_of(position, &ranking, 0);
}

/* Only what is certain reads as 0 or 100. */
static double percent(double fraction)
{
    return fraction == 1 ? 100 : fmin(fmax(100 * fraction, 0.1), 99.9);
}

/* Names a toss that is certain to come: that of the best cell, if it has one. */
static void say_toss(const struct position *position, const struct ranking *ranking,
                     struct buffer *text)
{
    const struct toss *named = NULL;
    bool is_best = false;
    for (size_t i = 0; i < ranking->tosses.count && !is_best; i++) {
        const struct toss *toss = &ranking->tosses.items[i];
        if (!toss->is_certain)
            continue;
        is_best = list_has((struct list){toss->cells, toss->size}, ranking->choices[0].cell);
        named = named && !is_best ? named : toss;
    }
    const struct toss last_two = {.size = position->undecided, .cells = {0, 1}};
    if (!named && position->layouts == 2 && ranking->choices[0].score == 0.5)
        named = &last_two;
    if (!named)
        return;
    const struct cell a = position->cells[named->cells[0]], b = position->cells[named->cells[1]];
    buffer_printf(text,
                  " Row %zu, column %zu and row %zu, column %zu are %sa coin toss that no "
                  "later clue can settle%s.",
                  a.row + 1, a.col + 1, b.row + 1, b.col + 1, named->size > 2 ? "part of " : "",
                  is_best ? ", so waiting gains nothing" : "");
}

static void say_why(const struct position *position, const struct ranking *ranking,
                    struct guess *guess)
{
    const struct candidate best = guess->cells[0];
    struct buffer *text = &guess->text;
    double safest = 0;
    for (size_t i = 0; i < position->count; i++)
        safest = fmax(safest, position->safety[i]);
    buffer_add(text, safest < 1 ? "No cell is certainly safe. " : "");
    buffer_printf(text, "Row %zu, column %zu is ", best.at.row + 1, best.at.col + 1);
    if (best.safety == 1)
        buffer_add(text, "certainly safe.");
    else if (best.safety > safest - 1e-12)
        buffer_printf(text, "%.3g%% safe, and none is safer.", percent(best.safety));
    else
        buffer_printf(text, "%.3g%% safe. The safest, at %.3g%%, has no better prospects.",
                      percent(best.safety), percent(safest));
    if (best.win > 0)
        buffer_printf(text, " With perfect play this move wins %.3g%% of games%s.",
                      percent(best.win), best.safety < 1 ? ", and no other wins more" : "");
    else if (ranking->choices[0].progress > 0)
        buffer_printf(text,
                      " If this move survives, it proves another cell safe %.3g%% of the time.",
                      percent(ranking->choices[0].progress));
    say_toss(position, ranking, text);
}

bool guess_find(const struct mine_puzzle *puzzle, const struct solutions *solutions,
                const struct budget *budget, struct guess *guess)
{
    struct position position;
    if (!position_init(&position, puzzle, solutions, budget))
        return false;
    struct ranking ranking = {0};
    if (position.count)
        rank(&position, GUESS_CELLS, &ranking);
    for (guess->count = 0; guess->count < ranking.count; guess->count++)
        guess->cells[guess->count] = candidate_of(&position, &ranking, guess->count);
    if (guess->count)
        say_why(&position, &ranking, guess);
    position_free(&position);
    return true;
}

#include "mine/hint/help.h"

#include "mine/questions/verdict.h"

/* Where the marks leave a layout, none of them is wrong in all. */
static void find_mistakes(const struct mine_puzzle *puzzle, enum mine_verdict verdict,
                          struct help *help)
{
    help->has_mistakes = verdict != MINE_NONE;
    if (help->has_mistakes || !puzzle->known.cells)
        return;
    struct mine_puzzle unmarked = *puzzle;
    unmarked.known = (struct grid){0};
    struct solutions truth = verdict_find(&unmarked, GOAL_FORCED, NULL);
    const size_t cols = puzzle->clues.cols;
    for (size_t i = 0, capacity = 0; i < grid_area(&truth.forced); i++)
        if (truth.forced.cells[i] + puzzle->known.cells[i] == MINE_SAFE + MINE_PRESENT) {
            help->mistakes =
                alloc_grow(help->mistakes, &capacity, help->mistake_count + 1, sizeof(struct cell));
            help->mistakes[help->mistake_count++] = (struct cell){i / cols, i % cols};
        }
    help->has_mistakes = truth.verdict != MINE_NONE;
    solutions_free(&truth);
}

bool help_is_asked(const struct help_request *request)
{
    return request->hint || request->steps || request->grade || request->difficulty ||
           request->mistakes || request->guess;
}

bool help_find(const struct mine_puzzle *puzzle, const struct solutions *solutions,
               const struct help_request *request, const struct context *context, struct help *help)
{
    if (request->mistakes)
        find_mistakes(puzzle, solutions->verdict, help);
    if (solutions->verdict == MINE_NONE)
        return true;
    if (request->hint)
        help->hint = walkthrough_moves(puzzle, solutions, (struct itinerary){.most = 1});
    if (request->steps)
        help->steps = walkthrough_moves(puzzle, solutions, request->itinerary);
    if (request->grade && solutions->verdict == MINE_UNIQUE)
        help->grade = walkthrough_grade(puzzle);
    if (request->difficulty && solutions->verdict == MINE_UNIQUE)
        help->difficulty = walkthrough_difficulty(puzzle, &solutions->mines, true);
    return !request->guess || guess_find(puzzle, solutions, &context->budget, &help->guess);
}

void help_free(struct help *help)
{
    moves_free(&help->hint);
    moves_free(&help->steps);
    buffer_free(&help->guess.text);
    free(help->mistakes);
}

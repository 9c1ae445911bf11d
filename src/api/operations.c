/* The table of operations, which the server, the worker, the command line and the metrics share. */
#include "api/api.h"
#include "api/chessboard/answer.h"
#include "api/chessboard/parts.h"
#include "api/mine/answer.h"
#include "api/mine/generate.h"
#include "api/mine/review.h"

const struct operation api_operations[OPERATION_COUNT] = {
    [OPERATION_MINE] = {"/mine", "mine", "solve a grid of clues", "grid", NULL, answer_mine},
    [OPERATION_CHESSBOARD] = {"/chessboard", "chessboard", "count or draw placements on a board",
                              "board", NULL, answer_chessboard},
    [OPERATION_GENERATE] = {"/mine/generate", "generate", "make a mine puzzle", "picture", "n",
                            answer_generate},
    [OPERATION_REVIEW] = {"/mine/review", "review", "review a game, move by move", "picture", NULL,
                          answer_review},
    [OPERATION_COMBINE] = {"/chessboard/combine", "combine", "add up the parts of a count", "parts",
                           NULL, answer_combine, .takes_lines = true},
};

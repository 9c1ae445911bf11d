/* Every field of every operation, in the order of --help. */
#include "api/fields.h"
#include "mine/geometry/rules.h"

#define FIELD(name) #name, offsetof(struct fields, name)

enum {
    MINE = 1 << OPERATION_MINE,
    BOARD = 1 << OPERATION_CHESSBOARD,
    GENERATE = 1 << OPERATION_GENERATE,
    REVIEW = 1 << OPERATION_REVIEW,
    COMBINE = 1 << OPERATION_COMBINE,
    MINE_ROUTES = MINE | GENERATE | REVIEW,
    ALL = MINE_ROUTES | BOARD /* that read a grid */
};

#define RULE_WORD(constant, name, ...) {name, constant},
const struct word rule_words[] = {
    MINE_RULES(RULE_WORD){"mosaic", MINE_SQUARE}, {"fill-a-pix", MINE_SQUARE}, {0}};
const struct word grade_words[] = {
    {"single", MAX_GRADE_SINGLE}, {"pair", MAX_GRADE_PAIR}, {"search", MAX_GRADE_SEARCH}, {0}};
static const struct word k_words[] = {{"full", K_FULL}, {"max", K_MAX}, {"any", K_ANY}, {0}};
static const struct word word_all[] = {{"all"}, {0}};
static const struct word word_safe[] = {{"safe"}, {0}};
static const struct word word_full[] = {{"full"}, {0}};

const struct field field_table[] = {
    {FIELD(grid), MINE, FIELD_JSON, .help = "rows of clues, with ? for a hidden one"},
    {FIELD(known), MINE, FIELD_JSON, .help = "a player's marks: * mine, . safe, ? open"},
    {FIELD(given), MINE, FIELD_JSON, .help = "the puzzle's own marks, written the same way"},
    {FIELD(row_totals), MINE, FIELD_TEXT, "LIST", .help = "the mines in each row, or null"},
    {FIELD(col_totals), MINE, FIELD_TEXT, "LIST", .help = "the mines in each column, or null"},
    {FIELD(groups), MINE, FIELD_JSON, .help = "sets of cells, each with its mines, or min and max"},
    {FIELD(neighbours), MINE_ROUTES, FIELD_TEXT, "LIST",
     .help = "the [rows, cols] offsets that a clue counts"},
    {FIELD(board), BOARD, FIELD_JSON, .help = "rows of # (usable) and . (not)"},
    {FIELD(cells), BOARD, FIELD_JSON, .help = "or the usable cells, as [row, col], with n"},
    {FIELD(holes), BOARD, FIELD_JSON, .help = "or the other cells"},
    {FIELD(row_names), BOARD, FIELD_JSON, .help = "a name for each row"},
    {FIELD(col_names), BOARD, FIELD_JSON, .help = "a name for each column"},
    {FIELD(people), BOARD, FIELD_JSON, .help = "or the names of both, and nobody takes themselves"},
    {FIELD(apart), BOARD, FIELD_JSON, .help = "lists of names that may not take each other"},
    {FIELD(picture), GENERATE | REVIEW, FIELD_JSON, .help = "the layout, as rows of * and ."},

    {FIELD(rule), MINE_ROUTES, FIELD_WORD, "NAME",
     "what a clue counts: cross, square (or mosaic), minesweeper, hex or knight", rule_words},
    {FIELD(wrap), MINE_ROUTES, FIELD_SWITCH, .help = "opposite edges join"},
    {FIELD(total_mines), MINE | GENERATE, FIELD_NUMBER, "N",
     .help = "the mines on the whole board"},
    {FIELD(layout), MINE, FIELD_SWITCH, .help = "if false, keep the solution out of the answer"},
    {FIELD(hint), MINE, FIELD_SWITCH, .help = "the easiest move, and why"},
    {FIELD(steps), MINE, FIELD_NUMBER, "N", "so many moves in turn, or all", word_all},
    {FIELD(target), MINE, FIELD_CELL, "ROW,COL",
     "only the steps that lead to this cell, or to a safe one: safe", word_safe},
    {FIELD(guess), MINE, FIELD_SWITCH, .help = "the best cell to open next"},
    {FIELD(difficulty), MINE, FIELD_SWITCH, .help = "the puzzle's level, from 1 to 10"},
    {FIELD(grade), MINE, FIELD_SWITCH, .help = "the hardest reasoning that the puzzle needs"},
    {FIELD(mistakes), MINE, FIELD_SWITCH, .help = "the marks that are wrong"},
    {FIELD(max_grade), GENERATE, FIELD_WORD, "NAME",
     "the hardest reasoning allowed: single, pair (default) or search", grade_words},
    {FIELD(level), GENERATE, FIELD_NUMBER, "N", .help = "how hard it is to be, from 1 to 10"},
    {FIELD(start), GENERATE, FIELD_CELL, "ROW,COL",
     .help = "make a Minesweeper game that needs no guess from this cell"},
    {FIELD(moves), REVIEW, FIELD_TEXT, "CELLS",
     .help = "the cells opened in turn, as in '0,0 4,5'"},

    {FIELD(k), BOARD, FIELD_NUMBER, "N",
     "the pieces to place, or full, max or any (default: each k)", k_words},
    {FIELD(weighted), BOARD, FIELD_SWITCH, .help = "cells are integer weights"},
    {FIELD(real), BOARD, FIELD_SWITCH, .help = "cells are real weights, such as likelihoods"},
    {FIELD(row_capacity), BOARD, FIELD_TEXT, "LIST",
     .help = "the most pieces in a row: one number, or one for each"},
    {FIELD(col_capacity), BOARD, FIELD_TEXT, "LIST", .help = "the same for the columns"},
    {FIELD(min_cycle), BOARD, FIELD_NUMBER, "N",
     "2 bars oneself, 3 mutual pairs too, and full asks for one loop", word_full},
    {FIELD(example), BOARD, FIELD_SWITCH, .help = "one placement"},
    {FIELD(estimate), BOARD, FIELD_SWITCH, .help = "an estimate of the count, with a 99% interval"},
    {FIELD(tolerance), BOARD, FIELD_FRACTION, "FRACTION",
     .help = "how wide that interval may be on each side (default: 0.01)"},
    {FIELD(parts), BOARD, FIELD_NUMBER, "N", .help = "split the count into N parts, and price one"},
    {FIELD(part), BOARD, FIELD_NUMBER, "I", .help = "or count this one of them, from 0"},

    {FIELD(explain), MINE | BOARD, FIELD_SWITCH, .help = "the reasons behind the answer"},
    {FIELD(count), MINE | BOARD, FIELD_SWITCH, .help = "the exact number of solutions"},
    {FIELD(probabilities), MINE | BOARD, FIELD_SWITCH,
     .help = "for each cell, the fraction of solutions that use it"},
    {FIELD(samples), MINE | BOARD, FIELD_NUMBER, "N", .help = "N solutions, drawn fairly"},
    {FIELD(list), MINE | BOARD, FIELD_NUMBER, "N", .help = "up to N distinct solutions"},
    {FIELD(seed), MINE | BOARD | GENERATE, FIELD_SEED, "N", .help = "makes chance repeat"},

    {FIELD(n), ALL, FIELD_NUMBER, "N", .help = "the number of rows; alone, a square"},
    {FIELD(m), ALL, FIELD_NUMBER, "N", .help = "the number of columns"},
    {FIELD(legend), ALL, FIELD_TEXT, "LIST", .help = "what symbols mean, as in .=zero,x=hidden"},
    {FIELD(header), ALL, FIELD_SWITCH, .help = "the first row is not cells"},
    {FIELD(encoding), ALL | COMBINE, FIELD_TEXT, "NAME",
     .help = "the body's character set, such as windows-1252"},
    {FIELD(batch), ALL, FIELD_SWITCH,
     .help = "each line is a JSON request, and gets a line in reply"},
    {FIELD(echo), MINE | BOARD, FIELD_SWITCH, .help = "show the input as it was read"},
    {FIELD(solve), MINE | BOARD, FIELD_SWITCH, .help = "if false, show only that"},
    {0},
};

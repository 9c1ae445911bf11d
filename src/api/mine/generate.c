#include "api/mine/generate.h"

#include "api/mine/board.h"
#include "api/mine/request.h"
#include "api/mine/symbols.h"
#include "mine/generate/generate.h"

_Static_assert((int)MAX_GRADE_SINGLE == GRADE_SINGLE && (int)MAX_GRADE_PAIR == GRADE_PAIR &&
                   (int)MAX_GRADE_SEARCH == GRADE_SEARCH,
               "a word of max_grade means its grade");

static const struct place TOTAL = {.field = "total_mines"}, START = {.field = "start"},
                          LEVEL = {.field = "level"};

static bool settle_picture(struct call *call, struct generate_order *order)
{
    const struct value *total = &call->fields.total_mines;
    order->rows = order->picture.rows;
    order->cols = order->picture.cols;
    size_t mines = 0;
    for (size_t i = 0; i < grid_area(&order->picture); i++)
        mines += order->picture.cells[i];
    if (total->given && total->number != mines)
        return problem_at(&call->problem, TOTAL, "is %zu, but the picture has %zu. Leave it out.",
                          total->number, mines);
    return !call->fields.start.given ||
           problem_at(&call->problem, START,
                      "asks for a game, whose mines are laid by chance. Leave out the picture.");
}

static bool settle_size(struct call *call, struct generate_order *order)
{
    const struct value *n = &call->fields.n, *m = &call->fields.m;
    if (!n->given)
        return problem_at(&call->problem, (struct place){.field = "n"},
                          "is missing. Give a picture, or a size such as " SETTING("n", "10") ".");
    order->rows = n->number;
    order->cols = m->given ? m->number : n->number;
    order->has_total = call->fields.total_mines.given;
    order->total = call->fields.total_mines.number;
    return (order->rows && order->cols) ||
           problem_at(&call->problem, (struct place){.field = order->rows ? "m" : "n"},
                      "is 0, but a puzzle needs at least one row and one column.");
}

static bool settle_start(struct call *call, struct generate_order *order)
{
    order->is_game = call->fields.start.given;
    order->start = call->fields.start.cell;
    if (!order->is_game)
        return true;
    if (!geometry_has_safe_clues(&order->geometry))
        return problem_at(
            &call->problem, START,
            "asks for a game, which needs " SETTING("rule", "minesweeper") ", or hex or knight.");
    if (!order->has_total)
        return problem_at(&call->problem, TOTAL,
                          "is missing. A game, which start asks for, needs its number of mines.");
    return (order->start.row < order->rows && order->start.col < order->cols) ||
           problem_at(&call->problem, START,
                      "is off the board. Its row may be 0 to %zu, and its col 0 to %zu.",
                      order->rows - 1, order->cols - 1);
}

/* A level fixes the grade. */
static bool settle_level(struct call *call, struct generate_order *order)
{
    const struct value *level = &call->fields.level;
    if (!level->given)
        return true;
    if (level->number < 1 || level->number > LEVELS)
        return problem_at(&call->problem, LEVEL, "must be from 1 to %d.", LEVELS);
    if (order->is_game)
        return problem_at(&call->problem, LEVEL,
                          "is for puzzles, but start asks for a game. Leave one of them out.");
    order->level = (unsigned)level->number;
    const enum mine_grade grade = level_grade(order->level);
    if (call->fields.max_grade.given && order->max_grade < grade)
        return problem_at(
            &call->problem, LEVEL,
            "is %u, which takes %s moves, but max_grade is %s. Leave one of them out.",
            order->level, word_for(grade_words, grade), word_for(grade_words, order->max_grade));
    order->max_grade = grade;
    return true;
}

static void advise(struct call *call, const struct generate_order *order)
{
    if (order->max_grade == GRADE_SEARCH && !order->is_game)
        call_advise(call, order->level
                              ? "Levels up to " SETTING("level", "7") " are far quicker."
                              : "With " SETTING("max_grade", "pair") " it is far quicker.");
}

static bool fits_limits(struct call *call, const struct generate_order *order)
{
    advise(call, order);
    const struct generate_cost cost = generate_least_cost(order);
    if (cost.bytes > (double)call->context.budget.bytes)
        return call_refuse_memory(call, "A puzzle of this size", cost.bytes);
    return cost.seconds <= call->context.budget.seconds ||
           call_refuse_time(call, "A puzzle of this size", cost.seconds);
}

/* Refuses the totals that are plainly impossible. */
static bool has_room(struct call *call, const struct generate_order *order)
{
    const size_t room = generate_room(order);
    if (order->total > room)
        return problem_at(&call->problem, TOTAL, "is too large: at most %zu fit on %zu by %zu%s.",
                          room, order->rows, order->cols,
                          order->is_game ? ", since the start and its neighbours are safe"
                          : geometry_has_safe_clues(&order->geometry)
                              ? ", since each needs a clue beside it"
                              : "");
    return order->total % 2 == 0 || !generate_needs_even_total(order) ||
           problem_at(&call->problem, TOTAL,
                      "must be even on a board that is two cells across, since no clue tells "
                      "those two apart.");
}

/* "WxH:", then a digit for each clue and a to z for 1 to 26 hidden ones. */
static void put_game_id(struct buffer *out, const struct grid *clues)
{
    struct buffer id = {0};
    buffer_printf(&id, "%zux%zu:", clues->cols, clues->rows);
    for (size_t i = 0; i < grid_area(clues); i++) {
        char *last = &id.bytes[id.size - 1];
        if (clues->cells[i] != MINE_UNKNOWN)
            *buffer_extend(&id, 1) = CLUE_SYMBOLS[clues->cells[i]];
        else if (*last >= 'a' && *last < 'z')
            ++*last;
        else
            *buffer_extend(&id, 1) = 'a';
    }
    json_put_span(out, "id", buffer_span(&id));
    buffer_free(&id);
}

static void put_puzzle(struct buffer *out, const struct generate_order *order,
                       const struct generated *made)
{
    json_put_grid(out, "grid", &made->clues, CLUE_SYMBOLS);
    if (made->given.cells) {
        json_put_grid(out, "known", &made->given, MINE_SYMBOLS);
        json_put_grid(out, "given", &made->given, MINE_SYMBOLS);
    }
    json_put_grid(out, "mines", &made->mines, MINE_SYMBOLS);
    board_put_geometry(out, &order->geometry);
    json_put_text(out, "grade", word_for(grade_words, made->grade));
    if (geometry_is_plain(&order->geometry, MINE_SQUARE) && !made->given.cells)
        put_game_id(out, &made->clues);
}

static bool make(struct call *call, const struct generate_order *order)
{
    call_use_chance(call);
    call_name_method(call, "generate");
    struct generated made;
    if (!generate_puzzle(order, &call->context, &made))
        return problem_at(&call->problem, TOTAL,
                          "no layout of %zu on %zu by %zu was found that can be solved at grade "
                          "%s. Choose another total or size.",
                          order->total, order->rows, order->cols,
                          word_for(grade_words, order->max_grade));
    put_puzzle(&call->answer, order, &made);
    generated_free(&made);
    return made.level == order->level ||
           problem_at(&call->problem, LEVEL,
                      "is %u, but the nearest that was found for %s is level %u. Ask for that, or "
                      "try %s.",
                      order->level, order->picture.cells ? "this picture" : "this board",
                      made.level,
                      made.level < order->level ? "a larger board" : "another rule or seed");
}

bool answer_generate(struct call *call)
{
    const struct value *grade = &call->fields.max_grade;
    struct generate_order order = {
        .max_grade = grade->given ? (enum mine_grade)grade->number : GRADE_PAIR,
    };
    if (!board_read_geometry(call, MINE_CROSS, &order.geometry)) {
        call_release_body(call);
        return false;
    }
    const bool made =
        mine_request_read_picture(call, &order.geometry, &order.picture) &&
        (order.picture.cells ? settle_picture(call, &order) : settle_size(call, &order)) &&
        board_check_geometry(call, &order.geometry, order.rows) && settle_start(call, &order) &&
        settle_level(call, &order) && fits_limits(call, &order) && has_room(call, &order) &&
        (subject_is_only_read(call) || make(call, &order));
    grid_free(&order.picture);
    return made;
}

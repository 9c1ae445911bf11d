#include "api/mine/hints.h"

#include "api/mine/facts.h"
#include "api/mine/symbols.h"

static const struct place TARGET = {.field = "target"}, GUESS = {.field = "guess"};

static bool read_itinerary(struct call *call, const struct grid *clues, struct itinerary *itinerary)
{
    const struct value *steps = &call->fields.steps, *target = &call->fields.target;
    itinerary->most = steps->is_word ? SIZE_MAX : steps->number;
    if (!target->given)
        return true;
    if (!steps->given)
        return problem_at(&call->problem, TARGET,
                          "chooses among the steps of a walkthrough. Add " FIX(
                              "Show the steps", SETTING("steps", "all")) ".");
    itinerary->target = target->is_word ? TARGET_SAFE : TARGET_CELL;
    itinerary->cell = target->cell;
    return (target->cell.row < clues->rows && target->cell.col < clues->cols) ||
           problem_at(&call->problem, TARGET,
                      "is off the board. Its row may be 0 to %zu, and its col 0 to %zu.",
                      clues->rows - 1, clues->cols - 1);
}

static bool check_guess(struct call *call, const struct mine_puzzle *puzzle)
{
    if (!geometry_has_safe_clues(&puzzle->geometry))
        return problem_at(&call->problem, GUESS,
                          "is for games, in which a safe cell shows its clue, but the rule is %s. "
                          "Set rule to minesweeper, hex or knight.",
                          word_for(rule_words, puzzle->geometry.rule));
    return puzzle->has_total ||
           problem_at(&call->problem, (struct place){.field = "total_mines"},
                      "is missing. A guess depends on the number of mines on the whole board.");
}

bool hints_read(struct call *call, const struct mine_puzzle *puzzle, struct help_request *request)
{
    const struct fields *fields = &call->fields;
    *request = (struct help_request){.hint = fields->hint.on,
                                     .grade = fields->grade.on,
                                     .difficulty = fields->difficulty.on,
                                     .mistakes = fields->mistakes.on,
                                     .guess = fields->guess.on,
                                     .steps = fields->steps.given};
    return read_itinerary(call, &puzzle->clues, &request->itinerary) &&
           (!request->guess || check_guess(call, puzzle));
}

static void put_cells(struct buffer *out, const char *name, const struct move *move, uint8_t value)
{
    json_open_array(out, name);
    for (size_t i = 0; i < move->count; i++)
        if (move->cells[i].value == value)
            json_put_cell(out, NULL, move->cells[i].at);
    json_close_array(out);
}

/* Into an open object, which it closes. */
static void finish_move(struct buffer *out, const struct move *move)
{
    json_put_text(out, "technique", word_for(grade_words, move->technique));
    answer_put_facts(out, "because", &move->because);
    put_cells(out, "mines", move, MINE_PRESENT);
    put_cells(out, "safe", move, MINE_SAFE);
    json_put_span(out, "text", buffer_span(&move->text));
    json_close_object(out);
}

static void open_cell(struct buffer *out, const char *name, struct cell at)
{
    json_open_object(out, name);
    json_put_size(out, "row", at.row);
    json_put_size(out, "col", at.col);
}

static void put_hint(struct buffer *out, const struct help *help)
{
    const struct move *move = help->hint.items;
    open_cell(out, "hint", move->cells[0].at);
    json_put_span(out, "value", (struct span){&MINE_SYMBOLS[move->cells[0].value], 1});
    finish_move(out, move);
}

static void put_steps(struct buffer *out, const struct help *help)
{
    json_open_array(out, "steps");
    for (size_t i = 0; i < help->steps.count; i++) {
        json_open_object(out, NULL);
        finish_move(out, &help->steps.items[i]);
    }
    json_close_array(out);
}

static void put_grade(struct buffer *out, const struct help *help)
{
    json_put_text(out, "grade", word_for(grade_words, help->grade));
}

static void put_difficulty(struct buffer *out, const struct help *help)
{
    json_open_object(out, "difficulty");
    json_put_size(out, "level", help->difficulty.level);
    for (unsigned grade = 0; grade < GRADES; grade++)
        json_put_size(out, word_for(grade_words, grade), help->difficulty.moves[grade]);
    json_close_object(out);
}

static void put_mistakes(struct buffer *out, const struct help *help)
{
    json_open_array(out, "mistakes");
    for (size_t i = 0; i < help->mistake_count; i++)
        json_put_cell(out, NULL, help->mistakes[i]);
    json_close_array(out);
}

static void open_candidate(struct buffer *out, const char *name, struct candidate candidate)
{
    open_cell(out, name, candidate.at);
    json_put_share(out, "safety", candidate.safety);
    if (candidate.win > 0)
        json_put_share(out, "win", candidate.win);
    else
        json_put_null(out, "win");
}

static void put_guess(struct buffer *out, const struct help *help)
{
    open_candidate(out, "guess", help->guess.cells[0]);
    json_put_span(out, "text", buffer_span(&help->guess.text));
    json_open_array(out, "candidates");
    for (size_t i = 1; i < help->guess.count; i++) {
        open_candidate(out, NULL, help->guess.cells[i]);
        json_close_object(out);
    }
    json_close_array(out);
    json_close_object(out);
}

void hints_write(struct call *call, const struct mine_answer *answer)
{
    const struct fields *fields = &call->fields;
    const struct help *help = &answer->help;
    const enum mine_verdict verdict = answer->solutions.verdict;
    const struct {
        const char *name;
        bool is_asked, has_answer;
        void (*put)(struct buffer *, const struct help *);
    } members[] = {
        {"hint", fields->hint.on, help->hint.count, put_hint},
        {"steps", fields->steps.given, true, put_steps},
        {"grade", fields->grade.on, verdict == MINE_UNIQUE, put_grade},
        {"difficulty", fields->difficulty.on, verdict == MINE_UNIQUE, put_difficulty},
        {"mistakes", fields->mistakes.on, help->has_mistakes, put_mistakes},
        {"guess", fields->guess.on, help->guess.count, put_guess},
    };
    for (size_t i = 0; i < COUNT_OF(members); i++)
        if (members[i].is_asked && members[i].has_answer)
            members[i].put(&call->answer, help);
        else if (members[i].is_asked)
            json_put_null(&call->answer, members[i].name);
}

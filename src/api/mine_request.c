#include "api/mine_request.h"

#include "api/grid/field.h"
#include "api/grid/game_id.h"
#include "base/utf8.h"

static const struct {
    const char *name;
    unsigned largest_clue;
} rules[] = {
    [MINE_CROSS] = {"cross", 5},
    [MINE_SQUARE] = {"square", 9},
    [MINE_MINESWEEPER] = {"minesweeper", 8},
};

/* The rule may be named in up to three places, which must agree. */
struct choice {
    enum mine_rule rule;
    const char *source; /* NULL while the rule is the default */
};

static bool choose(struct choice *choice, struct span name, const char *source,
                   struct problem *problem)
{
    struct place at = {.field = "rule"};
    enum mine_rule rule = 0;
    while (rule < COUNT_OF(rules) && !span_is(name, rules[rule].name))
        rule++;
    if (rule == COUNT_OF(rules))
        return problem_at(problem, at, "'%s' is unknown. Write cross, square or minesweeper.",
                          excerpt_of(name).text);
    if (choice->source && choice->rule != rule)
        return problem_at(problem, at, "%s says %s, but %s says %s. Leave one out.", choice->source,
                          rules[choice->rule].name, source, rules[rule].name);
    *choice = (struct choice){rule, source};
    return true;
}

static bool choose_from_query(struct choice *choice, const char *name, struct problem *problem)
{
    *choice = (struct choice){MINE_CROSS, NULL};
    return !name || choose(choice, span_of(name), "?rule=", problem);
}

static bool choose_from_field(struct choice *choice, struct field field, struct problem *problem)
{
    if (field.value && !cJSON_IsString(field.value))
        return problem_at(problem, (struct place){.field = field.name},
                          "must be a string: cross, square or minesweeper.");
    return !field.value ||
           choose(choice, span_trim(json_text(field.value), " "), "the field", problem);
}

static bool read_clues(struct field field, struct choice choice, struct mine_puzzle *puzzle,
                       struct problem *problem)
{
    const struct alphabet *clues = alphabet_of_clues(rules[choice.rule].largest_clue);
    struct game_id id;
    bool read = field_to_game_id(field, &id)
                    ? choose(&choice, span_of("square"), "the game ID", problem) &&
                          game_id_to_grid(id, &puzzle->clues, problem)
                    : field_to_grid(field, clues, &puzzle->clues, problem);
    puzzle->rule = choice.rule;
    if (read && !grid_area(&puzzle->clues))
        return problem_at(problem, (struct place){.field = field.name},
                          "the grid is empty. Give at least one row of clues.");
    return read;
}

static bool read_marks(struct field field, struct mine_puzzle *puzzle, struct problem *problem)
{
    const struct grid *clues = &puzzle->clues, *known = &puzzle->known;
    if (!field.value)
        return true;
    if (!field_to_grid(field, &alphabet_of_marks, &puzzle->known, problem))
        return false;
    return (known->rows == clues->rows && known->cols == clues->cols) ||
           problem_at(problem, (struct place){.field = field.name},
                      "is %zu by %zu, but grid is %zu by %zu. Fill it out with ? to the same size.",
                      known->rows, known->cols, clues->rows, clues->cols);
}

bool mine_request_from_json(const cJSON *object, const char *query_rule, struct mine_puzzle *puzzle,
                            struct problem *problem)
{
    enum { GRID, RULE, KNOWN, TOTAL, EXPLAIN, N, M };
    struct field fields[] = {
        [GRID] = {.name = "grid"},
        [RULE] = {.name = "rule"},
        [KNOWN] = {.name = "known"},
        [TOTAL] = {.name = "total_mines"},
        [EXPLAIN] = {.name = "explain"},
        [N] = {.name = "n"},
        [M] = {.name = "m"},
    };
    if (!fields_find(object, fields, COUNT_OF(fields), problem))
        return false;
    puzzle->has_total = fields[TOTAL].value;
    struct choice choice;
    return choose_from_query(&choice, query_rule, problem) &&
           choose_from_field(&choice, fields[RULE], problem) &&
           field_to_size(fields[TOTAL], &puzzle->total, problem) &&
           field_to_flag(fields[EXPLAIN], &puzzle->explain, problem) &&
           read_clues(fields[GRID], choice, puzzle, problem) &&
           fields_check_sides(fields[N], fields[M], &puzzle->clues, problem) &&
           read_marks(fields[KNOWN], puzzle, problem);
}

bool mine_request_from_text(struct span text, const char *query_rule, enum mine_rule *rule,
                            struct contest *contest, struct problem *problem)
{
    struct choice choice;
    if (!choose_from_query(&choice, query_rule, problem))
        return false;
    *rule = choice.rule;
    return contest_read_mines(text, alphabet_of_clues(rules[*rule].largest_clue), contest, problem);
}

#include "api/grid/game_id.h"

#include "api/json.h"
#include "base/utf8.h"
#include "mine/mine.h"

bool field_to_game_id(struct field field, struct game_id *id)
{
    if (!cJSON_IsString(field.value))
        return false;
    id->field = field.name;
    id->cells = span_trim(json_text(field.value), " \t\r\n");
    struct span height = span_cut(&id->cells, ':'), width = span_cut(&height, 'x');
    return id->cells.at && span_to_size(width, &id->cols) && span_to_size(height, &id->rows);
}

static bool is_clue(char symbol)
{
    return symbol >= '0' && symbol <= '9';
}

/* How many cells a symbol stands for; 0 if it has no meaning. */
static size_t run_of(char symbol)
{
    return symbol >= 'a' && symbol <= 'z' ? (size_t)(symbol - 'a' + 1) : is_clue(symbol);
}

bool game_id_to_grid(struct game_id id, struct grid *grid, struct problem *problem)
{
    struct place at = {.field = id.field};
    size_t count = 0, area;
    for (size_t i = 0; i < id.cells.size; count += run_of(id.cells.at[i++]))
        if (!run_of(id.cells.at[i]))
            return problem_at(problem, at,
                              "the game ID breaks at '%s'. After the colon it holds only digits "
                              "and the letters a to z.",
                              excerpt_of(span_after(id.cells, i)).text);
    if (__builtin_mul_overflow(id.rows, id.cols, &area) || area != count)
        return problem_at(problem, at,
                          "the game ID declares %zux%zu but describes %zu cells. Copy it whole.",
                          id.cols, id.rows, count);
    *grid = grid_new(id.rows, id.cols);
    uint8_t *cell = grid->cells;
    for (const char *symbol = id.cells.at; cell < grid->cells + area; cell += run_of(*symbol++))
        memset(cell, is_clue(*symbol) ? *symbol - '0' : MINE_UNKNOWN, run_of(*symbol));
    return true;
}

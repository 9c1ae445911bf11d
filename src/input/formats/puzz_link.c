/* A Minesweeper link of puzz.link, ending in ?mines/W/H/CELLS. A digit is a clue, g to z are 1 to
 * 20 hidden cells, and a dot is a safe cell with no number. Cells missing at the end are hidden. */
#include "base/utf8.h"
#include "input/formats/format.h"
#include "input/text.h"

/* What follows the puzzle's name; `at` is NULL in any other link. */
static struct span path_of(struct span text)
{
    struct span path = format_is_link(text) ? span_past(text, "?") : (struct span){0};
    struct span name = path.at ? span_cut(&path, '/') : span_of("");
    while (span_has(name, '&')) /* as in ?type=player&mines/ */
        span_cut(&name, '&');
    return text_is_among(name, "mines mines_edit mines_play minesweeper") ? path : (struct span){0};
}

static bool recognise(const struct reader *reader, struct span text)
{
    (void)reader;
    return path_of(text).at;
}

static bool fill(const struct reader *reader, struct span cells, const struct grid *grid)
{
    const struct place at = {.field = reader->field};
    size_t next = 0;
    for (size_t i = 0; i < cells.size; i++) {
        const char symbol = cells.at[i];
        if (next >= grid_area(grid))
            return problem_at(
                reader->problem, at,
                "the link declares %zu by %zu cells, but describes more. Copy it anew.", grid->rows,
                grid->cols);
        if (symbol >= 'g' && symbol <= 'z')
            next += (size_t)(symbol - 'g' + 1);
        else if (symbol >= '0' && symbol <= '8')
            grid->cells[next++] = (uint8_t)(symbol - '0');
        else if (symbol == '.')
            grid->cells[next++] = CLUE_MARKED + MINE_SAFE;
        else
            return problem_at(reader->problem, at,
                              "the link breaks at '%s'. Its cells are 0 to 8, g to z and dots.",
                              excerpt_of(span_after(cells, i)).text);
    }
    return true;
}

static bool read_link(struct reader *reader, struct span text)
{
    struct span path = path_of(text);
    size_t rows, cols;
    if (!format_needs_clues(reader, "a Minesweeper link"))
        return false;
    if (!span_to_size(span_cut(&path, '/'), &cols) || !path.at ||
        !span_to_size(span_cut(&path, '/'), &rows))
        return problem_at(reader->problem, (struct place){.field = reader->field},
                          "the link has no size. It should end in ?mines/WIDTH/HEIGHT/CELLS.");
    if (!reader_has_room(reader, rows, cols, (double)rows * (double)cols))
        return false;
    const struct grid grid = grid_new(rows, cols);
    memset(grid.cells, MINE_UNKNOWN, grid_area(&grid));
    reader->input.cells = matrix_of_grid(grid);
    reader->input.rule_source = "the link";
    reader->input.rule = MINE_MINESWEEPER;
    return !path.at || fill(reader, span_trim_end(path, "/"), &grid);
}

const struct format format_puzz_link = {recognise, read_link};

#include "input/spacing.h"

#include "input/misfit.h"
#include "input/unknowns.h"

#define PADDING " \t"

static struct span core_of(const struct sheet_row *row)
{
    return span_trim(row->text, PADDING);
}

static size_t indent_of(const struct sheet_row *row)
{
    return row->text.size - span_trim_start(row->text, PADDING).size;
}

static bool is_packed(const struct sheet_row *row)
{
    return !row->array && !row->separator;
}

static bool is_delimited(const struct sheet_row *row)
{
    return row->separator && row->separator != ' ';
}

/* Whether a tab stands beside no comma. It then separates, and the commas may mark decimals. */
static bool has_tab_between_cells(struct span core)
{
    for (struct span before; before = span_trim_end(span_cut(&core, '\t'), " "), core.at;) {
        core = span_trim_start(core, PADDING);
        if (!span_ends_with(before, ",") && !span_starts_with(core, ","))
            return true;
    }
    return false;
}

static char separator_within(const struct alphabet *alphabet, struct span core)
{
    if (!core.size)
        return '\t';
    const char *separator = span_has(core, ',') && has_tab_between_cells(core) ? ";\t" : ";,\t ";
    for (; *separator; separator++)
        if (span_has(core, *separator) && !alphabet->values[(uint8_t)*separator])
            return *separator;
    /* One quoted or spelled-out cell is a separated row of one. */
    return alphabet_is_word(alphabet, core) || (core.size == 3 && core.at[0] == '"') ? ',' : '\0';
}

/* Tabs around a lone cell mark empty cells, unless another row shows that tabs are padding. */
static void find_separators(struct sheet *sheet)
{
    bool tabs_pad = false;
    for (struct sheet_row *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
        if (row->array)
            continue;
        struct span core = core_of(row);
        row->separator = separator_within(sheet->reader->alphabet, core);
        if (span_has(row->text, '\t') && alphabet_is_word(sheet->reader->alphabet, core))
            row->separator = '\t';
        tabs_pad |= !is_delimited(row) && core.size > 1 && !span_is(core, "-1");
    }
    for (size_t i = 0; i < sheet->count && !tabs_pad; i++)
        if (is_packed(&sheet->rows[i]) && span_has(sheet->rows[i].text, '\t'))
            sheet->rows[i].separator = '\t';
}

/* A delimited row without its padding, which a tab is not where tabs separate. */
static struct span unpadded(const struct sheet_row *row)
{
    return span_trim(row->text, row->separator == '\t' ? " " : PADDING);
}

static bool has_edge_separator(const struct sheet_row *row, bool at_end)
{
    if (!is_delimited(row))
        return false;
    struct span text = unpadded(row);
    return text.size && text.at[at_end ? text.size - 1 : 0] == row->separator;
}

/* A separator at the same edge of every row is stray, or borders a column of unknown cells. */
static bool settle_edge(struct sheet *sheet, bool at_end, struct problem *problem)
{
    for (size_t i = 0; i < sheet->count; i++)
        if (!has_edge_separator(&sheet->rows[i], at_end))
            return true;
    const struct alphabet *alphabet = sheet->reader->alphabet;
    if (alphabet->empty_is_stated || (alphabet->empty && sheet->rows->separator == '\t'))
        return true;
    if (alphabet->empty) {
        problem_at(problem, sheet_place(sheet, 0),
                   "every row %s with a separator ('%c'), which may be stray or stand for a hidden "
                   "column. Remove it, or write ? in that column.",
                   at_end ? "ends" : "starts", sheet->rows->separator);
        return !at_end && unknowns_offer_key(alphabet, "empty", problem);
    }
    for (struct sheet_row *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
        struct span text = unpadded(row);
        row->text = (struct span){text.at + !at_end, text.size - 1};
    }
    sheet->lost_end_marks |= at_end;
    return true;
}

/* Whether each cell starts or ends in the same column as its partner, as in a printed matrix. */
static bool lines_up(struct span a, struct span b)
{
    for (struct span rest_a = a, rest_b = b;;) {
        struct span cell_a = span_word(&rest_a, PADDING), cell_b = span_word(&rest_b, PADDING);
        if (!cell_a.size || !cell_b.size)
            return cell_a.size == cell_b.size;
        if (cell_a.at - a.at != cell_b.at - b.at && rest_a.at - a.at != rest_b.at - b.at)
            return false;
    }
}

/* Three spaces are a separator, a blank cell and a separator. */
static bool has_room_for_a_cell(const struct sheet_row *row)
{
    struct span core = core_of(row);
    return row->separator == ' ' && memmem(core.at, core.size, "   ", 3);
}

/* Whether the rows take two indentations in turn, as in a drawing of hexagons. */
static bool is_staggered(const struct sheet *sheet)
{
    for (size_t i = 0; i < sheet->count; i++) {
        const struct sheet_row *row = &sheet->rows[i], *model = &sheet->rows[i % 2];
        if (row->array || is_delimited(row) || row->separator != sheet->rows->separator ||
            indent_of(row) != indent_of(model) || !lines_up(model->text, row->text))
            return false;
    }
    return sheet->count > 1 && indent_of(&sheet->rows[0]) != indent_of(&sheet->rows[1]);
}

/* Leaves a sheet that holds what is no cell to be refused for that, and lets hexagons pass. */
static bool refuse_spaces(const struct sheet *sheet, const struct sheet_row *row, const char *fault,
                          struct problem *problem)
{
    const struct alphabet *alphabet = sheet->reader->alphabet;
    for (size_t i = 0; i < sheet->count; i++)
        if (!alphabet_spells(alphabet, sheet->rows[i].text))
            return true;
    const bool looks_like_hexagons = alphabet->subject != ALPHABET_BOARD && is_staggered(sheet);
    if (looks_like_hexagons && alphabet->staggered)
        return indent_of(&sheet->rows[0]) < indent_of(&sheet->rows[1]) ||
               problem_at(problem, sheet_place(sheet, 0),
                          "the first row lies to the right of the second, but on hexagons it lies "
                          "to the left. Mirror the board from left to right.");
    problem_at(problem, sheet_place(sheet, (size_t)(row - sheet->rows)),
               "%s, and a space may stand for %s, and space all rows alike.", fault,
               alphabet->kind->gap);
    if (looks_like_hexagons)
        problem_add(problem, "If the cells are hexagons, add " ADD_HEX ".");
    return unknowns_offer_key(alphabet, "space", problem);
}

static bool check_spaces(const struct sheet *sheet, struct problem *problem)
{
    const struct sheet_row *first = NULL, *end = sheet->rows + sheet->count;
    bool ragged = false;
    for (const struct sheet_row *row = sheet->rows; row < end; row++) {
        if (row->array || is_delimited(row))
            continue;
        first = first ? first : row;
        if (row->separator != first->separator)
            return refuse_spaces(sheet, is_packed(row) ? first : row,
                                 "the row has inner spaces while another is packed", problem);
        if (is_packed(row) && indent_of(row) != indent_of(first))
            return refuse_spaces(sheet, row, "the indentation differs from the first row's",
                                 problem);
        ragged |= indent_of(row) != indent_of(first) || has_room_for_a_cell(row);
    }
    for (const struct sheet_row *row = first; ragged && row < end; row++)
        if (row->separator == ' ' && !lines_up(first->text, row->text))
            return refuse_spaces(sheet, row, "the cells do not line up with the first row's",
                                 problem);
    return true;
}

bool spacing_has_margin(const struct sheet *sheet)
{
    bool left = true, right = true;
    for (const struct sheet_row *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
        if (row->array || is_delimited(row))
            return false;
        left &= is_packed(row) && span_starts_with(row->text, " ");
        right &= is_packed(row) && span_ends_with(row->text, " ");
    }
    return sheet->count && (left || right || sheet->lost_rows_of_spaces);
}

bool spacing_settle(struct sheet *sheet)
{
    const struct alphabet *alphabet = sheet->reader->alphabet;
    struct problem *problem = sheet->reader->problem;
    if (!sheet->count || sheet->is_settled || alphabet_has_space(alphabet))
        return true;
    find_separators(sheet);
    /* A board row that fills its declared width has no room for a space to be a cell. */
    bool spaces_are_safe = sheet->width && !alphabet->empty;
    return settle_edge(sheet, false, problem) && settle_edge(sheet, true, problem) &&
           (spaces_are_safe || check_spaces(sheet, problem));
}

/* Matrix Market: a banner, a size, and then the entries, with their places or column by column. */
#include <stdlib.h>

#include "base/utf8.h"
#include "input/entries.h"
#include "input/formats/format.h"
#include "input/misfit.h"
#include "input/number.h"
#include "input/row.h"
#include "input/text.h"

struct market {
    struct reader *reader;
    struct line_cursor lines;
    struct span line;
    bool has_places;
    size_t values; /* in an entry: none in a pattern, two for complex numbers */
    int mirror;    /* the factor between an entry and its mirror image; 0 if there is no symmetry */
    size_t rows, cols, declared;
    struct entries entries;
    bool lost_a_value;
};

static bool recognise(const struct reader *reader, struct span text)
{
    (void)reader;
    return span_starts_with(text, "%") &&
           span_is(span_first(span_trim_start(text, "%"), strlen("MatrixMarket")), "MatrixMarket");
}

static bool refuse(const struct market *market, const char *cause)
{
    return problem_at(market->reader->problem, reader_line(market->reader, market->lines.number),
                      "'%s' %s", excerpt_of(market->line).text, cause);
}

static bool next_line(struct market *market)
{
    while (line_next(&market->lines, &market->line))
        if (!span_starts_with(span_trim_start(market->line, " \t"), "%"))
            return true;
    return false;
}

/* The place of the next word among `choices`, which are separated by spaces; -1 if it has none. */
static int choose(struct span *words, const char *choices)
{
    const struct excerpt word = excerpt_of(span_word(words, " \t"));
    struct span rest = span_of(choices), choice;
    for (int i = 0; (choice = span_word(&rest, " ")).size; i++)
        if (span_is(choice, word.text))
            return i;
    return -1;
}

static bool read_banner(struct market *market)
{
    struct span words = market->line = line_take(&market->lines);
    const bool is_banner = span_is(span_trim_start(span_word(&words, " \t"), "%"), "MatrixMarket");
    const int object = choose(&words, "matrix"), format = choose(&words, "array coordinate");
    const int field = choose(&words, "pattern complex real double integer unsigned-integer");
    const int symmetry = choose(&words, "skew-symmetric general symmetric hermitian");
    if (!is_banner || object < 0 || format < 0 || field < 0 || symmetry < 0 ||
        (!format && !field) || span_word(&words, " \t").size)
        return refuse(market, "is not a Matrix Market banner such as '%%MatrixMarket matrix "
                              "coordinate real general'.");
    market->has_places = format;
    market->values = field == 0 ? 0 : field == 1 ? 2 : 1;
    market->mirror = symmetry == 3 ? 1 : symmetry - 1;
    if (market->reader->alphabet->subject != ALPHABET_BOARD)
        return refuse(market, "starts a Matrix Market file, which is read only as a board.");
    if (market->mirror < 0 && market->reader->alphabet->real)
        return refuse(market, "has negative entries, which real weights cannot be.");
    return market->values < 2 || !market->reader->alphabet->weighted ||
           refuse(market, "has complex numbers, which cannot be weights.");
}

static bool read_size(struct market *market)
{
    size_t numbers[3] = {0};
    if (!next_line(market) || row_numbers(market->line, numbers, 3) != 2U + market->has_places)
        return refuse(market, market->has_places
                                  ? "is not the size: the numbers of rows, columns and entries."
                                  : "is not the size: the numbers of rows and columns.");
    const size_t rows = market->rows = numbers[0], cols = market->cols = numbers[1];
    if (market->mirror && rows != cols)
        return refuse(market, "is not square, as a symmetric matrix must be.");
    /* A symmetric array holds its lower triangle, and a skew one leaves out the diagonal. */
    market->declared = market->has_places   ? numbers[2]
                       : !market->mirror    ? rows * cols
                       : market->mirror > 0 ? rows * (rows + 1) / 2
                                            : rows * (rows - 1) / 2;
    return entries_have_room(market->reader, rows, cols);
}

static bool read_weight(struct market *market, struct span words, int64_t *weight)
{
    const struct alphabet *alphabet = market->reader->alphabet;
    *weight = market->values ? 0 : alphabet->real ? (union real_weight){1}.bits : 1;
    for (size_t i = 0; i < market->values; i++) {
        const struct span word = span_word(&words, " \t");
        int64_t value = 2; /* stands for any that is not whole */
        const enum number_form form = number_read(word, &value);
        if (!form)
            return refuse(market, "lacks a number for its value.");
        if (alphabet->real ? !alphabet_look_up(alphabet, word, &value)
                           : alphabet->weighted && form != NUMBER_WHOLE)
            return refuse(market, "has a bad weight.") ||
                   problem_add(market->reader->problem, "%s", misfit_of_weight(alphabet, word));
        misfit_note_rounding(market->reader, word);
        market->lost_a_value |=
            !alphabet->weighted && value && (value != 1 || i || market->mirror < 0);
        if (value)
            *weight = alphabet->weighted ? value : 1;
    }
    return !span_trim(words, " \t").size || refuse(market, "holds more than one entry.");
}

static bool read_place(const struct market *market, struct span *words, struct cell *at)
{
    if (!span_to_size(span_word(words, " \t"), &at->row) ||
        !span_to_size(span_word(words, " \t"), &at->col))
        return refuse(market, "does not start with a row and a column.");
    return (--at->row < market->rows && --at->col < market->cols) ||
           refuse(market, "lies outside the matrix, whose rows and columns count from 1.");
}

static bool read_entries(struct market *market)
{
    const bool is_skew = market->mirror < 0, weighted = market->reader->alphabet->weighted;
    struct cell at = {is_skew, 0};
    for (size_t count = 0; count < market->declared; count++) {
        if (!next_line(market))
            return problem_at(market->reader->problem,
                              reader_line(market->reader, market->lines.number),
                              "the file ends after %zu of its %zu entries. Send it whole.", count,
                              market->declared);
        struct span words = market->line;
        int64_t weight;
        if ((market->has_places && !read_place(market, &words, &at)) ||
            !read_weight(market, words, &weight))
            return false;
        entries_add(&market->entries, at, weight);
        if (market->mirror && at.row != at.col)
            entries_add(&market->entries, (struct cell){at.col, at.row},
                        is_skew && weighted ? -weight : weight);
        if (++at.row == market->rows)
            at = (struct cell){market->mirror ? at.col + 1 + is_skew : 0, at.col + 1};
    }
    return !next_line(market) || refuse(market, "follows the last entry that the size declares.");
}

static bool read_market(struct reader *reader, struct span text)
{
    struct market market = {reader, .lines = {.rest = text}};
    const bool read = read_banner(&market) && read_size(&market) && read_entries(&market) &&
                      entries_sort(&market.entries, reader);
    if (read)
        reader->input.cells = entries_to_matrix(&market.entries, reader, market.rows, market.cols);
    if (market.lost_a_value)
        reader_note(reader, "Some entries are not 1, and each that is not 0 was read as a usable "
                            "cell. If they are weights, add " ADD_WEIGHTED ".");
    free(market.entries.items);
    return read;
}

const struct format format_matrix_market = {recognise, read_market};

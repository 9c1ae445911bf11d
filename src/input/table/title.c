#include "input/table/title.h"

#include "input/text.h"

enum { LONGEST_TITLE = 1000, SHORTEST_WORD = 3 };

/* "Total mines" and "99x99 mines" state the total, but "remaining mines" does not. */
static bool may_precede_mines(struct span word)
{
    return !text_longest_word(word) || span_is(word, "total") || span_is(word, "of") ||
           span_trim(word, TEXT_DIGITS).size < word.size;
}

#define BETWEEN_WORDS " \t_,;:=\"#([])"

bool title_read_total(struct reader *reader, struct span line)
{
    struct input *input = &reader->input;
    if (reader->alphabet->subject != ALPHABET_CLUES || line.size > LONGEST_TITLE ||
        !text_has_any(line, ":="))
        return false;
    bool has_more = false;
    struct span before = span_of("");
    for (struct span word; (word = span_word(&line, BETWEEN_WORDS)).size; before = word) {
        const bool stands_alone =
            before.size && before.at[before.size] != ' ' && before.at[before.size] != '_';
        struct span rest = span_trim_start(line, " \t");
        size_t total;
        if (span_is(word, "mines") && (stands_alone || may_precede_mines(before)) &&
            text_has_any(span_first(rest, 1), ":=") &&
            span_to_size(span_word(&rest, " \t,;:=\")]"), &total)) {
            if (has_more || span_trim(rest, " \t,;\")]").size ||
                (input->has_total && input->total != total))
                reader_note(
                    reader,
                    "A title gave the total of mines, and the rest of its text was skipped.");
            input->total = total;
            return input->has_total = true;
        }
        has_more |= !text_is_among(word, "total number of");
    }
    return false;
}

/* As numpy writes a header, and as a session of Python, R, MATLAB or Julia shows a matrix. */
static bool is_from_a_program(struct span line)
{
    return (span_starts_with(line, "# ") && !span_has(span_after(line, 1), '#')) ||
           span_starts_with(line, ">>") || span_starts_with(line, "> ") ||
           span_starts_with(line, "In [") || span_starts_with(line, "In[") ||
           span_ends_with(line, " =") || span_ends_with(line, "}:");
}

bool title_is_prose(const struct alphabet *alphabet, struct span line)
{
    return line.size && line.size <= LONGEST_TITLE &&
           text_longest_word(line) >= (is_from_a_program(line) ? 1 : SHORTEST_WORD) &&
           !alphabet_spells(alphabet, line);
}

bool title_is_shaped_as(struct span line, const struct sheet_row *row, size_t cols)
{
    const struct sheet_row title = {span_trim(line, " "), .separator = row_find_separator(line)};
    if (is_from_a_program(line))
        return false;
    if (!row_find_separator(title.text))
        return title.text.size == cols || cols == 1;
    size_t words = 0;
    for (struct token_walk walk = token_walk(&title); token_next(&walk);)
        words += walk.token.size > 0;
    return (row->array || row->separator) && words > 1 && token_count(&title) == cols;
}

#include "input/misfit.h"

#include <math.h>

#include "base/utf8.h"
#include "input/body.h"
#include "input/number.h"
#include "input/text.h"

/* For a token that starts as a number, but is none. */
static const char *fault_of_numeral(struct span token)
{
    if (span_has(token, '/'))
        return "A weight cannot be a fraction. Write a decimal, or scale the board to whole "
               "numbers.";
    if (span_ends_with(token, "j") || span_ends_with(token, "i") || span_ends_with(token, "I"))
        return "A weight cannot be complex.";
    if (text_has_any(token, " \t"))
        return "The row mixes separators. Use one, and if commas mark decimals, let that be ; or a "
               "tab. Write no separator of thousands.";
    if (span_ends_with(token, "%"))
        return "A weight cannot be a percentage. Write a decimal, such as 0.25.";
    return "Write a weight as one plain number, with no unit and no separator of thousands.";
}

const char *misfit_of_weight(const struct alphabet *alphabet, struct span token)
{
    const double real = number_read_real(token);
    const enum number_form form = number_read(token, &(int64_t){0});
    if (isnan(real))
        return fault_of_numeral(token);
    if (isinf(real))
        return "It is out of range: a real weight is 0, or from 1e-307 to 1e308. Scale its row by "
               "a power of ten, or write 0 for what is negligible.";
    if (alphabet->real)
        return "A real weight cannot be negative.";
    if (form == NUMBER_WHOLE)
        return alphabet->weighted ? "Write it with no 0 or + in front, and with no separator of "
                                    "thousands."
                                  : "If cells are weights, add " ADD_WEIGHTED ".";
    if (form == NUMBER_HUGE)
        return "An exact weight must be below 2^53 in size. For a value within one part in 10^9, "
               "add " ADD_REAL ".";
    return form ? "An exact weight is a whole number. For decimals, add " ADD_REAL "."
                : "An exact weight is a whole number, with no separator of thousands. If the comma "
                  "marks decimals, add " ADD_REAL ".";
}

static bool starts_as_a_numeral(struct span token)
{
    return text_has_any(span_first(span_trim_start(token, "+-.($"), 1), TEXT_DIGITS);
}

/* Tokens that have a cause of their own. */
static const char *fault_of_symbol(const struct alphabet *alphabet, struct span token)
{
    if (span_is(token, "."))
        return "a dot is a zero in some tools and a hidden clue in others. Write 0 or ?.";
    if (span_is(token, "...") || span_is(token, ".."))
        return "dots stand for cells that were left out in printing. Save the matrix to a file, or "
               "print it whole.";
    if (span_is(token, TEXT_ELLIPSIS) && alphabet->subject == ALPHABET_BOARD)
        return "an ellipsis (" TEXT_ELLIPSIS ") hides how many dots there were. Write the dots.";
    if (span_ends_with(token, TEXT_KEYCAP))
        return "the digits are keycap emoji. Write plain digits.";
    return NULL;
}

bool misfit_refuse(const struct alphabet *alphabet, struct span token, struct place at,
                   struct problem *problem)
{
    const struct alphabet_kind *kind = alphabet->kind;
    const char *fault = fault_of_symbol(alphabet, token);
    const char *advice =
        alphabet->weighted ? "Write a number, and 0 for an unusable cell." : kind->advice;
    if (fault)
        return problem_at(problem, at, "%s", fault);
    if (!token.size)
        return problem_at(problem, at, "the cell is empty. %s", advice);
    if (!utf8_is_valid(token))
        return problem_at(
            problem, at,
            "'%s' is not a %s, nor is it UTF-8. Name the character set, as in " ADD_ENCODING ".",
            excerpt_of(token).text, kind->noun);
    problem_at(problem, at, "'%s' is not a %s.", excerpt_of(token).text, kind->noun);
    if (alphabet->subject == ALPHABET_BOARD && starts_as_a_numeral(token))
        return problem_add(problem, "%s", misfit_of_weight(alphabet, token));
    if (alphabet->weighted && span_is(span_trim_start(token, "+-"), "inf"))
        return problem_add(problem, "It is out of range: a weight must be finite.");
    problem_add(problem, "%s", advice);
    const bool is_above_cross = token.size == 1 && token.at[0] >= '6' && token.at[0] <= '9';
    return alphabet->subject == ALPHABET_CLUES && is_above_cross && !alphabet->values['6'] &&
           problem_add(problem,
                       "For Mosaic add " ADD_MOSAIC ", and for Minesweeper " ADD_MINESWEEPER ".");
}

bool misfit_check_scale(const struct reader *reader, struct span line, struct place at)
{
    enum { LONGEST = 32 };
    const struct span factor = line.size <= LONGEST ? span_word(&line, " \t") : span_of("");
    return !span_has(factor, 'e') || !number_read(factor, &(int64_t){0}) ||
           !span_is(span_trim(line, " \t"), "*") ||
           problem_at(reader->problem, at,
                      "'%s *' is a scale factor, and the cells under it are rounded. Print the "
                      "matrix in full, as mat2str or writematrix does.",
                      excerpt_of(factor).text);
}

void misfit_note_rounding(const struct reader *reader, struct span token)
{
    if (reader->alphabet->weighted && !reader->alphabet->real && number_may_be_rounded(token))
        reader_note(reader, "A weight has an exponent in place of its last digits, so it may have "
                            "been rounded in printing. If it was, print the weights as integers.");
}

#include "input/misfit.h"

#include <math.h>

#include "base/utf8.h"
#include "input/legend.h"
#include "input/number.h"
#include "input/text.h"

#define ADD_REAL FIX("Read the cells as real weights", SETTING("real", "true"))

/* For a token with a digit in it, which is not a number. */
static const char *fault_of_numeral(struct span token)
{
    if (span_has(token, '/'))
        return "A weight cannot be a fraction. Write a decimal, or scale the board to whole "
               "numbers.";
    if (span_ends_with(token, "j") || span_ends_with(token, "i") || span_ends_with(token, "I"))
        return "A weight cannot be complex.";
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

static bool refuse_symbol(const struct alphabet *alphabet, struct span token,
                          struct problem *problem)
{
    const struct alphabet_kind *kind = alphabet->kind;
    problem_add(problem, "%s", kind->advice);
    if (alphabet->subject == ALPHABET_CLUES && token.size == 1 && token.at[0] >= '6' &&
        token.at[0] <= '9' && !alphabet->values['6'])
        return problem_add(problem,
                           "For Mosaic add " SETTING(
                               "rule", "square") ", and for "
                                                 "Minesweeper " SETTING("rule", "minesweeper") ".");
    static const char *const faint[] = {"-", "_", "o", "n", "no", "f", "null", "nan", "na"};
    const char *meaning = kind->marked;
    for (size_t i = 0; i < COUNT_OF(faint); i++)
        if (span_is(token, faint[i]))
            meaning = kind->blank;
    return legend_suggest(alphabet, token, meaning, problem);
}

static bool refuse_token(const struct alphabet *alphabet, struct span token, struct place at,
                         struct problem *problem)
{
    if (!token.size) {
        problem_at(problem, at, "the cell is empty. %s", alphabet->kind->advice);
        return legend_suggest(alphabet, span_of("empty"), alphabet->kind->blank, problem);
    }
    if (span_is(token, ".")) {
        problem_at(problem, at,
                   "a dot is a zero in some tools and a hidden clue in others. Write 0 or ?.");
        return legend_suggest(alphabet, token, "zero", problem);
    }
    if (span_is(token, "...") || span_is(token, ".."))
        return problem_at(problem, at,
                          "'%s' stands for cells that were left out in printing. Save the matrix "
                          "to a file, or print it whole.",
                          excerpt_of(token).text);
    if (span_is(token, TEXT_ELLIPSIS) && alphabet->subject == ALPHABET_BOARD)
        return problem_at(problem, at,
                          "an ellipsis (" TEXT_ELLIPSIS ") hides how many dots there were. Write "
                          "the dots.");
    problem_at(problem, at, "'%s' is not a %s%s.", excerpt_of(token).text, alphabet->kind->noun,
               utf8_decode(token, &(uint32_t){0}) ? "" : ", nor is it UTF-8");
    const bool has_digit =
        span_word(&(struct span){token.at, token.size}, TEXT_DIGITS).size < token.size;
    return has_digit && alphabet->subject == ALPHABET_BOARD
               ? problem_add(problem, "%s", misfit_of_weight(alphabet, token))
               : refuse_symbol(alphabet, token, problem);
}

bool misfit_refuse(const struct alphabet *alphabet, struct span token, struct place at,
                   struct problem *problem)
{
    token = alphabet_unquote(token);
    refuse_token(alphabet, token, at, problem);
    const size_t letters = text_longest_word(token);
    if (at.row > 1 && at.col == 1 && letters > 2)
        return problem_add(problem, "If the line is a title, move it to the top.");
    return at.row == 1 && letters && alphabet->subject != ALPHABET_MARKS &&
           problem_add(problem,
                       "If the first row is not cells, add " SETTING("header", "true") ".");
}

void misfit_note_rounding(const struct reader *reader, struct span token)
{
    if (reader->alphabet->weighted && !reader->alphabet->real && number_may_be_rounded(token))
        reader_note(reader, "A weight has an exponent in place of its last digits, so it may have "
                            "been rounded in printing. If it was, print the weights as integers.");
}

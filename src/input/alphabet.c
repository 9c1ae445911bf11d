#include "input/alphabet.h"

#include <math.h>
#include <stdio.h>

#include "base/matrix.h"
#include "base/utf8.h"
#include "input/number.h"
#include "input/text.h"

#define IS(value) (ALPHABET_VALID | (value))
#define UNKNOWNS ['?'] = IS(MINE_UNKNOWN), ['-'] = IS(MINE_UNKNOWN), ['_'] = IS(MINE_UNKNOWN)
#define BITS ['#'] = IS(1), ['.'] = IS(0), ['1'] = IS(1), ['0'] = IS(0)
#define CLUES(largest)                                                                \
    {                                                                                 \
        "clue", "Under this rule a clue is 0 to " #largest ", or ? if it is hidden.", \
            "a hidden clue. Write ? for one",                                         \
            {{"zero", 0},                                                             \
             {"hidden", MINE_UNKNOWN},                                                \
             {"mine", CLUE_MARKED + MINE_PRESENT},                                    \
             {"safe", CLUE_MARKED + MINE_SAFE}},                                      \
    }

struct alphabet alphabet_of_clues_up_to(unsigned largest)
{
    static const struct alphabet_kind kinds[] = {CLUES(0), CLUES(1), CLUES(2), CLUES(3), CLUES(4),
                                                 CLUES(5), CLUES(6), CLUES(7), CLUES(8), CLUES(9)};
    struct alphabet alphabet = {
        &kinds[largest],
        ALPHABET_CLUES,
        {UNKNOWNS, ['H'] = IS(MINE_UNKNOWN), ['F'] = IS(CLUE_MARKED + MINE_PRESENT),
         ['*'] = IS(CLUE_MARKED + MINE_PRESENT)},
        IS(MINE_UNKNOWN),
        .digits = largest + 1};
    for (unsigned digit = 0; digit < alphabet.digits; digit++)
        alphabet.values['0' + digit] = (uint8_t)IS(digit);
    return alphabet;
}

struct alphabet alphabet_of_marks(void)
{
    static const struct alphabet_kind kind = {
        "mark", "Write * for a mine, . for a safe cell and ? for an open one.",
        .gap = "an open cell. Write ? for one"};
    return (struct alphabet){&kind,
                             ALPHABET_MARKS,
                             {UNKNOWNS, ['H'] = IS(MINE_UNKNOWN), ['*'] = IS(MINE_PRESENT),
                              ['F'] = IS(MINE_PRESENT), ['.'] = IS(MINE_SAFE)},
                             .empty = IS(MINE_UNKNOWN)};
}

struct alphabet alphabet_of_picture(void)
{
    static const struct alphabet_kind kind = {
        "cell of a picture",
        "Write *, # or 1 for a mine, and . or 0 for any other.",
        "a cell with no mine. Write . for one",
        {{"mine", MINE_PRESENT}, {"safe", MINE_SAFE}}};
    return (struct alphabet){&kind, ALPHABET_PICTURE, {BITS, ['*'] = IS(1)}, .digits = 2};
}

struct alphabet alphabet_of_board(bool weighted)
{
    static const struct alphabet_kind kind = {
        "board cell",
        "Write # or 1 for a usable cell, and . or 0 for any other.",
        "an unusable cell. Write . for one",
        {{"usable", 1}, {"unusable", 0}}};
    struct alphabet alphabet = {&kind, ALPHABET_BOARD, {BITS}, .digits = 2, .weighted = weighted};
    for (; weighted && alphabet.digits <= 9; alphabet.digits++)
        alphabet.values['0' + alphabet.digits] = (uint8_t)IS(alphabet.digits);
    return alphabet;
}

struct alphabet alphabet_of_reals(void)
{
    struct alphabet alphabet = alphabet_of_board(true);
    alphabet.real = true;
    return alphabet;
}

/* As JSON, Python, numpy and R write a missing value. */
static bool is_null(struct span token)
{
    return span_is(token, "null") || span_is(token, "None") || span_is(token, "NaN") ||
           span_is(token, "NA") || span_is(token, "<NA>");
}

static bool is_truth(struct span token)
{
    return span_is(token, "true") || span_is(token, "false");
}

static uint8_t entry_of_key(const struct alphabet *alphabet, struct span token)
{
    for (size_t i = 0; i < alphabet->symbol_count; i++)
        if (span_equals(token, span_of(alphabet->symbols[i].key)))
            return IS(alphabet->symbols[i].meaning->value);
    return 0;
}

bool alphabet_is_word(const struct alphabet *alphabet, struct span token)
{
    enum { LONGEST = 32 };
    if (token.size == utf8_first(token).size)
        return false;
    if (alphabet->real && span_trim(token, TEXT_DIGITS).size && !isnan(number_read_real(token)))
        return true;
    return is_null(token) || is_truth(token) || entry_of_key(alphabet, token) ||
           (token.size <= LONGEST && span_has(token, 'e') && span_past(token, "e+").at &&
            number_read(token, &(int64_t){0}));
}

/* A spreadsheet may put quotes around every cell, and Python puts single ones. */
struct span alphabet_unquote(struct span token)
{
    const bool is_quoted = token.size >= 2 && token.at[0] == token.at[token.size - 1] &&
                           (token.at[0] == '"' || token.at[0] == '\'');
    return is_quoted ? (struct span){token.at + 1, token.size - 2} : token;
}

/* 01, .1 and -0 are more likely two packed cells than a number. */
static bool starts_as_a_number(struct span token)
{
    const struct span digits = span_after(token, token.at[0] == '-');
    return digits.at[0] == '0' ? digits.size > 1 && strchr(".eE", digits.at[1])
                               : digits.at[0] >= '1' && digits.at[0] <= '9';
}

static uint8_t entry_of_number(const struct alphabet *alphabet, int64_t number)
{
    if (number >= 0 && number <= 9)
        return alphabet->values['0' + number];
    char key[24];
    const uint8_t entry = entry_of_key(
        alphabet, (struct span){key, (size_t)snprintf(key, sizeof key, "%lld", (long long)number)});
    return entry || number != -1 || alphabet->subject > ALPHABET_MARKS ? entry : IS(MINE_UNKNOWN);
}

bool alphabet_look_up(const struct alphabet *alphabet, struct span token, int64_t *value)
{
    token = alphabet_unquote(token);
    uint8_t entry = token.size == 1 ? alphabet->values[(uint8_t)token.at[0]]
                    : token.size    ? entry_of_key(alphabet, token)
                                    : alphabet->empty;
    if (!entry && token.size > 1) {
        const double real = alphabet->real ? number_read_real(token) : NAN;
        if (!isnan(real)) {
            *value = (union real_weight){real}.bits;
            return real >= 0 && isfinite(real);
        }
        if (starts_as_a_number(token) && number_read(token, value) == NUMBER_WHOLE) {
            if (alphabet->weighted)
                return !alphabet->real;
            entry = entry_of_number(alphabet, *value);
        } else if (is_null(token)) {
            entry = alphabet->empty;
        } else if (is_truth(token) && alphabet->subject > ALPHABET_MARKS) {
            entry = IS(span_is(token, "true"));
        }
    }
    *value = entry - ALPHABET_VALID;
    if (alphabet->real)
        *value = (union real_weight){(double)*value}.bits;
    return entry;
}

bool alphabet_spells(const struct alphabet *alphabet, struct span line)
{
    for (struct span word; (word = span_word(&line, " \t,;\"")).size;) {
        if (alphabet_holds(alphabet, word))
            continue;
        for (struct span symbol; (symbol = utf8_first(word)).size;
             word = span_after(word, symbol.size))
            if (!alphabet_holds(alphabet, symbol))
                return false;
    }
    return true;
}

#include "api/grid/alphabet.h"

#include "api/text.h"
#include "base/utf8.h"
#include "mine/mine.h"

#define IS(value) (ALPHABET_VALID | (value))
#define UNKNOWNS ['?'] = IS(MINE_UNKNOWN), ['-'] = IS(MINE_UNKNOWN), ['_'] = IS(MINE_UNKNOWN)
#define UP_TO_5 ['0'] = IS(0), IS(1), IS(2), IS(3), IS(4), IS(5)
#define CLUES(largest, ...)                                                       \
    {                                                                             \
        {UNKNOWNS, __VA_ARGS__}, "clue",                                          \
            "Under this rule a clue is 0 to " #largest ", or ? if it is hidden.", \
            "a hidden clue. Write ? for one"                                      \
    }

const struct alphabet *alphabet_of_clues(unsigned largest)
{
    static const struct alphabet five = CLUES(5, UP_TO_5);
    static const struct alphabet eight = CLUES(8, UP_TO_5, IS(6), IS(7), IS(8));
    static const struct alphabet nine = CLUES(9, UP_TO_5, IS(6), IS(7), IS(8), IS(9));
    return largest == 5 ? &five : largest == 8 ? &eight : &nine;
}

const struct alphabet alphabet_of_marks = {
    {UNKNOWNS, ['*'] = IS(MINE_PRESENT), ['.'] = IS(MINE_SAFE)},
    "mark",
    "Write * for a mine, . for a safe cell and ? for an open one.",
    "an open cell. Write ? for one",
};

const struct alphabet alphabet_of_board = {
    {['#'] = IS(1), ['.'] = IS(0), ['1'] = IS(1), ['0'] = IS(0)},
    "board cell",
    "Write # or 1 for a usable cell, and . or 0 for any other.",
    "an unusable cell. Write . for one",
};

bool alphabet_is_word(struct span token)
{
    return span_is(token, "null") || span_is(token, "true") || span_is(token, "false");
}

unsigned char alphabet_look_up(const struct alphabet *alphabet, struct span token)
{
    /* A spreadsheet may put quotes around every cell. */
    if (token.size >= 2 && token.at[0] == '"' && token.at[token.size - 1] == '"')
        token = (struct span){token.at + 1, token.size - 2};
    if (token.size == 1)
        return alphabet->values[(uint8_t)token.at[0]];
    if (!token.size || span_is(token, "-1") || span_is(token, "null"))
        return alphabet->values['?'];
    if (alphabet == &alphabet_of_board && alphabet_is_word(token))
        return IS(span_is(token, "true"));
    return 0;
}

bool alphabet_refuse(const struct alphabet *alphabet, struct span token, struct place at,
                     struct problem *problem)
{
    uint32_t code;
    if (!token.size)
        return problem_at(problem, at, "the cell is empty. %s", alphabet->advice);
    if (span_is(token, "."))
        return problem_at(
            problem, at,
            "a dot is a zero in some tools and a hidden clue in others. Write 0 or ?.");
    if (span_is(token, TEXT_ELLIPSIS) && alphabet == &alphabet_of_board)
        return problem_at(problem, at,
                          "an ellipsis (" TEXT_ELLIPSIS ") hides how many dots there were. Write "
                          "the dots.");
    return problem_at(problem, at, "'%s' is not a %s%s. %s", excerpt_of(token).text, alphabet->noun,
                      utf8_decode(token, &code) ? "" : ", nor is it UTF-8", alphabet->advice);
}

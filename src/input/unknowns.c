#include "input/unknowns.h"

#include "base/utf8.h"
#include "input/legend.h"
#include "input/text.h"

#define YES_WORDS "y yes ja oui si ok wahr vrai \u2713 \u2714 \u2611 \u2705"
#define NO_WORDS "n no nein non falsch faux null none nan na n/a <na>"
#define FAINT_SYMBOLS "empty space - _ o f \u00b7 \u2014 \u25a1 \u25cb"

bool unknowns_add(struct unknowns *unknowns, struct span token)
{
    const bool is_one = token.size == utf8_first(token).size;
    const bool is_symbol =
        text_is_among(token, YES_WORDS " " NO_WORDS " mine flag bomb xx") ||
        (!text_has_any(token, TEXT_DIGITS " \"'`,;:|\\/&[](){}=") &&
         (is_one || (!text_longest_word(token) && !text_has_any(token, "#.?-*"))));
    if (token.size && (!is_symbol || !legend_takes_key(token) ||
                       text_is_among(token, TEXT_ELLIPSIS " " TEXT_KEYCAP)))
        return false;
    const struct span key = token.size ? token : span_of("empty");
    size_t i = 0;
    while (i < unknowns->count && !span_equals(key, span_of(unknowns->keys[i])))
        i++;
    if (i == COUNT_OF(unknowns->keys))
        return false;
    if (i == unknowns->count)
        span_copy(key, unknowns->keys[unknowns->count++], sizeof *unknowns->keys);
    unknowns->uses++;
    return true;
}

/* The meanings that a key may have, the likeliest first, as digits that index the alphabet's. */
static const char *likely_meanings(const struct alphabet *alphabet, const char *key)
{
    const struct span symbol = span_of(key);
    if (alphabet->subject == ALPHABET_CLUES) /* zero, hidden, mine, safe */
        return span_is(symbol, ".") ? "01" : text_is_among(symbol, FAINT_SYMBOLS) ? "10" : "1230";
    /* usable and unusable, or mine and safe */
    return text_is_among(symbol, YES_WORDS)           ? "0"
           : text_is_among(symbol, NO_WORDS " space") ? "1"
           : text_is_among(symbol, FAINT_SYMBOLS)     ? "10"
                                                      : "01";
}

/* Picks the meanings of the reading with this number, in mixed radix. Returns false past the last.
 */
static bool pick_reading(const struct alphabet *alphabet, const struct unknowns *unknowns,
                         size_t number, const struct meaning **meanings)
{
    for (size_t i = unknowns->count; i--;) {
        const char *likely = likely_meanings(alphabet, unknowns->keys[i]);
        meanings[i] = &alphabet->kind->meanings[likely[number % strlen(likely)] - '0'];
        number /= strlen(likely);
    }
    return !number;
}

/* People use symbols to tell cells apart. So two clue symbols hardly mean the same, and a board is
 * hardly all usable or all unusable. */
static bool tells_apart(const struct alphabet *alphabet, const struct unknowns *unknowns,
                        const struct meaning **meanings)
{
    unsigned values = 0, repeats = 0;
    for (size_t i = 0; i < unknowns->count; i++) {
        repeats |= values >> meanings[i]->value & 1;
        values |= 1U << meanings[i]->value;
    }
    return alphabet->subject == ALPHABET_CLUES
               ? !repeats
               : (values & 1 || unknowns->has_value[0]) && (values & 2 || unknowns->has_value[1]);
}

static void offer_reading(const struct alphabet *alphabet, const struct unknowns *unknowns,
                          const struct meaning **meanings, struct problem *problem)
{
    struct buffer legend = {0}, words = {0};
    for (size_t i = 0; i < alphabet->symbol_count; i++)
        buffer_printf(&legend, "%s=%s,", alphabet->symbols[i].key,
                      alphabet->symbols[i].meaning->name);
    for (size_t i = 0; i < unknowns->count; i++) {
        const char *key = unknowns->keys[i], *name = meanings[i]->name;
        buffer_printf(&legend, "%s%s=%s", i ? "," : "", key, name);
        buffer_printf(&words, "%s%s as %s",
                      !i                        ? ""
                      : i + 1 < unknowns->count ? ", "
                                                : " and ",
                      !strcmp(key, "empty")   ? "empty cells"
                      : !strcmp(key, "space") ? "spaces"
                                              : key,
                      name);
    }
    const size_t size = strlen(problem->detail) + legend.size + 2 * words.size;
    if (legend.size < sizeof problem->legend && size < sizeof problem->detail * 3 / 4) {
        problem_add(problem, "To read %s, add " FIX("Read %s", SETTING("legend", "%s")) ".",
                    words.bytes, words.bytes, legend.bytes);
        if (!problem->legend[0])
            span_copy(buffer_span(&legend), problem->legend, sizeof problem->legend);
    }
    buffer_free(&legend);
    buffer_free(&words);
}

bool unknowns_offer(const struct alphabet *alphabet, const struct unknowns *unknowns,
                    struct problem *problem)
{
    const struct meaning *meanings[COUNT_OF(unknowns->keys)];
    if (!unknowns->count || !alphabet->kind->meanings->name)
        return false;
    for (size_t i = 0; pick_reading(alphabet, unknowns, i, meanings); i++)
        if (tells_apart(alphabet, unknowns, meanings) || (!i && unknowns->count == 1))
            offer_reading(alphabet, unknowns, meanings, problem);
    if (!problem->legend[0] && pick_reading(alphabet, unknowns, 0, meanings))
        offer_reading(alphabet, unknowns, meanings, problem);
    return false;
}

bool unknowns_offer_key(const struct alphabet *alphabet, const char *key, struct problem *problem)
{
    struct unknowns unknowns = {.count = 1};
    span_copy(span_of(key), unknowns.keys[0], sizeof *unknowns.keys);
    return unknowns_offer(alphabet, &unknowns, problem);
}

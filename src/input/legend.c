#include "input/legend.h"

#include "base/utf8.h"

static const struct place at = {.field = "legend"};

bool legend_takes_key(struct span key)
{
    return key.size && key.size < sizeof((struct symbol *)0)->key &&
           span_equals(key, span_of(excerpt_of(key).text));
}

static bool refuse_meaning(const struct alphabet *alphabet, struct span name,
                           struct problem *problem)
{
    problem_at(problem, at, "'%s' is not a meaning here. Write", excerpt_of(name).text);
    for (const struct meaning *meaning = alphabet->kind->meanings; meaning->name; meaning++)
        problem_add(problem,
                    !meaning[1].name  ? "or %s."
                    : meaning[2].name ? "%s,"
                                      : "%s",
                    meaning->name);
    return false;
}

static void apply(struct alphabet *alphabet, struct span key, uint8_t entry)
{
    const uint8_t byte = (uint8_t)key.at[0];
    if (span_is(key, "empty")) {
        alphabet->empty = entry;
        alphabet->empty_is_stated = true;
    } else if (span_is(key, "space")) {
        alphabet->values[' '] = entry;
    } else if (key.size == 1) {
        alphabet->values[byte] = entry;
        if (byte >= '0' && byte < '0' + alphabet->digits)
            alphabet->digits = byte - '0';
    }
}

static bool add(struct alphabet *alphabet, struct span key, struct span name,
                struct problem *problem)
{
    key = !key.size ? span_of("empty") : span_is(key, " ") ? span_of("space") : key;
    if (!legend_takes_key(key))
        return problem_at(problem, at,
                          "'%s' cannot be a key. Give a character, a short cell such as 10, space "
                          "or empty.",
                          excerpt_of(key).text);
    const struct meaning *meaning = alphabet->kind->meanings;
    while (meaning->name && !span_is(span_trim(name, " "), meaning->name))
        meaning++;
    if (!meaning->name)
        return refuse_meaning(alphabet, name, problem);
    for (size_t i = 0; i < alphabet->symbol_count; i++)
        if (span_equals(key, span_of(alphabet->symbols[i].key)))
            return alphabet->symbols[i].meaning == meaning ||
                   problem_at(problem, at, "'%s' has two meanings. Give it one.",
                              alphabet->symbols[i].key);
    if (alphabet->symbol_count == COUNT_OF(alphabet->symbols))
        return problem_at(problem, at, "has more than %zu keys. Give fewer.",
                          COUNT_OF(alphabet->symbols));
    struct symbol *symbol = &alphabet->symbols[alphabet->symbol_count++];
    *symbol = (struct symbol){.meaning = meaning};
    memcpy(symbol->key, key.at, key.size);
    apply(alphabet, key, ALPHABET_VALID | meaning->value);
    return true;
}

bool legend_read_text(struct span text, struct alphabet *alphabet, struct problem *problem)
{
    while (text.at && span_trim(text, " ").size) {
        const struct span item = span_starts_with(text, " =") ? text : span_trim_start(text, " ");
        /* A key's first character is its own, even if it is = or a comma. */
        text = span_after(item, 1);
        const struct span key = span_first(item, 1 + span_trim_end(span_cut(&text, '='), " ").size);
        if (!text.at)
            return problem_at(problem, at,
                              "'%s' has no meaning after it. Write a list such as .=zero,x=hidden.",
                              excerpt_of(item).text);
        if (!add(alphabet, key, span_cut(&text, ','), problem))
            return false;
    }
    return true;
}

bool legend_read_object(const cJSON *object, struct alphabet *alphabet, struct problem *problem)
{
    bool is_legend = cJSON_IsObject(object);
    for (const cJSON *member = object->child; is_legend && member; member = member->next) {
        is_legend = cJSON_IsString(member);
        if (is_legend && !add(alphabet, json_fold(member->string), json_text(member), problem))
            return false;
    }
    return is_legend || problem_at(problem, at,
                                   "must be an object such as {\".\": \"zero\"}, or a string such "
                                   "as \".=zero,x=hidden\".");
}

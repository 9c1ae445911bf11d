#include "input/names.h"

#include "base/alloc.h"
#include "input/text.h"

void names_add(struct names *names, struct span name)
{
    names->items =
        alloc_grow(names->items, &names->capacity, names->count + 1, sizeof *names->items);
    names->items[names->count++] = (struct name){.start = names->text.size};
    buffer_printf(&names->text, "%.*s%c", (int)name.size, name.at, '\0');
}

/* The slot that holds the name, or the empty one where it belongs: FNV-1a with linear probing. */
static uint32_t *slot_of(const struct names *names, const char *name)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (const char *at = name; *at; at++)
        hash = (hash ^ (uint8_t)*at) * 0x100000001b3;
    for (;; hash++) {
        uint32_t *slot = &names->slots[hash % (2 * names->count + 1)];
        if (!*slot || !strcmp(names_at(names, *slot - 1), name))
            return slot;
    }
}

const char *names_index(struct names *names)
{
    const char *repeated = NULL;
    names->slots = alloc_zeroed(2 * names->count + 1, sizeof *names->slots);
    for (size_t line = 0; line < names->count; line++) {
        uint32_t *slot = slot_of(names, names_at(names, line));
        if (*slot && !repeated)
            repeated = names_at(names, line);
        names->items[line].is_repeated = *slot;
        *slot = (uint32_t)line + 1;
    }
    return repeated;
}

size_t names_find(const struct names *names, const char *name)
{
    if (!names->count)
        return NAME_UNKNOWN;
    size_t found = *slot_of(names, name);
    if (!found) {
        struct buffer folded = {0};
        buffer_printf(&folded, "%s", name);
        folded.bytes[text_fold(folded.bytes, folded.size)] = '\0';
        found = *slot_of(names, folded.bytes);
        buffer_free(&folded);
    }
    return !found ? NAME_UNKNOWN : names->items[found - 1].is_repeated ? NAME_REPEATED : found - 1;
}

void names_free(struct names *names)
{
    buffer_free(&names->text);
    free(names->items);
    free(names->slots);
    *names = (struct names){0};
}

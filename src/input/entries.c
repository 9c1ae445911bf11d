#include "input/entries.h"

#include <math.h>

#include "base/alloc.h"
#include "input/number.h"

/* The least that the solver and the answer keep for each row and column, however empty. */
enum { BYTES_PER_LINE = 8 };

bool entries_have_room(const struct reader *reader, size_t rows, size_t cols)
{
    return reader_has_room(reader, rows, cols, BYTES_PER_LINE * ((double)rows + (double)cols));
}

void entries_add(struct entries *entries, struct cell at, int64_t weight)
{
    if (!weight)
        return;
    entries->items =
        alloc_grow(entries->items, &entries->capacity, entries->count + 1, sizeof *entries->items);
    entries->items[entries->count++] = (struct entry){(uint32_t)at.row, (uint32_t)at.col, weight};
}

static uint64_t key_of(const struct entry *entry)
{
    return (uint64_t)entry->row << 32 | entry->col;
}

/* A byte at a time, least first, passing over those in which all keys agree. */
static void radix_sort(struct entries *entries)
{
    uint64_t varying = 0;
    for (size_t i = 0; i < entries->count; i++)
        varying |= key_of(&entries->items[i]) ^ key_of(entries->items);
    struct entry *spare = alloc_array(entries->count, sizeof *spare);
    for (unsigned shift = 0; shift < 64; shift += 8) {
        if (!(varying >> shift & 0xff))
            continue;
        struct entry *from = entries->items;
        size_t starts[256 + 1] = {0};
        for (size_t i = 0; i < entries->count; i++)
            starts[(key_of(&from[i]) >> shift & 0xff) + 1]++;
        for (size_t byte = 1; byte < 256; byte++)
            starts[byte] += starts[byte - 1];
        for (size_t i = 0; i < entries->count; i++)
            spare[starts[key_of(&from[i]) >> shift & 0xff]++] = from[i];
        *entries = (struct entries){spare, entries->count, entries->count};
        spare = from;
    }
    free(spare);
}

bool entries_sort(struct entries *entries, const struct reader *reader)
{
    if (!entries->count)
        return true;
    radix_sort(entries);
    size_t kept = 0;
    for (const struct entry *entry = entries->items; entry < entries->items + entries->count;
         entry++) {
        if (!kept || key_of(entry) != key_of(&entries->items[kept - 1]))
            entries->items[kept++] = *entry;
        else if (reader->alphabet->weighted)
            return problem_at(reader->problem,
                              (struct place){reader->field, 0, entry->row + 1, entry->col + 1},
                              "the cell is listed twice, so its weight is unclear. List it once.");
    }
    entries->count = kept;
    return true;
}

/* Makes real weights integers if all are small whole numbers, since every method takes those. */
static bool make_whole(struct entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const double number = (union real_weight){.bits = entries[i].weight}.number;
        if (number >= 0x1p53 || number != floor(number))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        entries[i].weight = (int64_t)(union real_weight){.bits = entries[i].weight}.number;
    return true;
}

struct matrix entries_to_matrix(struct entries *entries, const struct reader *reader, size_t rows,
                                size_t cols)
{
    struct matrix matrix = {rows, cols, .entries = entries->items, .count = entries->count};
    matrix.is_real = reader->alphabet->real && !make_whole(matrix.entries, matrix.count);
    matrix_compact(&matrix);
    *entries = (struct entries){0};
    return matrix;
}

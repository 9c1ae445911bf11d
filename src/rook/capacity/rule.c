/* What a decision diagram must remember of capacities: the room left in each column that has cells
 * both before and after. Room for more pieces than a line has cells left is of no use, and
 * forgetting it makes many states alike. */
#include <string.h>

#include "base/alloc.h"
#include "rook/capacity/capacity.h"

/* The words of a state. From SLOTS on, each holds the capacity less the room of one open column. */
enum { LENGTH, PLACED, ROW_ROOM, COL_SEATS, SLOTS };

struct seating_rule {
    const struct seating *seating;
    uint32_t *slot,
        *later; /* of each option: its column's word, and the column's options after it */
    uint32_t *later_seats; /* of each step: the capacities of the rows after it */
    uint32_t words[];
};

static bool move(const void *context, struct layer layer, size_t choice, const uint32_t *from,
                 uint32_t *to)
{
    const struct seating_rule *rule = context;
    const struct seating *seating = rule->seating;
    const struct sequence *sequence = &seating->sequence;
    const size_t taken = choice < layer.end;
    const size_t row_room = layer.first == sequence->first[layer.step]
                                ? seating->capacity[sequence->row[layer.step]]
                                : from[ROW_ROOM];
    const size_t placed = from[PLACED] + taken;
    if (taken > row_room || placed > seating->hi)
        return false;
    memcpy(to, from, (1 + from[LENGTH]) * sizeof *to);
    to[PLACED] = seating->lo == seating->hi ? (uint32_t)placed : 0;
    to[ROW_ROOM] =
        (uint32_t)min_size(row_room - taken, sequence->first[layer.step + 1] - layer.end);
    for (size_t j = layer.first; j < layer.end; j++) {
        const uint32_t capacity = seating->capacity[sequence->steps + sequence->col[j]];
        const uint32_t room = capacity - to[rule->slot[j]];
        if (j == choice && !room)
            return false;
        const uint32_t left = (uint32_t)min_size(room - (j == choice), rule->later[j]);
        to[COL_SEATS] -= room - left;
        to[rule->slot[j]] = rule->later[j] ? capacity - left : 0;
    }
    return placed + min_size(to[COL_SEATS], to[ROW_ROOM] + rule->later_seats[layer.step]) >=
           seating->lo;
}

/* A column has a slot from its first option to its last. Returns the length of a state. */
static uint32_t assign_slots(struct seating_rule *rule)
{
    const struct board *board = &rule->seating->board;
    uint32_t *seen = alloc_zeroed(3 * board->cols, sizeof *seen);
    uint32_t *slot_of = seen + board->cols, *vacant = slot_of + board->cols;
    uint32_t words = SLOTS;
    for (size_t j = 0, vacancies = 0; j < board->cells; j++) {
        const size_t col = rule->seating->sequence.col[j];
        if (!seen[col]++)
            slot_of[col] = vacancies ? vacant[--vacancies] : words++;
        rule->slot[j] = slot_of[col];
        rule->later[j] = board->col_cells[col] - seen[col];
        if (!rule->later[j])
            vacant[vacancies++] = slot_of[col];
    }
    free(seen);
    return words - 1;
}

struct diagram_rule seating_rule(const struct seating *seating)
{
    const struct board *board = &seating->board;
    const size_t words = 2 * board->cells + board->rows + SLOTS + board->cols;
    struct seating_rule *rule = alloc_zeroed(1, sizeof *rule + words * sizeof *rule->words);
    rule->seating = seating;
    rule->slot = rule->words;
    rule->later = rule->slot + board->cells;
    rule->later_seats = rule->later + board->cells;
    for (size_t step = board->rows; step-- > 1;)
        rule->later_seats[step - 1] =
            rule->later_seats[step] + seating->capacity[seating->sequence.row[step]];
    uint32_t *start = rule->later_seats + board->rows;
    start[LENGTH] = assign_slots(rule);
    start[COL_SEATS] = (uint32_t)seating->col_seats;
    return (struct diagram_rule){
        board, &seating->sequence, seating->capacity, NULL, start, 1 + start[LENGTH], move, rule};
}

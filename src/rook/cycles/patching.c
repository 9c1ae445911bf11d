/* A move takes one person's column away. They take another, whose holder does the same, and so on
 * until someone takes the vacant one. That splits or joins cycles, as in Karp's patching, and the
 * move is mostly undone if it leaves more short ones. */
#include <string.h>

#include "base/alloc.h"
#include "base/random.h"
#include "rook/cycles/cycles.h"
#include "rook/list.h"

#define LINK_SECONDS 60e-9  /* one person takes another column */
#define PERSON_SECONDS 4e-9 /* checking and copying one person after a move */

/* One in so many worse moves is kept. A chain is given up at so many links for each person. */
enum { WORSE_KEPT = 16, MOST_LINKS = 20 };

struct short_cycles group_short_cycles(const struct group *group, const uint32_t *col_of)
{
    struct short_cycles found = {0};
    bool *is_seen = alloc_zeroed(group->board.rows, sizeof *is_seen);
    for (size_t first = 0; first < group->board.rows; first++) {
        size_t length = 0;
        for (size_t at = first; !is_seen[at]; at = group->person[col_of[at]], length++)
            is_seen[at] = true;
        if (length && length < group->shortest)
            found = (struct short_cycles){found.count + 1, first};
    }
    free(is_seen);
    return found;
}

/* Returns whether the chain came to an end. */
static bool displace(struct patching *patching, uint32_t row)
{
    const struct board *board = &patching->group->board;
    const uint32_t vacant = patching->col_of[row];
    for (size_t links = 0; links < MOST_LINKS * board->rows; links++) {
        const size_t cell = board->stretches[board->begin[row]].cell +
                            random_below(&patching->random, board->row_cells[row]);
        const bool ends = links && random_below(&patching->random, 2) &&
                          board_find(board, row, vacant) != NO_CELL;
        const uint32_t col = ends ? vacant : (uint32_t)board_cell(board, cell).col;
        const uint32_t holder = patching->row_of[col];
        patching->col_of[row] = col;
        patching->row_of[col] = row;
        patching->seconds += LINK_SECONDS;
        if (col == vacant)
            return true;
        row = holder;
    }
    return false;
}

static void move(struct patching *patching)
{
    const size_t people = patching->group->board.rows, bytes = 2 * people * sizeof(uint32_t);
    const bool is_aimed = patching->faults.count && random_below(&patching->random, 2);
    memcpy(patching->before, patching->col_of, bytes);
    patching->seconds += PERSON_SECONDS * (double)people;
    if (displace(patching, (uint32_t)(is_aimed ? patching->faults.member
                                               : random_below(&patching->random, people)))) {
        const struct short_cycles faults = group_short_cycles(patching->group, patching->col_of);
        if (faults.count <= patching->faults.count ||
            !random_below(&patching->random, WORSE_KEPT)) {
            patching->faults = faults;
            return;
        }
    }
    memcpy(patching->col_of, patching->before, bytes);
}

/* Of two placements with one hash, the second is only passed over. */
static void keep_if_new(struct patching *patching)
{
    const size_t people = patching->group->board.rows;
    uint64_t hash = 0;
    for (size_t row = 0; row < people; row++)
        hash += random_next(&(uint64_t){row * people + patching->col_of[row]});
    const uint32_t state[] = {2, (uint32_t)hash, (uint32_t)(hash >> 32)};
    if (states_add(&patching->hashes, state) < patching->found.count)
        return;
    struct cell *cells = placements_add(&patching->found, &patching->room, people);
    for (size_t row = 0; row < people; row++)
        cells[row] = (struct cell){row, patching->col_of[row]};
}

struct patching patching_new(const struct group *group, const uint32_t *col_of)
{
    const size_t people = group->board.rows;
    uint32_t *own = alloc_array(4 * people, sizeof *own);
    for (uint32_t row = 0; row < people; row++) {
        own[row] = col_of[row];
        own[people + col_of[row]] = row;
    }
    return (struct patching){group, own, own + people, own + 2 * people,
                             .faults = group_short_cycles(group, own)};
}

void patching_free(struct patching *patching)
{
    free(patching->hashes.words);
    free(patching->hashes.slots);
    free(patching->col_of);
    free(patching->found.cells);
}

size_t patching_run(struct patching *patching, size_t most, double seconds)
{
    for (; patching->found.count < most && patching->seconds < seconds; move(patching))
        if (!patching->faults.count)
            keep_if_new(patching);
    return patching->found.count;
}

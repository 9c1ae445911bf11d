#include "api/mine/board.h"

#include <strings.h>

#include "base/utf8.h"

static const struct place GROUPS = {.field = "groups"};

#define EXAMPLE "{\"cells\": [[0, 0], [0, 1]], \"mines\": 1}"

enum member { CELLS, MINES, MIN, MAX, MEMBERS };
static const char *const MEMBER_NAMES[MEMBERS] = {"cells", "mines", "min", "max"};

struct group_reader {
    struct problem *problem;
    const struct grid *board;
    size_t index; /* of the group in hand */
    struct ids cells;
    bool *is_listed; /* by cell: in the group in hand */
};

/* A member that is null is left out. */
static bool find_members(const struct group_reader *reader, const cJSON *group,
                         const cJSON *members[MEMBERS])
{
    if (!cJSON_IsObject(group))
        return problem_at(reader->problem, GROUPS,
                          "the item at index %zu is not a group, such as " EXAMPLE ".",
                          reader->index);
    for (const cJSON *member = group->child; member; member = member->next) {
        enum member which = CELLS;
        while (which < MEMBERS && strcasecmp(member->string, MEMBER_NAMES[which]) != 0)
            which++;
        if (which == MEMBERS || members[which])
            return problem_at(reader->problem, GROUPS,
                              "the group at index %zu has %s%s. A group has cells, and either "
                              "mines, or min and max.",
                              reader->index, excerpt_of(span_of(member->string)).text,
                              which == MEMBERS ? ", which means nothing here" : " twice");
        members[which] = cJSON_IsNull(member) ? NULL : member;
    }
    return true;
}

static bool read_bounds(const struct group_reader *reader, const cJSON *members[MEMBERS],
                        struct mine_group *group)
{
    size_t bounds[MEMBERS] = {[MAX] = SIZE_MAX};
    for (enum member which = MINES; which < MEMBERS; which++)
        if (members[which] && !json_to_size(members[which], &bounds[which]))
            return problem_at(reader->problem, GROUPS,
                              "%s of the group at index %zu must be a whole number, 0 or more.",
                              MEMBER_NAMES[which], reader->index);
    if (!members[MINES] == (!members[MIN] && !members[MAX]))
        return problem_at(
            reader->problem, GROUPS,
            "the group at index %zu %s. Give mines for an exact number, or else min, max or both.",
            reader->index,
            members[MINES] ? "has both mines and a bound" : "does not say how many mines it holds");
    group->least = bounds[members[MINES] ? MINES : MIN];
    group->most = bounds[members[MINES] ? MINES : MAX];
    return group->least <= group->most ||
           problem_at(reader->problem, GROUPS,
                      "the group at index %zu has a min of %zu, which is above its max of %zu.",
                      reader->index, group->least, group->most);
}

static bool add_cell(struct group_reader *reader, const cJSON *item, size_t place)
{
    const struct grid *board = reader->board;
    struct cell at;
    if (!json_to_cell(item, &at) || (cJSON_IsArray(item) && cJSON_GetArraySize(item) != 2))
        return problem_at(reader->problem, GROUPS,
                          "in the group at index %zu, the item at index %zu is not a cell. Write "
                          "[row, col], counting from 0.",
                          reader->index, place);
    if (at.row >= board->rows || at.col >= board->cols)
        return problem_at(reader->problem, GROUPS,
                          "the group at index %zu has [%zu, %zu], which is off the board. A row "
                          "may be 0 to %zu, and a col 0 to %zu.",
                          reader->index, at.row, at.col, board->rows - 1, board->cols - 1);
    const size_t cell = at.row * board->cols + at.col;
    if (reader->is_listed[cell])
        return problem_at(
            reader->problem, GROUPS,
            "the group at index %zu has [%zu, %zu] twice. A cell counts once, so leave one out.",
            reader->index, at.row, at.col);
    reader->is_listed[cell] = true;
    ids_add(&reader->cells, (uint32_t)cell);
    return true;
}

static bool read_group(struct group_reader *reader, const cJSON *json, struct mine_group *group)
{
    const cJSON *members[MEMBERS] = {0};
    *group = (struct mine_group){.first = reader->cells.count};
    if (!find_members(reader, json, members))
        return false;
    if (!members[CELLS] || !cJSON_IsArray(members[CELLS]))
        return problem_at(reader->problem, GROUPS,
                          "the group at index %zu needs a list of cells, as in " EXAMPLE ".",
                          reader->index);
    for (const cJSON *item = members[CELLS]->child; item; item = item->next)
        if (!add_cell(reader, item, group->count++))
            return false;
    for (size_t i = group->first; i < reader->cells.count; i++)
        reader->is_listed[reader->cells.items[i]] = false;
    return read_bounds(reader, members, group);
}

bool board_read_groups(struct call *call, struct mine_puzzle *puzzle)
{
    const cJSON *list = call->fields.groups.json;
    if (!call->fields.groups.given)
        return true;
    if (!cJSON_IsArray(list))
        return problem_at(&call->problem, GROUPS, "must be a list, such as [" EXAMPLE "].");
    puzzle->group_count = (size_t)cJSON_GetArraySize(list);
    puzzle->groups = alloc_array(puzzle->group_count, sizeof *puzzle->groups);
    struct group_reader reader = {&call->problem, &puzzle->clues,
                                  .is_listed =
                                      alloc_zeroed(grid_area(&puzzle->clues), sizeof(bool))};
    ids_reserve(&reader.cells, 1);
    const cJSON *json = list->child;
    for (; json && read_group(&reader, json, &puzzle->groups[reader.index]); json = json->next)
        reader.index++;
    puzzle->group_cells = reader.cells.items;
    free(reader.is_listed);
    return !json;
}

static void put_group(struct buffer *out, const struct mine_puzzle *puzzle, struct mine_group group)
{
    json_open_object(out, NULL);
    json_open_array(out, "cells");
    for (size_t i = group.first; i < group.first + group.count; i++) {
        json_open_array(out, NULL);
        json_put_size(out, NULL, puzzle->group_cells[i] / puzzle->clues.cols);
        json_put_size(out, NULL, puzzle->group_cells[i] % puzzle->clues.cols);
        json_close_array(out);
    }
    json_close_array(out);
    const bool is_exact = group.least == group.most, has_max = group.most != SIZE_MAX;
    if (is_exact || group.least || !has_max)
        json_put_size(out, is_exact ? "mines" : "min", group.least);
    if (!is_exact && has_max)
        json_put_size(out, "max", group.most);
    json_close_object(out);
}

void board_put_groups(struct buffer *out, const struct mine_puzzle *puzzle)
{
    if (!puzzle->group_count)
        return;
    json_open_array(out, "groups");
    for (size_t i = 0; i < puzzle->group_count; i++)
        put_group(out, puzzle, puzzle->groups[i]);
    json_close_array(out);
}

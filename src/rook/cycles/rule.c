/* What a decision diagram must remember of cycles: the ends of the paths that the choices so far
 * have made, as in Knuth's Simpath. A path's first person has chosen and is not yet taken, and its
 * last is taken and has not yet chosen. */
#include <string.h>

#include "base/alloc.h"
#include "rook/cycles/cycles.h"

/* A state lists the paths in order of their last persons. */
struct open_path {
    uint32_t first, last;
    uint32_t people; /* counted up to the shortest cycle; or 1, where there must be one loop */
};
enum { PATH_WORDS = sizeof(struct open_path) / sizeof(uint32_t) };

struct paths {
    struct open_path *list;
    size_t count;
};

struct group_rule {
    const struct group *group;
    const struct sequence *sequence;
    uint32_t start;
    uint32_t step_of[]; /* each person */
};

/* Whether someone has taken the person, when `steps` people have chosen. */
static bool is_taken(const struct group_rule *rule, struct paths paths, size_t person, size_t steps)
{
    const bool has_chosen = rule->step_of[person] < steps;
    for (size_t i = 0; i < paths.count; i++)
        if (paths.list[i].first == person || paths.list[i].last == person)
            return !has_chosen;
    return has_chosen;
}

/* Removes the path that has the person at an end. Anyone else is a path of their own. */
static struct open_path remove_path(struct paths *paths, uint32_t person)
{
    for (size_t i = 0; i < paths->count; i++) {
        const struct open_path path = paths->list[i];
        if (path.first == person || path.last == person) {
            memmove(paths->list + i, paths->list + i + 1, (--paths->count - i) * sizeof path);
            return path;
        }
    }
    return (struct open_path){person, person, 1};
}

/* Among paths that are long enough, it does not matter which first person goes with which last. So
 * theirs are sorted too, which makes many states alike. */
static void insert_path(struct paths *paths, struct open_path path, size_t shortest)
{
    struct open_path *at = paths->list + paths->count++, *end = at + 1;
    for (; at > paths->list && at[-1].last > path.last; at--)
        *at = at[-1];
    *at = path;
    for (at = paths->list; at < end; at++) {
        for (struct open_path *other = at + 1; at->people == shortest && other < end; other++) {
            if (other->people == shortest && other->first < at->first) {
                const uint32_t first = other->first;
                other->first = at->first;
                at->first = first;
            }
        }
    }
}

static bool move(const void *context, struct layer layer, size_t choice, const uint32_t *from,
                 uint32_t *to)
{
    const struct group_rule *rule = context;
    const struct sequence *sequence = rule->sequence;
    const size_t shortest = rule->group->shortest;
    const bool is_one_loop = shortest == sequence->steps;
    if (choice == layer.end)
        return false;
    struct paths paths = {memcpy(to + 1, from + 1, from[0] * sizeof *to), from[0] / PATH_WORDS};
    const uint32_t taken = rule->group->person[sequence->col[choice]];
    if (is_taken(rule, paths, taken, layer.step))
        return false;
    const struct open_path head = remove_path(&paths, sequence->row[layer.step]);
    if (head.first != taken) {
        const struct open_path tail = remove_path(&paths, taken);
        const size_t people = is_one_loop ? 1 : min_size(head.people + tail.people, shortest);
        insert_path(&paths, (struct open_path){head.first, tail.last, (uint32_t)people}, shortest);
    } else if (is_one_loop ? layer.step + 1 < shortest : head.people < shortest) {
        return false;
    }
    to[0] = (uint32_t)(paths.count * PATH_WORDS);
    for (size_t j = layer.first; j < layer.end; j++)
        if (sequence->closes[sequence->col[j]] == layer.step &&
            !is_taken(rule, paths, rule->group->person[sequence->col[j]], layer.step + 1))
            return false;
    return true;
}

struct diagram_rule group_rule(const struct group *group, const struct sequence *sequence)
{
    const size_t people = sequence->steps;
    struct group_rule *rule = alloc_array(1, sizeof *rule + people * sizeof *rule->step_of);
    *rule = (struct group_rule){group, sequence, 0};
    for (uint32_t step = 0; step < people; step++)
        rule->step_of[sequence->row[step]] = step;
    return (struct diagram_rule){&group->board,           sequence, .start = &rule->start,
                                 1 + PATH_WORDS * people, move,     rule};
}

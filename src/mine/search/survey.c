#include "mine/search/findings.h"

#include "base/alloc.h"
#include "base/random.h"
#include "mine/diagram/counts.h"
#include "mine/diagram/diagram.h"

/* Regions keep their size while each survey does more than 1 / SLOW of the work that is left. */
enum { FIRST_LIMIT = 16, NEARBY_LIMIT = 32, SLOW = 16 };

/* Nodes in a layer. At 4096, extreme totals on 30x30 boards took about three times as long. */
enum { NARROW = 16384 };

/* Cells in a region, and nodes in a layer, up to which one survey is quicker than the linear
 * relaxation. */
enum { SLIM = 512 };

struct survey {
    struct findings *findings;
    uint64_t seed;
    struct diagram diagram;
    bool *taken; /* by spot: in a region, or on its rim */
    bool *whole; /* by spot: in a region that is a whole component */
    bool all_whole;
    struct run_pool pool;
    struct count_set *ahead; /* by node: the mines on the paths from it */
    struct run wanted;       /* the mines on a path that gives a solution */
};

/* Keeps later regions away from the facts of this one. Returns whether it is a whole component. */
static bool take_region(struct survey *survey)
{
    const struct region *region = &survey->findings->region;
    bool whole = true;
    for (size_t i = 0; i < region->facts.count; i++)
        for (struct walk cell = minefield_cells(region->field, region->facts.items[i]);
             walk_on(&cell);) {
            survey->taken[cell.at] = true;
            whole &= region_is_inner(region, cell.at);
        }
    for (size_t i = 0; i < region->inner; i++) {
        survey->taken[region->cells.items[i]] = true;
        survey->whole[region->cells.items[i]] = whole;
    }
    return whole;
}

/* Adds regions around the cells of one standing, from a random place on. */
static void add_regions(struct survey *survey, enum standing standing, size_t limit)
{
    struct findings *findings = survey->findings;
    struct region *region = &findings->region;
    const spot size = findings->field->size;
    spot at = (spot)random_below(&survey->seed, size);
    for (spot step = 0; step < size && !survey->diagram.too_wide;
         step++, at = at + 1 < size ? at + 1 : 0) {
        if (!findings_is(findings, at, standing) || survey->taken[at])
            continue;
        region_move(region, at, limit, survey->taken);
        const bool whole = take_region(survey);
        survey->all_whole &= whole;
        /* Among clues alone, a greedy order is good enough for regions that are soon given up. */
        diagram_append(&survey->diagram, whole && minefield_has_groups(findings->field)
                                             ? schedule_with_care(region)
                                             : schedule_greedily(region, findings->layout));
    }
}

static void count_ahead(struct survey *survey)
{
    const struct diagram *diagram = &survey->diagram;
    struct count_set *ahead = survey->ahead = alloc_zeroed(diagram->nodes, sizeof *ahead);
    size_t node = diagram->nodes - 1;
    ahead[node] = counts_range(&survey->pool, (struct run){0, 0});
    while (--node != DEAD_END)
        ahead[node] = counts_union(&survey->pool, ahead[diagram->next[node][0]],
                                   counts_plus(ahead[diagram->next[node][1]], 1));
}

/* Sets the layout to a path with as near to `target` mines as can be, and offers it. At a fork it
 * takes the value `leaning`, or either if that is MINE_UNKNOWN. */
static void follow_path(struct survey *survey, int32_t target, uint8_t leaning)
{
    const struct diagram *diagram = &survey->diagram;
    int32_t mines = counts_nearest(&survey->pool, survey->ahead[ROOT], target, survey->wanted);
    uint32_t node = ROOT;
    for (size_t layer = 0; layer < diagram->cells.count; layer++) {
        uint8_t value = leaning == MINE_UNKNOWN ? random_next(&survey->seed) & 1 : leaning;
        if (!counts_has(&survey->pool, survey->ahead[diagram->next[node][value]], mines - value))
            value = !value;
        survey->findings->layout[diagram->cells.items[layer]] = value;
        mines -= value;
        node = diagram->next[node][value];
    }
    findings_offer(survey->findings, survey->findings->layout);
}

/* Raises the standing of each cell that has both values on paths, and proves those that cannot. */
static void judge_cells(struct survey *survey)
{
    const struct diagram *diagram = &survey->diagram;
    struct findings *findings = survey->findings;
    /* By node: the mines that the rest of a path may have, to end in a solution. */
    struct count_set *wanted = alloc_zeroed(diagram->nodes, sizeof *wanted);
    wanted[ROOT] = counts_range(&survey->pool, survey->wanted);
    for (size_t layer = 0, node = ROOT; layer < diagram->cells.count; layer++) {
        bool on_path[2] = {false}, in_solution[2] = {false};
        for (; node < diagram->ends.items[layer]; node++)
            for (int value = 0; value <= 1; value++) {
                const uint32_t next = diagram->next[node][value];
                const struct count_set rest = counts_plus(wanted[node], -value);
                on_path[value] |= survey->ahead[next].size > 0;
                if (counts_meet(&survey->pool, rest, survey->ahead[next])) {
                    in_solution[value] = true;
                    wanted[next] = counts_union(&survey->pool, wanted[next], rest);
                }
            }
        const spot cell = diagram->cells.items[layer];
        if (in_solution[0] && in_solution[1])
            findings_raise(findings, cell, VARIES);
        else if (on_path[0] && on_path[1])
            findings_raise(findings, cell, LOOSE);
        else if (on_path[0] != on_path[1] && survey->whole[cell])
            findings_prove(findings, cell);
    }
    free(wanted);
}

static void read_diagram(struct survey *survey)
{
    count_ahead(survey);
    const struct run wanted = findings_wanted(survey->findings, &survey->diagram.cells);
    survey->wanted = wanted;
    /* The first two paths differ if any two do. The last leaves the isolated cells most slack. */
    follow_path(survey, wanted.low, MINE_SAFE);
    follow_path(survey, wanted.high, MINE_PRESENT);
    follow_path(survey, wanted.low + (wanted.high - wanted.low) / 2, MINE_UNKNOWN);
    judge_cells(survey);
    free(survey->ahead);
    free(survey->pool.runs);
}

enum survey_result { GO_ON, SEARCH_OVER, TOO_WIDE };

static enum survey_result survey_once(struct findings *findings, size_t limit, size_t widest,
                                      uint64_t seed)
{
    struct survey survey = {
        .findings = findings,
        .seed = seed,
        .diagram = diagram_new(widest, SIZE_MAX),
        .taken = alloc_zeroed(findings->field->size, sizeof(bool)),
        .whole = alloc_zeroed(findings->field->size, sizeof(bool)),
        .all_whole = true,
    };
    add_regions(&survey, UNDECIDED, limit);
    if (findings->field->has_total) {
        add_regions(&survey, LOOSE, limit);
        add_regions(&survey, VARIES, limit);
    }
    enum survey_result outcome = TOO_WIDE;
    if (!survey.diagram.too_wide) {
        read_diagram(&survey);
        outcome = survey.all_whole || findings_suffice(findings) ? SEARCH_OVER : GO_ON;
    }
    free(survey.whole);
    free(survey.taken);
    diagram_free(&survey.diagram);
    return outcome;
}

/* Until the total is met, the mines to add or remove. From then on, the cells in doubt. */
static size_t work_left(const struct findings *findings)
{
    if (findings->solutions.verdict != MINE_NONE)
        return findings_in_doubt(findings);
    const int64_t shortfall = findings_shortfall(findings, findings->layout);
    return (size_t)(shortfall < 0 ? -shortfall : shortfall - findings->isolated);
}

static bool survey_up_to(struct findings *findings, size_t last_limit, size_t widest)
{
    uint64_t seed = last_limit + widest;
    for (size_t limit = FIRST_LIMIT; limit <= last_limit;) {
        const enum mine_verdict verdict = findings->solutions.verdict;
        const size_t before = work_left(findings);
        const enum survey_result outcome = survey_once(findings, limit, widest, random_next(&seed));
        if (outcome != GO_ON)
            return outcome == SEARCH_OVER;
        if (findings->solutions.verdict == verdict && work_left(findings) + before / SLOW >= before)
            limit *= 2;
    }
    return false;
}

bool survey_nearby(struct findings *findings)
{
    /* A second layout alone is found sooner by probing one cell. */
    return (findings->field->has_total || findings->goal >= GOAL_MOVE) &&
           survey_up_to(findings, NEARBY_LIMIT, SIZE_MAX);
}

bool survey_slim(struct findings *findings)
{
    return findings->field->has_total && survey_once(findings, SLIM, SLIM, 0) == SEARCH_OVER;
}

bool survey_narrow(struct findings *findings)
{
    return survey_up_to(findings, SIZE_MAX, NARROW);
}

bool survey_fully(struct findings *findings)
{
    return survey_up_to(findings, SIZE_MAX, SIZE_MAX);
}

#include "rook/sweep/sweep.h"

#include "base/alloc.h"

/* Describes the closing of `line`. `open` lists the open lines, oldest first. */
static struct stage next_stage(const struct graph *graph, const struct stage *before,
                               uint32_t *open, uint64_t *reached, uint32_t line)
{
    struct stage stage = {.is_row = line < graph->rows};
    stage.closed_rows = before->closed_rows + stage.is_row;
    stage.closed_cols = before->closed_cols + !stage.is_row;
    for (unsigned at = 0; at < before->open; at++) {
        for (size_t i = graph->first[line]; i < graph->first[line + 1]; i++)
            stage.meets |= (uint32_t)(graph->met[i] == open[at]) << at;
        if (open[at] == line)
            stage.was_open = 1U << at;
        else
            open[stage.open++] = open[at];
    }
    bits_set(reached, line);
    for (size_t i = graph->first[line]; i < graph->first[line + 1]; i++) {
        if (!bits_has(reached, graph->met[i])) {
            bits_set(reached, graph->met[i]);
            open[stage.open++] = graph->met[i];
            stage.opened++;
        }
    }
    for (unsigned at = 0; at < stage.open; at++)
        stage.open_rows |= (uint32_t)(open[at] < graph->rows) << at;
    return stage;
}

struct sweep *sweep_new(const struct graph *graph, const uint32_t *order)
{
    struct sweep *sweep =
        alloc_zeroed(1, sizeof *sweep + (graph->lines + 1) * sizeof *sweep->stages);
    uint64_t *reached = alloc_zeroed(bits_words(graph->lines), sizeof *reached);
    uint32_t open[SWEEP_MAX_OPEN] = {0};
    sweep->lines = graph->lines;
    for (size_t i = 0; i < graph->lines; i++)
        sweep->stages[i + 1] = next_stage(graph, &sweep->stages[i], open, reached, order[i]);
    free(reached);
    return sweep;
}

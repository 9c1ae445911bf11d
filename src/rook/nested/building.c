#include "rook/nested/building.h"

#include <string.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/pick.h"
#include "base/poly.h"
#include "rook/run.h"

/* A probability that is found as 1 less the others has 12 digits only down to this. */
#define LEAST_DIFFERENCE 1e-3

/* Gives its cell to each rook from `placed` on, which so far has the place of its line as its row.
 */
static void place_rooks(const struct peeling *peeling, struct draw *draw, size_t placed,
                        uint32_t *scratch)
{
    const size_t rows = peeling->board->rows, lines = rows + peeling->board->cols;
    uint32_t *is_taken = memset(scratch, 0, lines * sizeof *scratch);
    struct {
        uint32_t *first, *end;
    } spare[] = {{scratch + lines + rows, scratch + lines + rows},
                 {scratch + lines, scratch + lines}};
    for (size_t i = 0; i < placed; i++)
        is_taken[draw->cells[i].row] = is_taken[rows + draw->cells[i].col] = true;
    for (size_t place = 0; placed < draw->rooks; place++) {
        const uint32_t line = peeling->order[place];
        const bool is_row = line < rows;
        if (draw->cells[placed].row == place) {
            uint32_t *first = spare[!is_row].first++;
            const uint32_t other =
                pick_to_front(&draw->random, first, (size_t)(spare[!is_row].end - first));
            draw->cells[placed++] = peeling_cell(peeling, line, other);
        } else if (!is_taken[line]) {
            *spare[is_row].end++ = line;
        }
    }
}

void building_draw(const struct peeling *peeling, const struct plan *plan, mpz_t *counts,
                   const struct plan *core, struct draw *draws, size_t count)
{
    const struct question *question = &plan->question;
    const size_t lines = question->board.rows + question->board.cols;
    struct draw *rest = alloc_array(count, sizeof *rest);
    for (size_t i = 0; i < count; i++)
        rest[i] = (struct draw){draws[i].rooks, random_next(&draws[i].random), draws[i].cells};
    for (size_t place = lines, later = 0; place-- > peeling->core;) {
        if (!peeling->is_full[place])
            continue;
        const size_t length = peeling->lines->lengths[later];
        lines_remove(peeling->lines, later++, plan, counts);
        for (size_t i = 0; i < count; i++) {
            const size_t k = rest[i].rooks;
            if (k && !pick_first(&draws[i].random, counts[k], counts[k - 1], excess(length, k - 1)))
                rest[i].cells[--rest[i].rooks].row = place;
        }
    }
    run_draws(core, rest, count);
    uint32_t *scratch = alloc_array(2 * lines, sizeof *scratch);
    for (size_t i = 0; i < count; i++)
        place_rooks(peeling, &draws[i], rest[i].rooks, scratch);
    free(scratch);
    free(rest);
}

/* The probabilities for a full line, if there are k rooks with it. */
struct line_probabilities {
    double without, with; /* that it has no rook, or has one */
    double elsewhere;     /* that it has one, but not on a given free line */
    double there;         /* that there are k rooks, and it has one on that line */
};

/* Those for the k that pass the cutoff. */
struct line_table {
    size_t least, most;
    struct line_probabilities *of_rooks; /* from `least` */
};

/* Turns the probabilities of each k with a line into those without it, as `counts` already are. */
static struct line_table tabulate_line(size_t length, mpz_t *counts, double *mix, size_t hi,
                                       double cutoff)
{
    struct line_table line_table = {0, hi, NULL};
    while (mix[line_table.least] < cutoff)
        mix[line_table.least++] = 0;
    while (mix[line_table.most] < cutoff)
        mix[line_table.most--] = 0;
    line_table.of_rooks =
        alloc_array(line_table.most - line_table.least + 1, sizeof *line_table.of_rooks);
    for (size_t k = line_table.least; k <= line_table.most; k++) {
        struct line_probabilities *given = &line_table.of_rooks[k - line_table.least];
        *given = (struct line_probabilities){.without = 1};
        if (!k || k > length || !mpz_sgn(counts[k - 1]))
            continue;
        const double room = (double)(length - (k - 1)), ratio = ratio_of(counts[k], counts[k - 1]);
        const double each = 1 / (ratio + room);
        *given = (struct line_probabilities){ratio * each, room * each, (room - 1) * each,
                                             mix[k] * each};
        mix[k - 1] += mix[k] * given->with;
        mix[k] *= given->without;
    }
    return line_table;
}

/* Follows how likely the line at `place` is to be free, for each k, and so gives its cells on the
 * later lines their marginals. `is_free` starts out right for the core, and has room for k = -1. */
static void follow_line(const struct peeling *peeling, const struct line_table *line_tables,
                        size_t place, double *is_free, double *marginals)
{
    const struct board *board = peeling->board;
    for (size_t later = max_size(place, peeling->core); later < board->rows + board->cols;
         later++) {
        if (!peeling->is_full[later])
            continue;
        const struct line_table *line_table = &line_tables[later];
        const bool crosses = peeling_is_row(peeling, later) != peeling_is_row(peeling, place);
        double marginal = 0, *at = is_free + line_table->least, fewer = at[-1];
        for (size_t i = 0; i <= line_table->most - line_table->least; i++) {
            const struct line_probabilities *given = &line_table->of_rooks[i];
            const double spared = crosses ? given->elsewhere : later == place ? 0 : given->with;
            const double next = given->without * at[i] + spared * fewer;
            marginal += given->there * fewer;
            fewer = at[i];
            at[i] = next;
        }
        if (crosses) {
            const struct cell cell =
                peeling_cell(peeling, peeling->order[place], peeling->order[later]);
            marginals[board_find(board, cell.row, cell.col)] = marginal;
        }
    }
}

/* Adds the core's marginals, and sets is_free[line * stride + k] for its lines. */
static void core_marginals(const struct board *board, const struct plan *core, const double *mix,
                           double *is_free, size_t stride, double *marginals)
{
    const struct board *inner = &core->question.board;
    double *only = alloc_zeroed(core->question.hi + 1, sizeof *only);
    for (size_t k = max_size(core->question.lo, 1); k <= core->question.hi; k++) {
        if (mix[k] == 0)
            continue;
        double *own = alloc_zeroed(board->cells, sizeof *own);
        only[k] = 1;
        run_marginals(core, only, board, own);
        only[k] = 0;
        for (size_t row = 0; row < inner->rows; row++) {
            for (struct row_walk at = board_walk(inner, row); board_next(&at);) {
                const struct cell cell = board_origin(inner, row, at.col);
                const size_t index = board_find(board, cell.row, cell.col);
                marginals[index] += mix[k] * own[index];
                is_free[cell.row * stride + k] -= own[index];
                is_free[(board->rows + cell.col) * stride + k] -= own[index];
            }
        }
        free(own);
    }
    free(only);
}

/* If the core's line at `place` is seldom free, finds how seldom by counting the core without it.
 */
static void recount_line(const struct peeling *peeling, const struct plan *plan, size_t place,
                         mpz_t *counts, const double *mix, double *is_free)
{
    const struct board *board = peeling->board;
    const struct plan *core = plan->steps;
    const size_t lo = core->question.lo, hi = core->question.hi, lines = board->rows + board->cols;
    double mean = 0;
    for (size_t k = lo; k <= hi; k++)
        mean += mix[k] * is_free[k];
    bool is_crossed = false;
    for (size_t later = peeling->core; later < lines && mean < LEAST_DIFFERENCE; later++)
        is_crossed |= peeling->is_full[later] &&
                      peeling_is_row(peeling, later) != peeling_is_row(peeling, place);
    if (!is_crossed)
        return;
    bool *stays = alloc_zeroed(lines, sizeof *stays);
    for (size_t other = 0; other < peeling->core; other++)
        stays[peeling->order[other]] = other != place;
    struct plan quiet = *plan;
    quiet.effort.progress = NULL;
    mpz_t *without = poly_new(hi + 1);
    run_late_count(&quiet, board_within(board, stays), lo, hi, core->seconds, without);
    for (size_t k = lo; k <= hi; k++)
        is_free[k] = ratio_of(without[k], counts[k]);
    poly_free(without, hi + 1);
    free(stays);
}

void building_marginals(const struct peeling *peeling, const struct plan *plan, mpz_t *counts,
                        const struct plan *core, const double *mix, double cutoff,
                        double *marginals)
{
    const struct question *question = &plan->question;
    const struct board *board = &question->board;
    const size_t lines = board->rows + board->cols, stride = question->hi + 2;
    struct line_table *line_tables = alloc_zeroed(lines, sizeof *line_tables);
    double *before = alloc_zeroed(question->hi + 1, sizeof *before);
    for (size_t k = question->lo; k <= question->hi; k++)
        before[k] = mix[k];
    for (size_t place = lines, later = 0; place-- > peeling->core;) {
        if (!peeling->is_full[place])
            continue;
        lines_remove(peeling->lines, later, plan, counts);
        line_tables[place] =
            tabulate_line(peeling->lines->lengths[later++], counts, before, question->hi, cutoff);
    }
    double *is_free = alloc_array(lines * stride, sizeof *is_free);
    for (size_t i = 0; i < lines * stride; i++)
        is_free[i] = 1;
    core_marginals(board, core, before, is_free + 1, stride, marginals);
    for (size_t place = 0; place < lines; place++) {
        double *of_line = is_free + peeling->order[place] * stride + 1;
        if (place < peeling->core)
            recount_line(peeling, plan, place, counts, before, of_line);
        follow_line(peeling, line_tables, place, of_line, marginals);
    }
    for (size_t place = 0; place < lines; place++)
        free(line_tables[place].of_rooks);
    free(line_tables);
    free(before);
    free(is_free);
}

/* A draw goes down the tree of fronts, and hands each line of a front to one of its terms: a child,
 * or a cell of its own. The front is the sum of the terms, on the lines that were handed to it, and
 * its determinant weighs the placements below. That is linear in each line, so with the inverse,
 * one product gives the weight of those in which a term gets the line. The other terms are then
 * struck from the line, which changes the inverse by rank one.
 *
 * Every weight is recovered as a whole number, so the primes have no say in the outcome. If too
 * many of them fail, the draw starts again from the same random state, with more. */
#include "rook/planar/planar.h"

#include <assert.h>
#include <string.h>

#include "base/alloc.h"
#include "base/parallel.h"
#include "base/pick.h"
#include "rook/modular/lu.h"
#include "rook/planar/complements.h"

enum { ROW, COL };

/* A child's complement, or one cell. */
struct summand {
    uint32_t front; /* the child, or NO_FRONT */
    const struct entry *cell;
    const uint32_t *lines[2];
    size_t counts[2];
    uint32_t ends[2]; /* the lines of the cell */
};

struct drawer {
    const struct complements *complements;
    const struct fronts *fronts;
    uint32_t *owner; /* of each line: the front that it was last handed to, or NO_FRONT if taken */
    uint64_t random;
    struct cell *next_cell;

    /* The front at hand, cut down to its own lines. */
    uint32_t front;
    size_t size, batches;
    uint32_t *lines[2], *place;
    struct summand *terms;
    size_t term_count;
    rns *dets, *weights; /* for each batch */
    rns *gradients, *vectors, *scratch;
    mpz_t rank;   /* of the placement that is drawn, among those that are still possible */
    mpz_t weight; /* as last recovered */

    uint32_t *names; /* for lu_invert() */
    rns *room;       /* behind the five arrays above */
    size_t term_room, room_size;
};

/* Whether a line of the front at hand is used below it. */
static bool is_own(const struct drawer *drawer, uint32_t line)
{
    return drawer->place[line] != NO_FRONT;
}

static void list_lines(struct drawer *drawer)
{
    const struct pivot_schedule *schedule = drawer->complements->schedule;
    const struct front_lines *all = &schedule->at[drawer->front];
    const uint32_t *names = pivot_schedule_rows(schedule, drawer->front);
    size_t counts[2] = {0};
    for (size_t i = 0; i < all->rows + all->cols; i++) {
        const uint32_t line = names[i];
        const int axis = i < all->rows ? ROW : COL;
        drawer->place[line] = NO_FRONT;
        if (drawer->fronts->complete_at[line] <= drawer->front ||
            drawer->owner[line] == drawer->front) {
            drawer->owner[line] = drawer->front;
            drawer->place[line] = (uint32_t)counts[axis];
            drawer->lines[axis][counts[axis]++] = line;
        }
    }
    assert(counts[ROW] == counts[COL]);
    drawer->size = counts[ROW];
}

static void list_terms(struct drawer *drawer)
{
    const struct pivot_schedule *schedule = drawer->complements->schedule;
    const struct fronts *fronts = drawer->fronts;
    const struct front *front = &fronts->at[drawer->front];
    size_t count = front->end_cell - front->first_cell;
    for (uint32_t i = front->child; i != NO_FRONT; i = fronts->at[i].sibling)
        count++;
    struct summand *term = drawer->terms =
        alloc_grow(drawer->terms, &drawer->term_room, count, sizeof *term);
    for (uint32_t i = front->child; i != NO_FRONT; i = fronts->at[i].sibling) {
        const struct front_lines *all = &schedule->at[i];
        *term++ = (struct summand){i,
                                   .lines = {pivot_schedule_rows(schedule, i) + all->pivots,
                                             pivot_schedule_cols(schedule, i) + all->pivots},
                                   .counts = {all->rows - all->pivots, all->cols - all->pivots}};
    }
    for (size_t i = front->first_cell; i < front->end_cell; i++) {
        const struct entry *cell = &fronts->cells[i];
        *term = (struct summand){NO_FRONT, cell, .lines = {&term->ends[ROW], &term->ends[COL]},
                                 .counts = {1, 1},
                                 .ends = {cell->row, (uint32_t)fronts->n + cell->col}};
        term += is_own(drawer, term->ends[ROW]) && is_own(drawer, term->ends[COL]);
    }
    drawer->term_count = (size_t)(term - drawer->terms);
}

static void make_room(struct drawer *drawer)
{
    const size_t size = drawer->size, batches = drawer->batches;
    const size_t needed = batches * (2 + size + size * size) + 2 * size * size;
    if (needed > drawer->room_size) {
        free(drawer->room);
        drawer->room = alloc_aligned(drawer->room_size = needed, sizeof(rns));
    }
    drawer->dets = drawer->room;
    drawer->weights = drawer->dets + batches;
    drawer->vectors = drawer->weights + batches;
    drawer->gradients = drawer->vectors + batches * size;
    drawer->scratch = drawer->gradients + batches * size * size;
}

/* With the lines of this axis as its rows. */
static struct view gradient_of(const struct drawer *drawer, size_t batch, int axis)
{
    const size_t size = drawer->size;
    const struct view view = view_over(drawer->gradients + batch * size * size, size, size);
    return axis == ROW ? view : view_transposed(&view);
}

/* Adds a term's `index`-th line to `sum`, but for the lines across that went to other terms. */
static void add_line(const struct drawer *drawer, const struct summand *term, int axis,
                     size_t index, size_t batch, rns *sum)
{
    if (term->cell) {
        rns weight;
        rns_set(&weight, term->cell->weight, &drawer->complements->primes.batch[batch]);
        rns_add(&sum[drawer->place[term->ends[COL]]], &weight);
        return;
    }
    const struct view view = complements_matrix(drawer->complements, term->front, batch);
    for (size_t i = 0; i < term->counts[!axis]; i++) {
        const uint32_t across = term->lines[!axis][i];
        if (is_own(drawer, across) && (axis == ROW || drawer->owner[across] == term->front))
            rns_add(&sum[drawer->place[across]],
                    axis == ROW ? view_at(&view, index, i) : view_at(&view, i, index));
    }
}

/* Sets the determinant and the gradient of the front at hand. */
static void invert(struct drawer *drawer, size_t batch)
{
    const struct prime_batch *mod = &drawer->complements->primes.batch[batch];
    const size_t size = drawer->size;
    const struct view sum = view_over(drawer->scratch, size, size);
    memset(drawer->scratch, 0, size * size * sizeof(rns));
    rns *det = &drawer->dets[batch];
    rns_set(det, 1, mod);
    for (const struct summand *term = drawer->terms; term < drawer->terms + drawer->term_count;
         term++) {
        if (!term->cell)
            rns_multiply(det, complements_product(drawer->complements, term->front, batch), mod);
        for (size_t i = 0; i < term->counts[ROW]; i++)
            if (is_own(drawer, term->lines[ROW][i]))
                add_line(drawer, term, ROW, i, batch,
                         view_at(&sum, drawer->place[term->lines[ROW][i]], 0));
    }
    const struct view gradient = gradient_of(drawer, batch, ROW);
    lu_invert(&gradient, &sum, det, drawer->scratch + size * size, drawer->names, mod);
}

/* Sets the drawer's weight from its residues. Returns false if too many lanes have failed. */
static bool recover(struct drawer *drawer, const rns *remainders)
{
    const double missing =
        primes_recover(drawer->weight, drawer->complements->at[drawer->front].bits,
                       &drawer->complements->primes, drawer->batches, remainders, drawer->dets);
    mpz_abs(drawer->weight, drawer->weight);
    return missing == 0;
}

/* Sets `vectors` to the term's entries in a line, and `weights` to minus the determinant of the
 * front with those in the line's place: -det * (the gradient's line . vectors). */
static void weigh(struct drawer *drawer, const struct summand *term, int axis, size_t index)
{
    const size_t size = drawer->size, at = drawer->place[term->lines[axis][index]];
    memset(drawer->weights, 0, drawer->batches * (1 + size) * sizeof(rns));
    for (size_t batch = 0; batch < drawer->batches; batch++) {
        const struct prime_batch *mod = &drawer->complements->primes.batch[batch];
        const struct view gradient = gradient_of(drawer, batch, axis);
        const struct view row = view_part(&gradient, at, at + 1, 0, size);
        const struct view vector = view_over(drawer->vectors + batch * size, size, 1);
        const struct view weight = view_over(&drawer->weights[batch], 1, 1);
        add_line(drawer, term, axis, index, batch, vector.at);
        view_subtract_product(&weight, &row, &vector, mod);
        rns_multiply(weight.at, &drawer->dets[batch], mod);
    }
}

/* Puts the vectors from weigh() in the place of a line. That negates the determinant in all
 * batches alike, which recover() ignores. Columns come last, so the earlier ones need no update. */
static void replace_line(struct drawer *drawer, int axis, size_t at)
{
    const size_t size = drawer->size, first = axis == ROW ? 0 : at;
    for (size_t batch = 0; batch < drawer->batches; batch++) {
        const struct view whole = gradient_of(drawer, batch, axis);
        const struct view gradient = view_part(&whole, first, size, 0, size);
        lu_replace_row(&gradient, at - first, drawer->vectors + batch * size, drawer->scratch,
                       &drawer->complements->primes.batch[batch]);
        drawer->dets[batch] = drawer->weights[batch];
    }
}

/* The index of the line among the term's, or their count. A column cannot go to a cell, since that
 * has been offered its row. */
static size_t find_line(const struct summand *term, int axis, uint32_t line)
{
    size_t index = axis == COL && term->cell;
    while (index < term->counts[axis] && term->lines[axis][index] != line)
        index++;
    return index;
}

static void give(struct drawer *drawer, const struct summand *term, uint32_t line)
{
    drawer->owner[line] = term->front;
    if (term->cell) {
        drawer->owner[term->ends[COL]] = NO_FRONT;
        *drawer->next_cell++ = (struct cell){term->cell->row, term->cell->col};
    }
}

/* Finds the term that the rank falls to, and weighs it. NULL if too many lanes have failed. */
static const struct summand *choose(struct drawer *drawer, const struct summand *term,
                                    const struct summand *last, int axis, uint32_t line)
{
    for (;; term++) {
        const size_t index = find_line(term, axis, line);
        if (index == term->counts[axis])
            continue;
        weigh(drawer, term, axis, index);
        if (term == last)
            return term;
        if (!recover(drawer, drawer->weights))
            return NULL;
        if (mpz_cmp(drawer->rank, drawer->weight) < 0)
            return term;
        mpz_sub(drawer->rank, drawer->rank, drawer->weight);
    }
}

/* Hands out the line at this place. Returns false if too many lanes have failed. */
static bool hand_out(struct drawer *drawer, int axis, size_t at)
{
    const uint32_t line = drawer->lines[axis][at];
    const struct summand *term = drawer->terms, *last = term + drawer->term_count - 1;
    if (drawer->owner[line] == NO_FRONT)
        return true;
    while (find_line(term, axis, line) == term->counts[axis])
        term++;
    while (find_line(last, axis, line) == last->counts[axis])
        last--;
    if (term < last) {
        term = choose(drawer, term, last, axis, line);
        if (!term)
            return false;
        replace_line(drawer, axis, at);
    }
    give(drawer, term, line);
    return true;
}

static bool draw_front(struct drawer *drawer)
{
    list_lines(drawer);
    if (!drawer->size)
        return true;
    list_terms(drawer);
    drawer->batches = drawer->complements->at[drawer->front].batches;
    make_room(drawer);
    for (size_t batch = 0; batch < drawer->batches; batch++)
        invert(drawer, batch);
    if (!recover(drawer, drawer->dets))
        return false;
    pick_big(drawer->rank, &drawer->random, drawer->weight);
    for (int axis = ROW; axis <= COL; axis++)
        for (size_t at = 0; at < drawer->size; at++)
            if (!hand_out(drawer, axis, at))
                return false;
    return true;
}

struct drawing {
    struct complements complements;
    struct draw *draws;
    bool *done;
    struct effort effort; /* of each */
};

static void draw_one(void *context, size_t task, unsigned thread)
{
    (void)thread;
    const struct drawing *drawing = context;
    if (drawing->done[task])
        return;
    const struct fronts *fronts = drawing->complements.schedule->fronts;
    const size_t n = fronts->n;
    uint32_t *numbers = alloc_array(8 * n, sizeof *numbers);
    struct drawer drawer = {&drawing->complements,
                            fronts,
                            .owner = memset(numbers, 0xff, 2 * n * sizeof *numbers),
                            .random = drawing->draws[task].random,
                            .next_cell = drawing->draws[task].cells,
                            .lines = {numbers + 2 * n, numbers + 3 * n},
                            .place = numbers + 4 * n,
                            .names = numbers + 6 * n};
    mpz_inits(drawer.rank, drawer.weight, NULL);
    bool done = true;
    for (drawer.front = (uint32_t)fronts->count; done && drawer.front-- > 0;)
        done = draw_front(&drawer);
    drawing->done[task] = done;
    progress_add(drawing->effort.progress, done * drawing->effort.portion);
    mpz_clears(drawer.rank, drawer.weight, NULL);
    free(drawer.room);
    free(drawer.terms);
    free(numbers);
}

void planar_draw(const struct determinant *det, struct draw *draws, size_t count,
                 struct effort keeping, struct effort drawing)
{
    struct drawing all = {.draws = draws, .done = alloc_zeroed(count, sizeof(bool)), drawing};
    all.effort.portion /= (double)count;
    for (size_t spare = DRAW_SPARE_BITS; memchr(all.done, false, count); spare *= 2) {
        all.complements = complements_new(det, (double)spare, keeping);
        parallel_for(drawing.threads, count, draw_one, &all);
        complements_free(&all.complements);
        keeping.portion = 0;
    }
    free(all.done);
}

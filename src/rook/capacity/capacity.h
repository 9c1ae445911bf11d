/* Placements in which a line may hold several pieces, and a cell at most one. */
#pragma once

#include "rook/diagram.h"

/* As rook_solve(), for a request with capacities and one k, on a board without weights. It has no
 * estimate and no cover. */
struct rook_answer capacity_solve(const struct matrix *matrix, const struct rook_request *request,
                                  const struct context *context);

/* What follows is for the folder itself. */

/* A board with its rows in order. Placements have from lo to hi pieces: one k, or every k. */
struct seating {
    struct board board; /* no line is empty */
    uint32_t *capacity; /* of each line: from 1 to its cells */
    struct sequence sequence;
    size_t lo, hi;
    size_t row_seats, col_seats; /* the sums of the capacities */
};

/* Takes over the board. `given` is as for capacities_of(). The caller sets the range of k. */
struct seating seating_new(struct board board, const uint32_t *given, size_t source_rows);
void seating_free(struct seating *seating);

/* The rule for a decision diagram. Release its `context` with free(). */
struct diagram_rule seating_rule(const struct seating *seating);

/* Draws by rejection. */
struct seating_sampler {
    const struct seating *seating; /* borrowed */
    size_t *first_factor;          /* of each option */
    struct odds *factors;          /* by option, and by the room in its column */
    size_t *first_size;            /* of each step */
    double *size_weights;          /* by step, and by the cells that it takes */
    size_t scratch;                /* the numbers that a trial needs */
    double seconds;                /* the estimated time of one draw; may be INFINITY */
};

double seating_sampler_bytes(const struct seating *seating);

/* Tunes it and measures it, for about `seconds` at most. Some placement must exist. */
struct seating_sampler seating_sampler_new(const struct seating *seating, uint64_t seed,
                                           double seconds);
void seating_sampler_free(struct seating_sampler *sampler);

/* Each placement has room for `hi` cells. They do not depend on the threads. */
struct placements seating_draw(const struct seating_sampler *sampler, size_t count,
                               const struct context *context);

/* The facts of a region as a formula for CaDiCaL. Literals are non-zero ints, and -x negates x. */
#pragma once

#include "mine/field/region.h"

struct sat;

/* No facts yet. CaDiCaL tries the values of `layout` first, which is by spot, or NULL for no mines.
 * The region and the layout must stay as they are while the formula lives. */
struct sat *sat_new(const struct region *region, const uint8_t *layout);
void sat_free(struct sat *sat);

/* The literal that says that a cell of the region has `value`. */
int sat_literal(const struct sat *sat, spot cell, uint8_t value);

/* The first of `count` consecutive new variables. */
int sat_new_variables(struct sat *sat, int count);

/* Entries that are 0 are left out. */
void sat_add_clause(struct sat *sat, const int *literals, size_t count);

/* Each holds where `condition` does, or always if that is 0. */
void sat_add_fact(struct sat *sat, fact_id fact, int condition);
void sat_add_literal(struct sat *sat, int literal, int condition);

/* Adds all of the region's facts, to hold always. */
void sat_add_facts(struct sat *sat);

/* Requires `low` to `high` mines among all cells of the region. To keep the formula O(cells *
 * drift), it also requires certain stretches of them to stay within `drift` mines of the layout. So
 * it may cut off solutions, unless `drift` is at least the number of cells. */
void sat_add_total(struct sat *sat, int low, int high, int drift);

/* Assumptions last for one sat_solve(). Holding the rim assumes the layout's values for it, and for
 * the cells that long facts have beyond it. */
void sat_assume(struct sat *sat, int literal);
void sat_hold_rim(struct sat *sat);
bool sat_solve(struct sat *sat);

/* As sat_solve(), but also fails, without a proof, after that many conflicts. */
bool sat_try(struct sat *sat, int conflicts);

/* After a success: a cell's value, or those of all inner cells, written by spot. `model` may be the
 * formula's own layout if that is the formula's last use. */
uint8_t sat_value(const struct sat *sat, spot cell);
void sat_read_model(const struct sat *sat, uint8_t *model);

/* After a failure: whether its proof used an assumption. */
bool sat_blames(const struct sat *sat, int literal);
bool sat_blames_rim(const struct sat *sat);

/* The clues of a region as a formula for CaDiCaL. Literals are non-zero ints, and -x negates x. */
#pragma once

#include "mine/field/region.h"

struct sat;

/* No clues yet. CaDiCaL tries the values of `layout`, indexed by spot, first. The region and the
 * layout must stay as they are while the formula lives. */
struct sat *sat_new(const struct region *region, const uint8_t *layout);
void sat_free(struct sat *sat);

/* The literal that says that a cell of the region has `value`. */
int sat_literal(const struct sat *sat, spot cell, uint8_t value);

/* The first of `count` consecutive new variables. */
int sat_new_variables(struct sat *sat, int count);

/* Entries that are 0 are left out. */
void sat_add_clause(struct sat *sat, const int *literals, size_t count);

/* Each holds where `condition` does, or always if that is 0. */
void sat_add_clue(struct sat *sat, spot clue, int condition);
void sat_add_literal(struct sat *sat, int literal, int condition);

/* Assumptions last for one sat_solve(). Holding the rim assumes the layout's values for it. */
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

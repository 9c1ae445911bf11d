/* Why a token is not a cell. */
#pragma once

#include "input/reader.h"

#define ADD_WEIGHTED FIX("Read the cells as weights", SETTING("weighted", "true"))
#define ADD_MOSAIC FIX("Use the rule of Mosaic", SETTING("rule", "square"))
#define ADD_MINESWEEPER FIX("Use the rule of Minesweeper", SETTING("rule", "minesweeper"))
#define ADD_HEX FIX("Read the cells as hexagons", SETTING("rule", "hex"))
#define ADD_REAL FIX("Read the cells as real weights", SETTING("real", "true"))

/* Names the likely cause, and any field but `legend` or `header` that would settle it. Returns
 * false. */
bool misfit_refuse(const struct alphabet *alphabet, struct span token, struct place at,
                   struct problem *problem);

/* Refuses a line such as "1.0e+03 *", which MATLAB prints above a matrix that it has scaled. */
bool misfit_check_scale(const struct reader *reader, struct span line, struct place at);

/* What is wrong with a number that is no cell of this board, as whole sentences. */
const char *misfit_of_weight(const struct alphabet *alphabet, struct span token);

/* Notes an exact weight that its program may have rounded in printing. */
void misfit_note_rounding(const struct reader *reader, struct span token);

/* Why a token is not a cell. */
#pragma once

#include "input/reader.h"

#define ADD_WEIGHTED FIX("Read the cells as weights", SETTING("weighted", "true"))

/* Names the likely cause, and the field that would settle it. Returns false. */
bool misfit_refuse(const struct alphabet *alphabet, struct span token, struct place at,
                   struct problem *problem);

/* What is wrong with a number that is no cell of this board, as whole sentences. */
const char *misfit_of_weight(const struct alphabet *alphabet, struct span token);

/* Notes an exact weight that its program may have rounded in printing. */
void misfit_note_rounding(const struct reader *reader, struct span token);

/* What else a sheet could be than rows of cells. */
#pragma once

#include "input/sheet.h"

/* Refuses a column of decimals under exact weights, where 0.5 would pass for three packed cells. */
bool doubts_check_decimals(const struct sheet *sheet);

/* For a sheet that was read as cells: notes each second reading. */
void doubts_note(const struct sheet *sheet);

/* For a sheet that was refused: names a better cause, if its shape shows one. Returns false. */
bool doubts_explain(const struct sheet *sheet);

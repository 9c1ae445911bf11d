/* A table with names above its columns and before its rows, as spreadsheets, pandas and R write. */
#pragma once

#include "input/sheet.h"

/* Whether the sheet is one. */
bool labels_head(const struct sheet *sheet);

/* Reads its cells and names. */
bool labels_read(struct reader *reader, const struct sheet *sheet);

/* The same two for a sheet whose rows start with names, and whose columns have none. */
bool labels_lead(const struct sheet *sheet);
bool labels_read_rows(struct reader *reader, const struct sheet *sheet);

/* For a board that was read from under its first row: takes that row as the names of the columns,
 * if it can be. */
void labels_keep_head(struct reader *reader, const struct sheet *sheet);

/* For a sheet that was read as cells: whether its first row counts up as column numbers do, and
 * whether its first column counts up as row numbers do. */
bool labels_may_head(const struct sheet *sheet);
bool labels_may_lead(const struct sheet *sheet);

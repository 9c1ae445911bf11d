/* Writes JSON to the end of a buffer that holds nothing else. Commas come by themselves. `name` is
 * a member's name, which needs no escapes, or NULL in an array and at the top. */
#pragma once

#include <gmp.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/grid.h"

void json_open_object(struct buffer *out, const char *name);
void json_close_object(struct buffer *out);
void json_open_array(struct buffer *out, const char *name);
void json_close_array(struct buffer *out);

/* What is JSON already. */
void json_put_raw(struct buffer *out, const char *name, struct span json);

void json_put_null(struct buffer *out, const char *name);
void json_put_bool(struct buffer *out, const char *name, bool truth);
void json_put_size(struct buffer *out, const char *name, size_t number);
void json_put_integer(struct buffer *out, const char *name, int64_t number);

/* A finite number, in digits that read back as the same double. */
void json_put_real(struct buffer *out, const char *name, double number);

/* With three decimals. */
void json_put_milliseconds(struct buffer *out, const char *name, double seconds);

/* A number from 0 to 1, to 12 significant digits. It is never rounded to 0 or to 1. */
void json_put_share(struct buffer *out, const char *name, double share);

/* An array of rows of them. */
void json_put_shares(struct buffer *out, const char *name, const double *shares, size_t rows,
                     size_t cols);

/* Any bytes: what is not UTF-8 becomes U+FFFD. */
void json_put_span(struct buffer *out, const char *name, struct span text);
void json_put_text(struct buffer *out, const char *name, const char *text);

/* A decimal string. */
void json_put_count(struct buffer *out, const char *name, const mpz_t count);

/* {"row": ..., "col": ...} */
void json_put_cell(struct buffer *out, const char *name, struct cell cell);

/* An array with a string for each row, in which a cell of value v is symbols[v]. */
void json_put_grid(struct buffer *out, const char *name, const struct grid *grid,
                   const char symbols[static GRID_SYMBOLS]);

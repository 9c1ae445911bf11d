#include "base/json_writer.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/digits.h"
#include "base/utf8.h"

/* Room for the names and punctuation that follow a large grid, so that it is not moved for them. */
enum { SLACK = 1024 };

static void add_byte(struct buffer *out, char byte)
{
    *buffer_extend(out, 1) = byte;
}

/* Starts a value, and returns room for `size` bytes of it, to be claimed with finish(). */
static char *start(struct buffer *out, const char *name, size_t size)
{
    const size_t length = name ? strlen(name) : 0;
    char *at = buffer_reserve(out, length + strlen(",\"\":") + size);
    if (out->size && at[-1] != '{' && at[-1] != '[')
        *at++ = ',';
    if (name) {
        *at++ = '"';
        at = mempcpy(mempcpy(at, name, length), "\":", 2);
    }
    return at;
}

static void finish(struct buffer *out, const char *end)
{
    out->size = (size_t)(end - out->bytes);
}

void json_put_raw(struct buffer *out, const char *name, struct span json)
{
    finish(out, mempcpy(start(out, name, json.size), json.at, json.size));
}

static void put_literal(struct buffer *out, const char *name, const char *text)
{
    json_put_raw(out, name, span_of(text));
}

void json_open_object(struct buffer *out, const char *name)
{
    put_literal(out, name, "{");
}

void json_close_object(struct buffer *out)
{
    add_byte(out, '}');
}

void json_open_array(struct buffer *out, const char *name)
{
    put_literal(out, name, "[");
}

void json_close_array(struct buffer *out)
{
    add_byte(out, ']');
}

void json_put_null(struct buffer *out, const char *name)
{
    put_literal(out, name, "null");
}

void json_put_bool(struct buffer *out, const char *name, bool truth)
{
    put_literal(out, name, truth ? "true" : "false");
}

void json_put_size(struct buffer *out, const char *name, size_t number)
{
    finish(out, digits_write(start(out, name, MOST_DIGITS), number, 1));
}

void json_put_integer(struct buffer *out, const char *name, int64_t number)
{
    char *at = start(out, name, MOST_DIGITS);
    if (number < 0)
        *at++ = '-';
    finish(out, digits_write(at, number < 0 ? -(uint64_t)number : (uint64_t)number, 1));
}

void json_put_real(struct buffer *out, const char *name, double number)
{
    char text[32];
    snprintf(text, sizeof text, "%.15g", number);
    if (strtod(text, NULL) != number)
        snprintf(text, sizeof text, "%.17g", number);
    put_literal(out, name, text);
}

void json_put_milliseconds(struct buffer *out, const char *name, double seconds)
{
    finish(out, digits_of_milliseconds(start(out, name, MOST_DIGITS + 1), seconds));
}

/* printf() would take longer than most of the solves whose shares these are. */
void json_put_share(struct buffer *out, const char *name, double share)
{
    assert(share >= 0 && share <= 1);
    if (share == 0 || share == 1) {
        put_literal(out, name, share == 0 ? "0" : "1");
    } else if (share < 1e-5) {
        put_literal(out, name, "");
        buffer_printf(out, "%.12g", share);
    } else {
        size_t decimals = 12;
        double scale = 1e12;
        for (; share * scale < 1e11; scale *= 10)
            decimals++;
        const double digits = fmin(share * scale + 0.5, scale - 1);
        char *at = mempcpy(start(out, name, 2 + decimals), "0.", 2);
        for (at = digits_write(at, (uint64_t)digits, decimals); at[-1] == '0';)
            at--;
        finish(out, at);
    }
}

void json_put_shares(struct buffer *out, const char *name, const double *shares, size_t rows,
                     size_t cols)
{
    json_open_array(out, name);
    for (size_t row = 0; row < rows; row++) {
        json_open_array(out, NULL);
        for (size_t col = 0; col < cols; col++)
            json_put_share(out, NULL, *shares++);
        json_close_array(out);
    }
    json_close_array(out);
}

void json_put_span(struct buffer *out, const char *name, struct span text)
{
    put_literal(out, name, "\"");
    while (text.size) {
        uint32_t code;
        const size_t length = utf8_decode(text, &code);
        if (!length)
            buffer_add(out, "\\ufffd");
        else if (code < ' ')
            buffer_printf(out, "\\u%04x", code);
        else if (code == '"' || code == '\\')
            buffer_printf(out, "\\%c", code);
        else
            memcpy(buffer_extend(out, length), text.at, length);
        text = span_after(text, max_size(length, 1));
    }
    add_byte(out, '"');
}

void json_put_text(struct buffer *out, const char *name, const char *text)
{
    json_put_span(out, name, span_of(text));
}

void json_put_count(struct buffer *out, const char *name, const mpz_t count)
{
    char *at = start(out, name, mpz_sizeinbase(count, 10) + strlen("\"-\""));
    *at++ = '"';
    at += strlen(mpz_get_str(at, 10, count));
    *at++ = '"';
    finish(out, at);
}

void json_put_cell(struct buffer *out, const char *name, struct cell cell)
{
    json_open_object(out, name);
    json_put_size(out, "row", cell.row);
    json_put_size(out, "col", cell.col);
    json_close_object(out);
}

void json_put_grid(struct buffer *out, const char *name, const struct grid *grid,
                   const char symbols[static GRID_SYMBOLS])
{
    char *at = start(out, name, grid->rows * (grid->cols + strlen(",\"\"")) + SLACK);
    *at++ = '[';
    for (size_t row = 0; row < grid->rows; row++) {
        if (row)
            *at++ = ',';
        *at++ = '"';
        at = grid_spell_row(grid, row, symbols, at);
        *at++ = '"';
    }
    *at++ = ']';
    finish(out, at);
}

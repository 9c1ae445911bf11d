#include "api/chessboard/blocked.h"

#include <stdlib.h>

#include "rook/blocked.h"

enum { MOST_NAMED = 12 };

/* Adds a side's marked lines to the answer, and returns them in words: "Ann, Bo and Cy", or "rows 1
 * and 2". */
static struct buffer put_lines(struct buffer *out, const struct input *input, enum side side,
                               const bool *is_involved)
{
    const struct names *names = &input->names[side];
    const size_t lines = side == ROWS ? input->cells.rows : input->cells.cols;
    const bool *is_marked = is_involved + (side == ROWS ? 0 : input->cells.rows);
    size_t count = 0;
    for (size_t line = 0; line < lines; line++)
        count += is_marked[line];
    struct buffer words = {0};
    if (count && !names->count)
        buffer_printf(&words, "%s%s ", side_noun(side), count > 1 ? "s" : "");
    json_open_array(out, side == ROWS ? "rows" : "cols");
    for (size_t line = 0, done = 0; line < lines; line++) {
        if (!is_marked[line])
            continue;
        json_put_size(out, NULL, line);
        const char *joint = !done++ ? "" : done < count ? ", " : " and ";
        if (done <= MOST_NAMED && names->count)
            buffer_printf(&words, "%s%s", joint, names_at(names, line));
        else if (done <= MOST_NAMED)
            buffer_printf(&words, "%s%zu", joint, line + 1);
    }
    json_close_array(out);
    if (count > MOST_NAMED)
        buffer_printf(&words, " and %zu more", count - MOST_NAMED);
    return words;
}

static void put_text(struct buffer *out, const struct blocked *blocked, const char *needy,
                     const char *partners, bool are_people)
{
    struct buffer text = {0};
    if (!partners && blocked->are_cols)
        buffer_printf(&text, "%s can take %s.", are_people ? "Nobody" : "No row", needy);
    else if (!partners)
        buffer_printf(&text, "There is %s that %s can take.", are_people ? "nobody" : "nothing",
                      needy);
    else
        buffer_printf(
            &text, "Only %s can be paired with %s. That makes room for %zu, and %zu %s needed.",
            partners, needy, blocked->gets, blocked->needs, blocked->needs == 1 ? "is" : "are");
    json_put_span(out, "text", buffer_span(&text));
    buffer_free(&text);
}

void blocked_put(struct call *call, const struct input *input, const uint32_t *capacity)
{
    struct buffer *out = &call->answer;
    const struct blocked blocked = blocked_find(&input->cells, capacity);
    if (blocked.needy) {
        json_open_object(out, "blocked");
        json_put_text(out, "side", blocked.are_cols ? "cols" : "rows");
        struct buffer words[2];
        for (enum side side = ROWS; side <= COLS; side++)
            words[side] = put_lines(out, input, side, blocked.is_involved);
        put_text(out, &blocked, words[blocked.are_cols].bytes, words[!blocked.are_cols].bytes,
                 input->own_col);
        json_close_object(out);
        buffer_free(&words[ROWS]);
        buffer_free(&words[COLS]);
    }
    free(blocked.is_involved);
}

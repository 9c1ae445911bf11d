/* Whole operations, so that odd but valid requests reach the solvers and the writers. The first
 * bytes choose the questions, and each further one is a cell of a small grid. */
#include "fuzz/fuzz.h"

enum { CHOICES = 7, WIDEST = 6, MOST_CELLS = 30 };

static void add_rows(struct buffer *body, const uint8_t *cells, size_t count, size_t cols,
                     const char *symbols, const char *between)
{
    for (size_t i = 0; i < count - count % cols; i++)
        buffer_printf(body, "%c%s", symbols[cells[i] % strlen(symbols)],
                      (i + 1) % cols ? between : "\n");
}

static void add_choices(struct buffer *query, unsigned bits, const char *choices)
{
    struct span rest = span_of(choices);
    for (struct span choice; (choice = span_word(&rest, " ")).size; bits >>= 1)
        if (bits & 1)
            buffer_printf(query, "&%.*s", (int)choice.size, choice.at);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < CHOICES)
        return 0;
    static const char *const rules[] = {"cross", "square", "minesweeper", "hex", "knight"};
    static const char *const symbols[OPERATION_COUNT] = {[OPERATION_MINE] = "????F0112345",
                                                         [OPERATION_CHESSBOARD] = "0110110127",
                                                         [OPERATION_GENERATE] = "*..",
                                                         [OPERATION_REVIEW] = "*....",
                                                         [OPERATION_COMBINE] = "{}"};
    const enum operation_id operation = data[0] % OPERATION_COUNT;
    const size_t cols = 1 + data[1] % WIDEST, count = min_size(size - CHOICES, MOST_CELLS);
    struct buffer query = {0}, body = {0};
    static const char *const pieces[] = {"0", "1", "2", "3", "4", "5", "full", "max", "any"};
    buffer_printf(&query, "header=false&seed=1&rule=%s&k=%s&moves=0,0 %d,%d",
                  rules[data[1] / WIDEST % COUNT_OF(rules)], pieces[data[2] % COUNT_OF(pieces)],
                  data[3] % 4, data[4] % 4);
    if (data[2] & 0x80)
        buffer_printf(&query, "&total_mines=%d", data[2] % 32);
    if (operation == OPERATION_GENERATE && count < cols)
        buffer_printf(&query, "&n=%d&m=%zu", data[0] / OPERATION_COUNT % 8, cols);
    add_choices(&query, data[3],
                "count probabilities samples=3 list=5 explain hint grade mistakes");
    add_choices(&query, data[4],
                "weighted estimate example max_grade=single max_grade=search start=1,0");
    add_choices(&query, data[5],
                "wrap neighbours=[0,1],[2,-1],[1,1] col_totals=1,null,2 steps=all target=safe "
                "difficulty guess level=3");
    add_choices(&query, data[6],
                "real min_cycle=3 min_cycle=full row_capacity=2 col_capacity=2 parts=3 part=1");
    add_rows(&body, data + CHOICES, count, cols, symbols[operation], ",");
    struct json answer = fuzz_call(operation, buffer_span(&query), buffer_span(&body));
    json_free(&answer);
    buffer_free(&query);
    buffer_free(&body);
    return 0;
}

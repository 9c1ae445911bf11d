#include "rook/board.h"

#include <assert.h>
#include <endian.h>
#include <string.h>

#include "base/alloc.h"
#include "base/util.h"

struct board board_new(size_t rows, size_t cols)
{
    struct board board = {.rows = rows, .cols = cols};
    board.row_cells = alloc_zeroed(4 * rows + 2 * cols, sizeof *board.row_cells);
    board.col_cells = board.row_cells + rows;
    board.begin = board.col_cells + cols;
    board.end = board.begin + rows;
    board.origin = board.end + rows;
    for (size_t line = 0; line < rows + cols; line++)
        board.origin[line] = (uint32_t)(line < rows ? line : line - rows);
    return board;
}

/* Adds cells of weight 1 after all others, but leaves `col_cells` to the caller. */
static inline void add_bits(struct board *board, size_t row, size_t word, uint64_t bits,
                            size_t count)
{
    const bool starts_row = !board->row_cells[row] || !board->stretches;
    assert(starts_row || board->end[row] == board->stretch_count);
    if (starts_row)
        board->begin[row] = (uint32_t)board->stretch_count;
    if (!starts_row && board->stretches[board->stretch_count - 1].word == word) {
        board->stretches[board->stretch_count - 1].bits |= bits;
    } else {
        if (!board->stretches || board->stretch_count == board->stretch_room)
            board->stretches = alloc_grow(board->stretches, &board->stretch_room,
                                          board->stretch_count + 1, sizeof *board->stretches);
        board->stretches[board->stretch_count++] =
            (struct stretch){bits, (uint32_t)word, (uint32_t)board->cells};
        board->end[row] = (uint32_t)board->stretch_count;
    }
    board->row_cells[row] += (uint32_t)count;
    board->cells += count;
    if (board->cells > INT32_MAX)
        alloc_fail();
}

void board_add(struct board *board, size_t row, size_t col, int64_t weight)
{
    assert(weight);
    add_bits(board, row, col / WORD_BITS, (uint64_t)1 << col % WORD_BITS, 1);
    board->col_cells[col]++;
    if (weight == 1 && !board->weights)
        return;
    size_t cell = board->weights ? board->cells - 1 : 0;
    board->weights =
        alloc_grow(board->weights, &board->weight_room, board->cells, sizeof *board->weights);
    while (cell + 1 < board->cells)
        board->weights[cell++] = 1;
    board->weights[cell] = weight;
    board->is_signed |= weight < 0;
    board->is_real |= weight >= INT64_C(1) << 53;
}

/* Packs bytes that are 0 or 1. The multiplication gathers eight of them in its top byte. */
static uint64_t pack(const uint8_t *bytes, size_t count)
{
    uint64_t bits = 0;
    size_t at = 0;
    for (uint64_t eight; at + 8 <= count; at += 8) {
        memcpy(&eight, bytes + at, 8);
        bits |= le64toh(eight) * 0x0102040810204080 >> 56 << at;
    }
    for (; at < count; at++)
        bits |= (uint64_t)bytes[at] << at;
    return bits;
}

static struct board board_from_grid(const struct grid *grid)
{
    if (grid->rows > grid->cols) {
        struct grid wide = grid_transposed(grid);
        struct board board = board_from_grid(&wide);
        board.turned = true;
        grid_free(&wide);
        return board;
    }
    struct board board = board_new(grid->rows, grid->cols);
    for (size_t row = 0; row < grid->rows; row++) {
        const uint8_t *cells = grid_row(grid, row);
        for (size_t col = 0; col < grid->cols; col += WORD_BITS) {
            const uint64_t bits = pack(cells + col, min_size(WORD_BITS, grid->cols - col));
            if (bits)
                add_bits(&board, row, col / WORD_BITS, bits, bits_count(bits));
        }
        uint32_t *restrict col_cells = board.col_cells;
        for (size_t col = 0, cols = grid->cols; col < cols; col++)
            col_cells[col] += cells[col];
    }
    return board;
}

struct board board_from_matrix(const struct matrix *matrix)
{
    struct board board =
        matrix->grid.cells ? board_from_grid(&matrix->grid) : board_new(matrix->rows, matrix->cols);
    for (size_t i = 0; !matrix->grid.cells && i < matrix->count; i++)
        board_add(&board, matrix->entries[i].row, matrix->entries[i].col,
                  matrix->entries[i].weight);
    board_tidy(&board);
    return board;
}

static void *copy_of(const void *items, size_t count, size_t size)
{
    return items ? memcpy(alloc_array(count, size), items, count * size) : NULL;
}

struct board board_copy(const struct board *board)
{
    struct board copy = board_new(board->rows, board->cols);
    memcpy(copy.row_cells, board->row_cells, (3 * copy.rows + copy.cols) * sizeof *copy.row_cells);
    copy.cells = copy.weight_room = board->cells;
    copy.stretch_count = copy.stretch_room = board->stretch_count;
    copy.stretches = copy_of(board->stretches, board->stretch_count, sizeof *copy.stretches);
    copy.weights = copy_of(board->weights, board->cells, sizeof *copy.weights);
    copy.is_signed = board->is_signed;
    copy.is_real = board->is_real;
    return copy;
}

struct board board_within(const struct board *board, const bool *marked)
{
    struct board within = board_new(board->rows, board->cols);
    for (size_t row = 0; row < board->rows; row++)
        for (struct row_walk at = board_walk(board, row); marked[row] && board_next(&at);)
            if (marked[board->rows + at.col])
                board_add(&within, row, at.col, board_weight(board, at.cell));
    return within;
}

static struct board weighted_complement(const struct board *board)
{
    struct board holes = board_new(board->rows, board->cols);
    for (size_t row = 0; row < board->rows; row++) {
        for (size_t col = 0; col < board->cols; col++) {
            const size_t cell = board_find(board, row, col);
            if (cell == NO_CELL || board->weights[cell] != 1)
                board_add(&holes, row, col, cell == NO_CELL ? 1 : 1 - board->weights[cell]);
        }
    }
    return holes;
}

struct board board_complement(const struct board *board)
{
    if (board->weights)
        return weighted_complement(board);
    struct board holes = board_new(board->rows, board->cols);
    for (size_t row = 0; row < board->rows; row++) {
        for (size_t word = 0, at = board->begin[row]; word < bits_words(board->cols); word++) {
            uint64_t bits = UINT64_MAX >> excess((word + 1) * WORD_BITS, board->cols);
            if (at < board->end[row] && board->stretches[at].word == word)
                bits ^= board->stretches[at++].bits;
            if (bits)
                add_bits(&holes, row, word, bits, bits_count(bits));
        }
    }
    for (size_t col = 0; col < board->cols; col++)
        holes.col_cells[col] = (uint32_t)board->rows - board->col_cells[col];
    return holes;
}

/* Makes room for the stretches of each column, and leaves each row of `turned` empty. */
static void lay_out_columns(struct board *turned, const struct board *board)
{
    uint32_t *last_word = turned->begin; /* + 1 */
    for (size_t row = 0; row < board->rows; row++) {
        for (struct row_walk at = board_walk(board, row); board_next(&at);) {
            turned->end[at.col] += last_word[at.col] != row / WORD_BITS + 1;
            last_word[at.col] = (uint32_t)(row / WORD_BITS + 1);
        }
    }
    for (size_t col = 0; col < board->cols; col++) {
        turned->begin[col] = (uint32_t)turned->stretch_count;
        turned->stretch_count += turned->end[col];
        turned->end[col] = turned->begin[col];
    }
    turned->stretch_room = turned->stretch_count;
    turned->stretches = alloc_array(turned->stretch_room, sizeof *turned->stretches);
}

struct board board_transposed(const struct board *board)
{
    struct board turned = board_new(board->cols, board->rows);
    lay_out_columns(&turned, board);
    turned.turned = !board->turned;
    turned.is_signed = board->is_signed;
    turned.is_real = board->is_real;
    turned.weight_room = board->cells;
    turned.weights = board->weights ? alloc_array(board->cells, sizeof *turned.weights) : NULL;
    uint32_t *next_cell = alloc_array(board->cols, sizeof *next_cell);
    for (size_t col = 0; col < board->cols; col++) {
        next_cell[col] = (uint32_t)turned.cells;
        turned.cells += turned.row_cells[col] = board->col_cells[col];
        turned.origin[col] = board->origin[board->rows + col];
    }
    for (size_t row = 0; row < board->rows; row++) {
        const uint32_t word = (uint32_t)(row / WORD_BITS);
        turned.col_cells[row] = board->row_cells[row];
        turned.origin[turned.rows + row] = board->origin[row];
        for (struct row_walk at = board_walk(board, row); board_next(&at);) {
            uint32_t *end = &turned.end[at.col], cell = next_cell[at.col]++;
            if (*end == turned.begin[at.col] || turned.stretches[*end - 1].word != word)
                turned.stretches[(*end)++] = (struct stretch){0, word, cell};
            turned.stretches[*end - 1].bits |= (uint64_t)1 << row % WORD_BITS;
            if (board->weights)
                turned.weights[cell] = board->weights[at.cell];
        }
    }
    free(next_cell);
    return turned;
}

static size_t count_nonzero(const uint32_t *values, size_t count)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += values[i] != 0;
    return found;
}

static void replace(struct board *board, struct board other)
{
    board_free(board);
    *board = other;
}

void board_tidy(struct board *board)
{
    const size_t rows = count_nonzero(board->row_cells, board->rows);
    const size_t cols = count_nonzero(board->col_cells, board->cols);
    if (rows < board->rows || cols < board->cols) {
        struct board tidy = board_new(rows, cols);
        tidy.turned = board->turned;
        uint32_t *place = alloc_array(board->rows + board->cols, sizeof *place);
        for (uint32_t line = 0, kept = 0; line < board->rows + board->cols; line++)
            if (board_line_cells(board, line))
                tidy.origin[place[line] = kept++] = board->origin[line];
        for (size_t row = 0; row < board->rows; row++)
            for (struct row_walk at = board_walk(board, row); board_next(&at);)
                board_add(&tidy, place[row], place[board->rows + at.col] - rows,
                          board_weight(board, at.cell));
        free(place);
        replace(board, tidy);
    }
    if (rows > cols)
        replace(board, board_transposed(board));
}

void board_add_slack(struct board *board)
{
    const size_t lines = board->rows + board->cols;
    struct board wider = board_new(board->rows, lines);
    wider.turned = board->turned;
    memcpy(wider.origin, board->origin, lines * sizeof *wider.origin);
    for (size_t row = 0; row < board->rows; row++) {
        for (struct row_walk at = board_walk(board, row); board_next(&at);)
            board_add(&wider, row, at.col, board_weight(board, at.cell));
        board_add(&wider, row, board->cols + row, board->is_real ? (union real_weight){1}.bits : 1);
        wider.origin[lines + row] = NO_LINE;
    }
    replace(board, wider);
}

size_t board_find(const struct board *board, size_t row, size_t col)
{
    const size_t word = col / WORD_BITS;
    const uint64_t bit = (uint64_t)1 << col % WORD_BITS;
    size_t low = board->begin[row], high = min_size(board->end[row], low + word + 1);
    /* On a dense board, the last stretch that could be the one is the one. */
    for (size_t at = high - 1; low < high; at = (low + high) / 2) {
        const struct stretch *stretch = &board->stretches[at];
        if (stretch->word == word)
            return stretch->bits & bit ? stretch->cell + bits_count(stretch->bits & (bit - 1))
                                       : NO_CELL;
        if (stretch->word < word)
            low = at + 1;
        else
            high = at;
    }
    return NO_CELL;
}

struct cell board_cell(const struct board *board, size_t number)
{
    size_t row = 0, at = 0;
    for (size_t step = board->stretch_count; step > 1;) {
        step = (step + 1) / 2;
        if (at + step < board->stretch_count && board->stretches[at + step].cell <= number)
            at += step;
    }
    for (size_t step = board->rows; step > 1;) {
        step = (step + 1) / 2;
        if (row + step < board->rows && board->begin[row + step] <= at)
            row += step;
    }
    uint64_t bits = board->stretches[at].bits;
    for (size_t cell = board->stretches[at].cell; cell < number; cell++)
        bits &= bits - 1;
    return (struct cell){row, (size_t)board->stretches[at].word * WORD_BITS + bits_lowest(bits)};
}

size_t board_column(const struct board *board, size_t col, size_t rows)
{
    size_t cells = 0;
    for (size_t row = 0; row < rows; row++)
        cells |= (size_t)(board->cols <= WORD_BITS ? board_word(board, row) >> col & 1
                                                   : board_find(board, row, col) != NO_CELL)
                 << row;
    return cells;
}

struct fullness board_fullness(const struct board *board)
{
    struct fullness fullness = {0};
    for (size_t line = 0; line < board->rows + board->cols; line++) {
        const size_t room = line < board->rows ? board->cols : board->rows;
        fullness.dense += board_line_cells(board, line) > room / 2;
        fullness.full += board_line_cells(board, line) == room;
    }
    return fullness;
}

/* Union-find, in which a row points to an earlier one or to itself. */
static uint32_t find_root(uint32_t *parent, uint32_t row)
{
    for (; parent[row] != row; row = parent[row])
        parent[row] = parent[parent[row]];
    return row;
}

size_t board_find_components(const struct board *board, uint32_t *component_of_row)
{
    uint32_t *parent = component_of_row, components = 0;
    uint32_t *visitor =
        alloc_zeroed(board->cols, sizeof *visitor); /* a row in the column's component, + 1 */
    for (uint32_t row = 0; row < board->rows; row++) {
        uint32_t root = parent[row] = row;
        for (struct row_walk at = board_walk(board, row); board_next(&at);) {
            const uint32_t other = visitor[at.col] ? find_root(parent, visitor[at.col] - 1) : root;
            parent[max_size(root, other)] = (uint32_t)min_size(root, other);
            root = parent[root];
            visitor[at.col] = root + 1;
        }
    }
    for (uint32_t row = 0; row < board->rows; row++)
        component_of_row[row] = parent[row] == row ? components++ : component_of_row[parent[row]];
    free(visitor);
    return components;
}

void board_free(struct board *board)
{
    free(board->stretches);
    free(board->weights);
    free(board->marks);
    free(board->row_cells);
    *board = (struct board){0};
}

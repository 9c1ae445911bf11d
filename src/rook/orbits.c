#include "rook/orbits.h"

#include <string.h>

#include "base/alloc.h"

#define UNSEEN UINT32_MAX

/* What is seen from one line. For each line in the order of numbering, the picture lists the
 * numbers of those that it shares a hole with, in rising order, and then UNSEEN. */
struct view {
    uint32_t *lines, *picture;
    size_t count, length;
};

struct viewer {
    struct board holes, turned;
    uint32_t *number; /* of each line in the latest view, or UNSEEN */
    struct view view;
    struct view *classes; /* the first view of each picture, without its lines */
    size_t class_count;
};

static int rising(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static void look_from(struct viewer *viewer, uint32_t start)
{
    const size_t rows = viewer->holes.rows;
    struct view *view = &viewer->view;
    while (view->count)
        viewer->number[view->lines[--view->count]] = UNSEEN;
    view->length = viewer->number[start] = 0;
    view->lines[view->count++] = start;
    for (size_t next = 0; next < view->count; next++) {
        const size_t line = view->lines[next], from = view->length;
        struct row_walk at = line < rows ? board_walk(&viewer->holes, line)
                                         : board_walk(&viewer->turned, line - rows);
        while (board_next(&at)) {
            const uint32_t other = (uint32_t)(line < rows ? rows + at.col : at.col);
            if (viewer->number[other] == UNSEEN)
                view->lines[viewer->number[other] = (uint32_t)view->count++] = other;
            view->picture[view->length++] = viewer->number[other];
        }
        qsort(view->picture + from, view->length - from, sizeof *view->picture, rising);
        view->picture[view->length++] = UNSEEN;
    }
}

/* Looks from a line, and numbers its picture among those so far. */
static size_t classify(struct viewer *viewer, uint32_t line)
{
    look_from(viewer, line);
    const struct view *view = &viewer->view;
    const size_t bytes = view->length * sizeof *view->picture;
    for (size_t i = 0; i < viewer->class_count; i++)
        if (viewer->classes[i].length == view->length &&
            !memcmp(viewer->classes[i].picture, view->picture, bytes))
            return i;
    viewer->classes[viewer->class_count] = (struct view){
        .picture = memcpy(alloc_array(bytes, 1), view->picture, bytes), .length = view->length};
    return viewer->class_count++;
}

static void forget_classes(struct viewer *viewer)
{
    while (viewer->class_count)
        free(viewer->classes[--viewer->class_count].picture);
}

/* Two cells are alike if their rows have one picture, and their columns either have the same number
 * in it, or are both out of sight and have one picture. */
static void match_cells(struct viewer *viewer, const struct board *board, uint32_t *like)
{
    const size_t lines = board->rows + board->cols, keys = lines + board->cols;
    size_t *col_class = alloc_array(board->cols, sizeof *col_class);
    for (size_t col = 0; col < board->cols; col++)
        col_class[col] = classify(viewer, (uint32_t)(board->rows + col));
    forget_classes(viewer);
    uint32_t *first = alloc_zeroed(board->rows * keys, sizeof *first); /* from 1 */
    for (uint32_t row = 0; row < board->rows; row++) {
        uint32_t *of_class = first + classify(viewer, row) * keys;
        for (struct row_walk at = board_walk(board, row); board_next(&at);) {
            const uint32_t number = viewer->number[board->rows + at.col];
            uint32_t *known = &of_class[number == UNSEEN ? lines + col_class[at.col] : number];
            if (!*known)
                *known = (uint32_t)at.cell + 1;
            like[at.cell] = *known - 1;
        }
    }
    forget_classes(viewer);
    free(first);
    free(col_class);
}

uint32_t *orbits_find(const struct board *board)
{
    const size_t lines = board->rows + board->cols;
    struct viewer viewer = {.holes = board_complement(board)};
    viewer.turned = board_transposed(&viewer.holes);
    viewer.number = memset(alloc_array(lines, sizeof(uint32_t)), 0xff, lines * sizeof(uint32_t));
    viewer.view.lines = alloc_array(lines, sizeof(uint32_t));
    viewer.view.picture = alloc_array(2 * viewer.holes.cells + lines, sizeof(uint32_t));
    viewer.classes = alloc_array(lines, sizeof *viewer.classes);
    uint32_t *like = alloc_array(board->cells, sizeof *like);
    match_cells(&viewer, board, like);
    board_free(&viewer.holes);
    board_free(&viewer.turned);
    free(viewer.number);
    free(viewer.view.lines);
    free(viewer.view.picture);
    free(viewer.classes);
    return like;
}

double orbits_sightings(const struct board *board)
{
    struct board holes = board_complement(board);
    uint32_t *component_of_row = alloc_array(holes.rows, sizeof *component_of_row);
    double *in_component =
        alloc_zeroed(board_find_components(&holes, component_of_row), sizeof *in_component);
    for (size_t row = 0; row < holes.rows; row++)
        in_component[component_of_row[row]] += holes.row_cells[row];
    double sightings = 0;
    for (size_t row = 0; row < holes.rows; row++) {
        double lines = 1; /* the row, and its fraction of each of its columns */
        for (struct row_walk at = board_walk(&holes, row); board_next(&at);)
            lines += 1.0 / holes.col_cells[at.col];
        sightings += lines * in_component[component_of_row[row]];
    }
    free(in_component);
    free(component_of_row);
    board_free(&holes);
    return sightings;
}

/* Rows and columns are the vertices, and cells the edges. Point each edge from its row to its
 * column if it keeps its sign, and the other way if not. If, in each connected part, a walk round
 * every face but one follows an odd number of arrows, then all placements have one sign in the
 * determinant. Dart 2 e runs along cell e from its row, and dart 2 e + 1 runs back. */
#include "rook/planar/planar.h"

#include <limits.h>

#include "base/alloc.h"

#if __has_include(<planarity/graphLib.h>)
#include <planarity/graphLib.h>
#else
#include <planarity/graph.h>
#endif

/* Version 5 of the library renamed these. */
#ifndef gp_LowerBoundVertices
#define gp_EnsureVertexCapacity gp_InitGraph
#define gp_LowerBoundVertices gp_GetFirstVertex
#define gp_LowerBoundEdges gp_GetFirstEdge
#define gp_GetEdgeByLink gp_GetArc
#define gp_GetNextEdge gp_GetNextArc
#endif

/* The library counts in ints, and keeps a stack of 12 for each vertex. */
enum { MAX_VERTICES = INT_MAX / 16 };

/* For each dart the next one round its face, or NULL if the graph is not planar. On a simple graph
 * within its capacity, the library fails only for want of memory. It keeps its own stack. */
static uint32_t *find_faces(const struct matrix *matrix)
{
    graphP graph = gp_New();
    if (!graph || matrix->rows > MAX_VERTICES / 2 ||
        gp_EnsureVertexCapacity(graph, 2 * (int)matrix->rows) != OK)
        alloc_fail();
    const int first_row = gp_LowerBoundVertices(graph), first_col = first_row + (int)matrix->rows;
    for (const struct entry *cell = matrix->entries; cell < matrix->entries + matrix->count; cell++)
        if (gp_AddEdge(graph, first_row + (int)cell->row, 0, first_col + (int)cell->col, 0) != OK)
            alloc_fail();
    const int outcome = gp_Embed(graph, EMBEDFLAGS_PLANAR);
    if (outcome != OK && outcome != NONEMBEDDABLE)
        alloc_fail();
    uint32_t *next = outcome == OK ? alloc_array(2 * matrix->count, sizeof *next) : NULL;
    const int first = gp_LowerBoundEdges(graph);
    for (int dart = 0; next && dart < 2 * (int)matrix->count; dart++) {
        /* A face leaves a vertex by the edge that follows, in its ring, the one that it came by. */
        const int vertex = gp_GetNeighbor(graph, first + dart);
        const int after = gp_GetNextEdge(graph, first + (dart ^ 1));
        next[dart] =
            (uint32_t)((after != NIL ? after : gp_GetEdgeByLink(graph, vertex, 0)) - first);
    }
    gp_Free(&graph);
    return next;
}

/* Lists all darts face by face, breadth first across the edges. A face starts with the dart by
 * which it was entered, and that is the only one of its darts whose edge leads to its parent. */
static uint32_t *tour_faces(const uint32_t *next, size_t darts)
{
    uint32_t *tour = alloc_array(darts, sizeof *tour);
    bool *seen = alloc_zeroed(darts, sizeof *seen);
    for (uint32_t count = 0, crossed = 0, root = 0; count < darts;) {
        uint32_t dart = crossed < count ? tour[crossed++] ^ 1 : root++;
        for (; !seen[dart]; dart = next[dart]) {
            seen[dart] = true;
            tour[count++] = dart;
        }
    }
    free(seen);
    return tour;
}

/* Mends each face, children first, at the edge to its parent. Whatever that does to the first face
 * of a part, it must not undo the others, so it is left alone. */
static void orient(bool *negated, const uint32_t *next, const uint32_t *tour, size_t darts)
{
    bool *mended = alloc_zeroed(darts, sizeof *mended), odd = false;
    for (size_t i = darts; i-- > 0;) {
        const uint32_t dart = tour[i];
        mended[dart] = true;
        odd ^= negated[dart / 2] == dart % 2;
        if (i > 0 && next[tour[i - 1]] == dart)
            continue;
        negated[dart / 2] ^= !odd && !mended[dart ^ 1];
        odd = false;
    }
    free(mended);
}

bool kasteleyn_is_odd(const uint32_t *permutation, size_t n)
{
    bool *seen = alloc_zeroed(n, sizeof *seen), odd = false;
    for (size_t start = 0; start < n; start++)
        for (size_t i = start; !seen[i]; i = permutation[i]) {
            seen[i] = true;
            odd ^= i != start;
        }
    free(seen);
    return odd;
}

bool kasteleyn_sign(struct matrix *matrix, const uint32_t *col_of)
{
    uint32_t *next = find_faces(matrix);
    if (!next)
        return false;
    const size_t darts = 2 * matrix->count;
    uint32_t *tour = tour_faces(next, darts);
    bool *negated = alloc_zeroed(matrix->count, sizeof *negated);
    orient(negated, next, tour, darts);
    bool all_negative = kasteleyn_is_odd(col_of, matrix->rows);
    for (size_t i = 0; i < matrix->count; i++)
        all_negative ^= negated[i] && col_of[matrix->entries[i].row] == matrix->entries[i].col;
    struct entry *cells = alloc_array(matrix->count, sizeof *cells), *cell = cells;
    for (size_t i = 0; i < darts; i++)
        if (tour[i] % 2 == 0) {
            *cell = matrix->entries[tour[i] / 2];
            cell->weight *= negated[tour[i] / 2] != (all_negative && cell->row == 0) ? -1 : 1;
            cell++;
        }
    free(matrix->entries);
    matrix->entries = cells;
    free(negated);
    free(tour);
    free(next);
    return true;
}

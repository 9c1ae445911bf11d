#include "rook/modular/lu.h"

#include <string.h>

#include "base/util.h"

/* So many pivots update the rest together. 8 and 32 were no quicker. */
enum { PANEL = 16 };

/* Applies the pivots from `first` up to `end` to a part of the view. */
static void update(const struct view *view, size_t first, size_t end, size_t top, size_t bottom,
                   size_t left, size_t right, const struct prime_batch *mod)
{
    const struct view part = view_part(view, top, bottom, left, right);
    const struct view lower = view_part(view, top, bottom, first, end);
    const struct view upper = view_part(view, first, end, left, right);
    view_subtract_product(&part, &lower, &upper, mod);
}

/* Returns whether they are two. */
static bool exchange_rows(const struct view *view, uint32_t *names, size_t a, size_t b)
{
    for (size_t col = 0; col < view->cols && a != b; col++) {
        const rns entry = *view_at(view, a, col);
        *view_at(view, a, col) = *view_at(view, b, col);
        *view_at(view, b, col) = entry;
    }
    const uint32_t name = names[a];
    names[a] = names[b];
    names[b] = name;
    return a != b;
}

static bool find_pivot(const struct view *view, struct pivoting *pivoting, size_t k, const rns *det)
{
    for (size_t row = k; row < pivoting->rows; row++)
        for (int i = 0; i < RNS_LANES; i++)
            if (view_at(view, row, k)->at[i] * det->at[i] != 0) {
                pivoting->odd ^= exchange_rows(view, pivoting->row_names, k, row);
                return true;
            }
    return false;
}

size_t lu_factor(const struct view *view, struct pivoting *pivoting, rns *det,
                 const struct prime_batch *mod)
{
    const size_t rows = view->rows, cols = view->cols;
    size_t k = 0, panel = 0; /* the pivots from `panel` on have not yet updated the rest */
    while (k < pivoting->rows && k < pivoting->cols) {
        if (k == panel + PANEL) {
            update(view, panel, k, k, rows, k, cols, mod);
            panel = k;
        }
        update(view, panel, k, k, rows, k, k + 1, mod);
        if (pivoting->row_names && !find_pivot(view, pivoting, k, det)) {
            /* No later pivot changes a column that has none, so it is set aside for good. */
            const struct view columns = view_transposed(view);
            update(view, panel, k, k, rows, k + 1, cols, mod);
            panel = k;
            pivoting->odd ^= exchange_rows(&columns, pivoting->col_names, k, --pivoting->cols);
            continue;
        }
        rns *pivot = view_at(view, k, k);
        const struct view row = view_part(view, k, k + 1, k + 1, cols);
        rns_multiply(det, pivot, mod);
        rns_invert(pivot, mod);
        update(view, panel, k, k, k + 1, k + 1, cols, mod);
        view_scale(&row, pivot, mod);
        k++;
    }
    update(view, panel, k, k, rows, k, cols, mod);
    return k;
}

/* G[top.., left..] -= L[from.., top..]^T G[from.., left..], on the rows up to `bottom`, the columns
 * up to `right`, and the terms up to `to`. */
static void pull_up(const struct view *gradient, const struct view *lower, size_t top,
                    size_t bottom, size_t left, size_t right, size_t to,
                    const struct prime_batch *mod)
{
    const struct view part = view_part(gradient, top, bottom, left, right);
    const struct view columns = view_part(lower, bottom, to, top, bottom);
    const struct view rows = view_transposed(&columns);
    const struct view below = view_part(gradient, bottom, to, left, right);
    view_subtract_product(&part, &rows, &below, mod);
}

/* Takahashi's recurrence, from the last pivot back. With l and u the pivot's column and row, both
 * divided by it, its row of G is -l G, its column is -G u, and its own entry 1 / pivot + l G u. */
void lu_gradient(const struct view *gradient, const struct view *lower, const struct view *upper,
                 const struct prime_batch *mod)
{
    const size_t rows = gradient->rows, cols = gradient->cols;
    const struct view turned = view_transposed(gradient), turned_upper = view_transposed(upper);
    for (size_t k = 0; k < lower->cols; k++) {
        const struct view column = view_part(lower, k + 1, rows, k, k + 1);
        view_scale(&column, view_at(lower, k, k), mod);
        *view_at(gradient, k, k) = *view_at(lower, k, k);
    }
    for (size_t end = lower->cols, first; end > 0; end = first) {
        first = excess(end, PANEL);
        pull_up(gradient, lower, first, end, end, cols, rows, mod);
        pull_up(&turned, &turned_upper, first, end, end, rows, cols, mod);
        for (size_t k = end; k-- > first;) {
            pull_up(gradient, lower, k, k + 1, end, cols, end, mod);
            pull_up(&turned, &turned_upper, k, k + 1, end, rows, end, mod);
            pull_up(&turned, &turned_upper, k, k + 1, k + 1, end, cols, mod);
            pull_up(gradient, lower, k, k + 1, k, end, rows, mod);
        }
    }
}

void lu_invert(const struct view *gradient, const struct view *view, rns *det, rns *scratch,
               uint32_t *names, const struct prime_batch *mod)
{
    const size_t size = view->rows;
    const struct view permuted =
        view_over(memset(scratch, 0, size * size * sizeof *scratch), size, size);
    struct pivoting pivoting = {size, size, names, names + size, false};
    for (uint32_t i = 0; i < size; i++)
        names[i] = names[size + i] = i;
    const bool regular = lu_factor(view, &pivoting, det, mod) == size;
    rns sign;
    rns_set(&sign, !regular ? 0 : pivoting.odd ? -1 : 1, mod);
    rns_multiply(det, &sign, mod);
    lu_gradient(&permuted, view, view, mod);
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < size; j++)
            *view_at(gradient, names[i], names[size + j]) = *view_at(&permuted, i, j);
}

/* Sherman and Morrison's formula. With y = G row, the changed row of G is divided by its y, and
 * then taken y times from each other one. Both `products` and `scaled` hold the negatives. */
void lu_replace_row(const struct view *gradient, size_t at, rns *row, rns *scratch,
                    const struct prime_batch *mod)
{
    const struct view old = view_part(gradient, at, at + 1, 0, gradient->cols);
    const struct view vector = view_over(row, gradient->cols, 1);
    const struct view products = view_over(scratch, gradient->rows, 1);
    const struct view scaled = view_over(scratch + gradient->rows, 1, gradient->cols);
    memset(scratch, 0, gradient->rows * sizeof *scratch);
    view_subtract_product(&products, gradient, &vector, mod);
    rns ratio = products.at[at], one;
    rns_invert(&ratio, mod);
    view_copy(&scaled, &old);
    view_scale(&scaled, &ratio, mod);
    rns_set(&one, 1, mod);
    rns_add(&products.at[at], &one);
    view_subtract_product(gradient, &products, &scaled, mod);
}

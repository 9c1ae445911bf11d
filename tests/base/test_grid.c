#include "base/grid.h"
#include "base/random.h"
#include "support/unit.h"

static void transposing_swaps_rows_and_columns(void **state)
{
    uint64_t seed = 1;
    for (int round = 0; round < 50; round++) {
        struct grid grid = grid_new(random_below(&seed, 150), random_below(&seed, 150));
        for (size_t i = 0; i < grid_area(&grid); i++)
            grid.cells[i] = (uint8_t)random_next(&seed);
        struct grid turned = grid_transposed(&grid);
        assert_int_equal(turned.rows, grid.cols);
        assert_int_equal(turned.cols, grid.rows);
        for (size_t row = 0; row < grid.rows; row++)
            for (size_t col = 0; col < grid.cols; col++)
                assert_int_equal(grid_row(&turned, col)[row], grid_row(&grid, row)[col]);
        grid_free(&turned);
        grid_free(&grid);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(transposing_swaps_rows_and_columns)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Eight particles side by side, as vectors. */
#pragma once

#include "rook/kernel.h"

enum { LANES = 8 };

typedef int32_t lane_ints __attribute__((vector_size(4 * LANES)));
typedef float lane_floats __attribute__((vector_size(4 * LANES)));
typedef double lane_doubles __attribute__((vector_size(8 * LANES)));

/* One number of each particle's state. */
union bit_plane {
    lane_ints ints;
    lane_floats floats;
};

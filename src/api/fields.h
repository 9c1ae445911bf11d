/* The fields of a request's JSON object, found by name and checked by type. */
#pragma once

#include <cjson/cJSON.h>

#include "base/grid.h"
#include "problem/problem.h"

struct field {
    const char *name;
    const cJSON *value; /* NULL if the field is absent or null */
};

/* Sets each field's value. Names ignore letter case; an unknown or repeated one is refused. */
bool fields_find(const cJSON *object, struct field *fields, size_t count, struct problem *problem);

/* These leave the result alone if the field is absent. A number too large becomes SIZE_MAX. */
bool field_to_size(struct field field, size_t *number, struct problem *problem);
bool field_to_flag(struct field field, bool *flag, struct problem *problem);

/* Checks the optional `n` and `m` against the grid. `n` alone declares a square. */
bool fields_check_sides(struct field n, struct field m, const struct grid *grid,
                        struct problem *problem);

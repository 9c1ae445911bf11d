/* Shows a long solve's method, the fraction done and the time left, on stderr. */
#pragma once

#include <stdbool.h>

#include "base/progress.h"

struct meter {
    double due;    /* in seconds of the solve */
    bool in_lines; /* for a log; otherwise one line is redrawn, and only on a terminal */
    bool is_drawn;
};

struct meter meter_start(bool in_lines);

/* Writes the line if it is due after `seconds` of the solve. `progress` may be NULL. */
void meter_show(struct meter *meter, const struct progress *progress, double seconds);

void meter_erase(const struct meter *meter);

/* One line on a terminal that shows a long solve's method, the fraction done and the time left. */
#pragma once

#include <stdbool.h>

#include "base/progress.h"

struct meter {
    double began, due; /* by clock_now(); never due unless stderr is a terminal */
    bool shown;
};

struct meter meter_start(void);

/* Draws the line if it is due. `progress` may be NULL. */
void meter_show(struct meter *meter, const struct progress *progress);

void meter_erase(const struct meter *meter);

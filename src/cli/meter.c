#include "cli/meter.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "problem/phrase.h"

#define FIRST_PAUSE 1.0
#define PAUSE 0.25
#define ERASE_LINE "\r\033[K"

struct meter meter_start(void)
{
    const double now = clock_now();
    return (struct meter){now, isatty(STDERR_FILENO) ? now + FIRST_PAUSE : INFINITY, false};
}

void meter_show(struct meter *meter, const struct progress *progress)
{
    const double now = clock_now(), spent = now - meter->began;
    if (now < meter->due)
        return;
    meter->due = now + PAUSE;
    if (!progress)
        return;
    const double fraction = fmin((double)progress->done / PROGRESS_WHOLE, 0.999);
    const char *method = progress->method[0] ? progress->method : "solving";
    fprintf(stderr, ERASE_LINE "%.*s: ", (int)sizeof progress->method, method);
    if (fraction > 0)
        fprintf(stderr, "%.1f%% done, %s left", 100 * fraction,
                phrase_duration(fmax(spent / fraction - spent, 2)).text);
    else
        fprintf(stderr, "%.0f s so far", spent);
    meter->shown = true;
}

void meter_erase(const struct meter *meter)
{
    if (meter->shown)
        fputs(ERASE_LINE, stderr);
}

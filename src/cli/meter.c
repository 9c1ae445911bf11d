#include "cli/meter.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "problem/phrase.h"

/* In seconds. A log's lines come ever more slowly: 25 in the first hour, and then 6 in each. */
#define FIRST_PAUSE 1.0
#define TERMINAL_PAUSE 0.25
#define LONGEST_PAUSE 600.0

#define ERASE_LINE "\r\033[K"

struct meter meter_start(bool in_lines)
{
    return (struct meter){in_lines || isatty(STDERR_FILENO) ? FIRST_PAUSE : INFINITY, in_lines};
}

void meter_show(struct meter *meter, const struct progress *progress, double seconds)
{
    if (seconds < meter->due || !progress)
        return;
    meter->due = seconds + (meter->in_lines ? fmin(FIRST_PAUSE + seconds / 3, LONGEST_PAUSE)
                                            : TERMINAL_PAUSE);
    meter->is_drawn = !meter->in_lines;
    const double fraction = fmin((double)progress->done / PROGRESS_WHOLE, 0.999);
    const size_t whole = (size_t)seconds;
    struct buffer line = {0};
    buffer_printf(&line, "%s%zu:%02zu:%02zu %.*s", meter->in_lines ? "gridsolve: " : ERASE_LINE,
                  whole / 3600, whole / 60 % 60, whole % 60, (int)sizeof progress->method,
                  progress->method[0] ? progress->method : "solving");
    if (fraction > 0)
        buffer_printf(&line, ": %.1f%% done, %s left", 100 * fraction,
                      phrase_duration(fmax(seconds / fraction - seconds, 2)).text);
    fprintf(stderr, "%s%s", line.bytes, meter->in_lines ? "\n" : "");
    buffer_free(&line);
}

void meter_erase(const struct meter *meter)
{
    if (meter->is_drawn)
        fputs(ERASE_LINE, stderr);
}

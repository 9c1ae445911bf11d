/* An operation's command: one job, through a pool of one worker. */
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/io.h"
#include "cli/commands.h"
#include "cli/files.h"
#include "cli/meter.h"

/* The loop wakes this often. If twice as long has passed, the process was suspended: by Ctrl+Z,
 * SIGSTOP or a frozen cgroup, not all of which leave any other trace. */
#define TICK_SECONDS 0.05

static void follow(struct pool *pool, struct job *job, struct meter *meter)
{
    for (double last = clock_now(); job->queue;) {
        pool_dispatch(pool);
        struct pollfd watched;
        const double deadline = fmin(pool_deadline(pool), last + TICK_SECONDS);
        const int ready = poll(&watched, pool_watch(pool, &watched), clock_ms_until(deadline));
        const double now = clock_now();
        if (now - last > 2 * TICK_SECONDS || pool_is_stopped(job))
            pool_excuse(job, now - last);
        last = now;
        if (ready >= 0)
            pool_advance(pool, &watched);
        meter_show(meter, pool_progress(job), now - job->submitted);
    }
}

static void exit_by(int signal_number)
{
    _exit(128 + signal_number);
}

/* The first process of a container gets only the signals for which it has a handler. */
static void heed_signals(void)
{
    if (getpid() != 1)
        return;
    signal(SIGINT, exit_by);
    signal(SIGTERM, exit_by);
}

static bool run(const struct options *options, struct quota *quota, struct job *job)
{
    const struct server_config *config = &options->config;
    struct pool_config single = {.slots = 1,
                                 .cores = config->pool.cores,
                                 .threads = config->pool.threads,
                                 .queue_timeout_ms = config->timeout_ms};
    struct pool *pool = pool_start(&single, quota);
    if (!pool)
        return false;
    pool_submit(pool, job);
    struct meter meter = meter_start(options->progress);
    follow(pool, job, &meter);
    meter_erase(&meter);
    pool_stop(pool);
    return true;
}

static int report(const struct job *job, const struct files *files)
{
    if (job->problem.type) {
        files_print_problem(files, &job->problem);
        unsigned status = problem_kinds[job->problem.type].status;
        return status == 422 ? EXIT_LIMIT : status < 500 ? EXIT_BAD_INPUT : EXIT_FAILURE;
    }
    if (io_write(STDOUT_FILENO, buffer_span(&job->answer)))
        return EXIT_SUCCESS;
    perror("gridsolve: cannot write the answer");
    return EXIT_FAILURE;
}

int command_solve(const struct options *options)
{
    heed_signals();
    struct quota quota = {.limit = SIZE_MAX};
    struct job job = {
        .terms = {options->config.timeout_ms, options->config.memory_mb, options->arguments}};
    struct files files = files_read(options, &quota, &job);
    const int status =
        job.problem.type || run(options, &quota, &job) ? report(&job, &files) : EXIT_FAILURE;
    files_close(&files);
    quota_release(&quota, &job.body);
    quota_release(&quota, &job.answer);
    return status;
}

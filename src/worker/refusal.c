#include "worker/refusal.h"

#include "base/alloc.h"

static const struct {
    enum problem_type type;
    const char *sentence;
} plain[] = {
    [REFUSE_CRASH] = {PROBLEM_INTERNAL, "The worker process died while it held this request. It "
                                        "has been replaced; send the request again."},
    [REFUSE_QUEUE_FULL] = {PROBLEM_OVERLOADED,
                           "Every worker is busy and the queue is full. Try again shortly."},
    [REFUSE_CONNECTIONS] = {PROBLEM_OVERLOADED,
                            "The server has too many connections. Try again shortly."},
    [REFUSE_WAITED] = {PROBLEM_OVERLOADED,
                       "The request waited too long in the queue. Try again shortly."},
    [REFUSE_BUFFERS_FULL] = {PROBLEM_OVERLOADED, "The server's buffers are full of other bodies "
                                                 "and answers. Try again shortly."},
    [REFUSE_ANSWER_SIZE] = {PROBLEM_MEMORY_LIMIT,
                            "The answer is larger than all of the server's buffers. Ask for less, "
                            "or raise --buffer-mb."},
    [REFUSE_SHUTDOWN] = {PROBLEM_OVERLOADED, "The server is shutting down. Try again."},
};

bool job_refuse(struct job *job, enum refusal reason)
{
    if (reason == REFUSE_TIME)
        return problem_set(&job->problem, PROBLEM_TIME_LIMIT,
                           "The request was stopped at its time limit of %zu ms.",
                           job->terms.timeout_ms);
    if (reason == REFUSE_MEMORY)
        return problem_set(&job->problem, PROBLEM_MEMORY_LIMIT,
                           "The request was stopped at its memory limit of %zu MB.",
                           job->terms.memory_mb);
    return problem_set(&job->problem, plain[reason].type, "%s", plain[reason].sentence);
}

/* A higher limit is a fix only if the server allows it, and no estimate speaks against it. */
static void name_the_ceiling(struct job *job)
{
    struct problem *problem = &job->problem;
    const bool is_time = problem->type == PROBLEM_TIME_LIMIT;
    const char *flag = is_time ? "--timeout-ms" : "--memory-mb", *unit = is_time ? "ms" : "MB";
    const size_t limit = is_time ? job->terms.timeout_ms : job->terms.memory_mb;
    const size_t ceiling = is_time ? job->most_timeout_ms : job->most_memory_mb;
    const double needed = is_time ? problem->needed * 1000 : problem->needed / MEGABYTE;
    if (job->terms.arguments.are_flags) {
        if (needed < (double)SIZE_MAX) /* which is what none stands for */
            problem_add(problem, "%s raises the limit%s.", flag,
                        is_time ? ", and --timeout-ms none lifts it" : "");
    } else if (limit < ceiling && needed <= (double)ceiling) {
        problem_add(
            problem,
            FIX("Allow more %s", SETTING("%s", "%zu")) " raises it to this server's ceiling (%s).",
            is_time ? "time" : "memory", is_time ? "timeout_ms" : "memory_mb", ceiling, flag);
        problem_phrase(problem, ORIGIN_QUERY);
    } else {
        problem_add(problem, "%zu %s is this server's ceiling, which only its %s can raise.",
                    ceiling, unit, flag);
    }
}

void job_advise(struct job *job, const struct notice *notice)
{
    if (job->problem.type != PROBLEM_TIME_LIMIT && job->problem.type != PROBLEM_MEMORY_LIMIT)
        return;
    name_the_ceiling(job);
    if (notice)
        notice_explain(notice, &job->problem);
}

#include "worker/refusal.h"

static const struct {
    enum problem_type type;
    const char *sentence;
} plain[] = {
    [REFUSE_CRASH] = {PROBLEM_INTERNAL, "The worker process died while it held this request. It "
                                        "has been replaced; send the request again."},
    [REFUSE_QUEUE_FULL] = {PROBLEM_OVERLOADED,
                           "Every worker is busy and the queue is full. Try again shortly."},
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
        return problem_set(
            &job->problem, PROBLEM_TIME_LIMIT,
            "The request was stopped at its time limit of %zu ms. Raise the limit, or send "
            "a smaller problem.",
            job->terms.timeout_ms);
    if (reason == REFUSE_MEMORY)
        return problem_set(
            &job->problem, PROBLEM_MEMORY_LIMIT,
            "The request was stopped at its memory limit of %zu MB. Raise the limit, or "
            "send a smaller problem.",
            job->terms.memory_mb);
    return problem_set(&job->problem, plain[reason].type, "%s", plain[reason].sentence);
}

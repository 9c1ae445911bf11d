/* The problems with which the pool ends a job, and their sentences. */
#pragma once

#include "worker/job.h"

enum refusal {
    REFUSE_TIME,
    REFUSE_MEMORY,
    REFUSE_CRASH,
    REFUSE_QUEUE_FULL,
    REFUSE_CONNECTIONS,
    REFUSE_WAITED,
    REFUSE_BUFFERS_FULL,
    REFUSE_ANSWER_SIZE,
    REFUSE_SHUTDOWN
};

/* Sets the job's problem, and returns false as problem_set() does. */
bool job_refuse(struct job *job, enum refusal reason);

/* If the job's problem is a limit, adds the case that met it, how to raise it, and the cheaper
 * question that the worker's notice names. The notice may be NULL. */
void job_advise(struct job *job, const struct notice *notice);

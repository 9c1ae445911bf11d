#include "worker/scheduler.h"

#include <math.h>

_Static_assert(EXPRESS_BYTES >> (SIZE_CLASSES - 2) == 1, "each size that is tried has a class");

/* Waking a worker costs more than a contest-sized solve, so tiny jobs that wait together go to one
 * worker together. Bundles of 12 gave twice the requests a second of none, and 24 a twentieth more.
 */
enum { BUNDLE_JOBS = 24 };

void scheduler_init(struct scheduler *scheduler, const struct pool_config *config)
{
    scheduler->config = *config;
    for (size_t i = 0; i < SIZE_CLASSES; i++)
        queue_init(&scheduler->classes[i].untried);
    queue_init(&scheduler->lengthy);
}

static size_t class_of(const struct job *job)
{
    return job->body.size ? (size_t)(64 - __builtin_clzll(job->body.size)) : 0;
}

static void leave_queue(struct scheduler *scheduler, struct job *job)
{
    scheduler->accounts[job->account].queued -= job->queue == &scheduler->lengthy;
    queue_leave(job);
}

static struct job *newest_of_the_greediest(const struct scheduler *scheduler)
{
    struct job *found = queue_last(&scheduler->lengthy);
    for (struct job *job = found; job; job = TAILQ_PREV(job, job_list, link))
        if (scheduler->accounts[job->account].queued > scheduler->accounts[found->account].queued)
            found = job;
    return found;
}

/* Untried jobs are not counted: the connections and buffers bound them, and most leave at once. */
struct job *scheduler_admit(struct scheduler *scheduler, struct job *job, bool may_be_quick)
{
    struct account *account = &scheduler->accounts[job->account];
    for (size_t i = 0; i < RECKONINGS; i++)
        account->spent[i] = fmax(account->spent[i], scheduler->clocks[i]);
    if (may_be_quick && job->body.size <= EXPRESS_BYTES) {
        struct size_class *class = &scheduler->classes[class_of(job)];
        class->spent = fmax(class->spent, scheduler->class_clock);
        queue_add(&class->untried, job);
        return NULL;
    }
    queue_add(&scheduler->lengthy, job);
    account->queued++;
    const size_t places = scheduler->config.slots + scheduler->config.queue;
    return scheduler->slots_taken + scheduler->lengthy.length > places
               ? newest_of_the_greediest(scheduler)
               : NULL;
}

struct job *scheduler_oldest(const struct scheduler *scheduler)
{
    struct job *oldest = queue_first(&scheduler->lengthy);
    for (size_t i = 0; i < SIZE_CLASSES; i++) {
        struct job *job = queue_first(&scheduler->classes[i].untried);
        if (job && (!oldest || job->submitted < oldest->submitted))
            oldest = job;
    }
    return oldest;
}

size_t scheduler_waiting(const struct scheduler *scheduler)
{
    size_t waiting = scheduler->lengthy.length;
    for (size_t i = 0; i < SIZE_CLASSES; i++)
        waiting += scheduler->classes[i].untried.length;
    return waiting;
}

bool scheduler_has_others(const struct scheduler *scheduler, const struct job *tried)
{
    for (size_t i = 0; i < SIZE_CLASSES; i++)
        for (const struct job *job = queue_first(&scheduler->classes[i].untried); job;
             job = TAILQ_NEXT(job, link))
            if (i != class_of(tried) || job->account != tried->account)
                return true;
    return false;
}

/* Whether `a` goes before `b`. Where they share a queue, `a` is the newer. */
static bool precedes(const struct scheduler *scheduler, size_t where, const struct job *a,
                     const struct job *b)
{
    const struct account *of_a = &scheduler->accounts[a->account];
    const struct account *of_b = &scheduler->accounts[b->account];
    if (where == IN_SLOTS && of_a->slots != of_b->slots)
        return of_a->slots < of_b->slots;
    if (of_a->spent[where] != of_b->spent[where])
        return of_a->spent[where] < of_b->spent[where];
    if (where == IN_SLOTS)
        return a->submitted < b->submitted;
    if (a->queue != b->queue)
        return scheduler->classes[class_of(a)].spent < scheduler->classes[class_of(b)].spent;
    return of_a == of_b && of_a->newest_is_next >> class_of(a) & 1;
}

/* The first of the queue's jobs and `best`, which may be NULL. */
static struct job *choose(const struct scheduler *scheduler, size_t where,
                          const struct job_queue *queue, struct job *best)
{
    for (struct job *job = queue_first(queue); job; job = TAILQ_NEXT(job, link))
        if (!best || precedes(scheduler, where, job, best))
            best = job;
    return best;
}

/* Returns the job whose turn it is, or NULL, and moves the clocks on to it. */
static struct job *take_turn(struct scheduler *scheduler, size_t where)
{
    struct job *job =
        where == IN_SLOTS ? choose(scheduler, where, &scheduler->lengthy, NULL) : NULL;
    for (size_t i = 0; i < SIZE_CLASSES; i++)
        job = choose(scheduler, where, &scheduler->classes[i].untried, job);
    if (!job)
        return NULL;
    struct account *account = &scheduler->accounts[job->account];
    scheduler->clocks[where] = fmax(scheduler->clocks[where], account->spent[where]);
    if (where == ON_EXPRESS) {
        const size_t class = class_of(job);
        scheduler->class_clock = fmax(scheduler->class_clock, scheduler->classes[class].spent);
        account->newest_is_next ^= 1U << class;
    }
    return job;
}

static bool may_join_a_bundle(const struct scheduler *scheduler, const struct job *job)
{
    return job && job->queue != &scheduler->lengthy && job->body.size <= TINY_BYTES && !job->alone;
}

/* Hands over the job, and those behind it that can share its turn. */
static void hand_over(struct scheduler *scheduler, struct job *job, struct worker *worker)
{
    for (size_t room = may_join_a_bundle(scheduler, job) ? BUNDLE_JOBS : 1; room; room--) {
        struct job *next = TAILQ_NEXT(job, link);
        leave_queue(scheduler, job);
        queue_add(&worker->jobs, job);
        job->worker = worker;
        if (!may_join_a_bundle(scheduler, job = next))
            return;
    }
}

bool scheduler_assign(struct scheduler *scheduler, struct worker *worker)
{
    const struct pool_config *config = &scheduler->config;
    worker->is_express = scheduler->slots_taken == config->slots;
    struct job *job = take_turn(scheduler, worker->is_express ? ON_EXPRESS : IN_SLOTS);
    if (!job)
        return false;
    hand_over(scheduler, job, worker);
    worker->is_try = worker->is_express || worker->jobs.length > 1;
    worker->threads = 1;
    if (!worker->is_try) {
        scheduler->accounts[job->account].slots++;
        const size_t cores = config->cores / ++scheduler->slots_taken;
        worker->threads = (unsigned)min_size(max_size(cores, 1), config->threads);
    }
    return true;
}

void scheduler_detach(struct scheduler *scheduler, struct job *job, double now)
{
    struct worker *worker = job->worker;
    struct account *account = &scheduler->accounts[job->account];
    const double began = worker ? worker->since : now;
    job->queue_seconds = began - job->submitted;
    job->solve_seconds = now - began;
    job->worker = NULL;
    leave_queue(scheduler, job);
    /* The last job of a bundle pays for the whole turn. */
    if (!worker || worker->jobs.length)
        return;
    account->spent[worker->is_express ? ON_EXPRESS : IN_SLOTS] += job->solve_seconds;
    if (worker->is_express)
        scheduler->classes[class_of(job)].spent += job->solve_seconds;
    scheduler->slots_taken -= !worker->is_try;
    account->slots -= !worker->is_try;
}

#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/alloc.h"
#include "base/util.h"

/* Stacks count against the request's memory limit. */
enum { STACK_BYTES = 256 * 1024 };

struct team {
    parallel_task *run;
    void *context;
    size_t count;
    atomic_size_t next_task;
    atomic_uint next_thread;
};

static void *take_tasks(void *shared)
{
    struct team *team = shared;
    unsigned thread = team->next_thread++;
    for (size_t task; (task = team->next_task++) < team->count;)
        team->run(team->context, task, thread);
    return NULL;
}

void parallel_for(unsigned threads, size_t count, parallel_task *run, void *context)
{
    if (threads < 2 || count < 2) {
        for (size_t task = 0; task < count; task++)
            run(context, task, 0);
        return;
    }
    struct team team = {.run = run, .context = context, .count = count};
    size_t wanted = min_size(threads, count) - 1, started = 0;
    pthread_t *others = alloc_array(wanted, sizeof *others);
    pthread_attr_t small_stack;
    pthread_attr_init(&small_stack);
    pthread_attr_setstacksize(&small_stack, STACK_BYTES);
    while (started < wanted && !pthread_create(&others[started], &small_stack, take_tasks, &team))
        started++;
    pthread_attr_destroy(&small_stack);
    take_tasks(&team);
    while (started)
        pthread_join(others[--started], NULL);
    free(others);
}

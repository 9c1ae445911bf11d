#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/mman.h>

#include "base/util.h"

enum { GUARD_BYTES = 64 * 1024, STACK_BYTES = 256 * 1024, MOST_HELPERS = 1023 };

/* A thread other than the caller's. The stacks are mapped here, and kept, so that a worker can tell
 * them from a request's memory. */
static struct helper {
    atomic_bool is_taken;
    char *stack;
    pthread_t thread;
    struct helper *next; /* of the same loop */
} helpers[MOST_HELPERS];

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

/* Returns the bytes that it mapped: 0 if the helper has a stack already, or can get none. */
static size_t map_stack(struct helper *helper)
{
    char *bytes = helper->stack ? MAP_FAILED
                                : mmap(NULL, GUARD_BYTES + STACK_BYTES, PROT_READ | PROT_WRITE,
                                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (bytes == MAP_FAILED)
        return 0;
    mprotect(bytes, GUARD_BYTES, PROT_NONE);
    helper->stack = bytes + GUARD_BYTES;
    return GUARD_BYTES + STACK_BYTES;
}

size_t parallel_reserve(unsigned threads)
{
    size_t bytes = 0;
    for (size_t i = 0; i < min_size(threads - 1, MOST_HELPERS); i++)
        bytes += map_stack(&helpers[i]);
    return bytes;
}

static bool start(struct helper *helper, struct team *team)
{
    if (!helper->stack && !map_stack(helper))
        return false;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, helper->stack, STACK_BYTES);
    const int error = pthread_create(&helper->thread, &attributes, take_tasks, team);
    pthread_attr_destroy(&attributes);
    return !error;
}

void parallel_for(unsigned threads, size_t count, parallel_task *run, void *context)
{
    if (threads < 2 || count < 2) {
        for (size_t task = 0; task < count; task++)
            run(context, task, 0);
        return;
    }
    struct team team = {.run = run, .context = context, .count = count};
    struct helper *started = NULL;
    size_t wanted = min_size(threads, count) - 1;
    for (struct helper *helper = helpers; wanted && helper < helpers + MOST_HELPERS; helper++) {
        if (atomic_exchange(&helper->is_taken, true))
            continue;
        if (!start(helper, &team)) {
            helper->is_taken = false;
            break;
        }
        helper->next = started;
        started = helper;
        wanted--;
    }
    take_tasks(&team);
    for (struct helper *next; started; started = next) {
        next = started->next;
        pthread_join(started->thread, NULL);
        started->is_taken = false;
    }
}

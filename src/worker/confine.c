#include "worker/confine.h"

#include <alloca.h>
#include <fcntl.h>
#include <gmp.h>
#include <malloc.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/parallel.h"
#include "base/span.h"
#include "base/util.h"
#include "worker/frame.h"

/* AddressSanitizer maps terabytes, and keeps what is freed. */
#ifdef __SANITIZE_ADDRESS__
enum { LIMITS_MEMORY = false };
#else
enum { LIMITS_MEMORY = true };
#endif

/* Blocks from this size get a mapping of their own, and go back to the system when freed. */
#define MAPPED_BLOCK MEGABYTE
#define STACK_ROOM MEGABYTE
#define TOLERATED_GROWTH (2 * MEGABYTE)

/* Small blocks in malloc's cache keep the heap from shrinking past threads' freed scratch space.
 * Such holes hold no memory once trimmed, so this much of them is tolerated for each thread. */
#define TOLERATED_HOLES MEGABYTE

/* std::set_new_handler. Without it, CaDiCaL's bad_alloc would be an abort like any other. */
void *set_new_handler(void (*handler)(void)) __asm__("_ZSt15set_new_handlerPFvvE");

static size_t fresh_size, idle_size, address_limit;
static unsigned most_threads = 1;

static size_t mapped_bytes(void)
{
    char text[128];
    int fd = open("/proc/self/statm", O_RDONLY);
    if (fd < 0)
        return 0;
    ssize_t size = read(fd, text, sizeof text);
    close(fd);
    size_t pages = 0;
    if (size > 0)
        span_to_size(span_cut(&(struct span){text, (size_t)size}, ' '), &pages);
    return pages * (size_t)getpagesize();
}

static void *gmp_allocate(size_t size)
{
    return alloc_array(size, 1);
}

static void *gmp_resize(void *block, size_t old_size, size_t size)
{
    (void)old_size;
    return alloc_resize(block, size, 1);
}

static void gmp_free(void *block, size_t size)
{
    (void)size;
    free(block);
}

/* A stack that has to grow at the limit dies of SIGSEGV, so its room is claimed beforehand. */
__attribute__((noinline)) static void claim_stack(void)
{
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    volatile char *room = alloca(min_size(STACK_ROOM, limit.rlim_cur / 2));
    room[0] = 0;
}

/* If the machine runs out all the same, the kernel should end a worker and spare the server. */
static void volunteer_for_oom_killer(void)
{
    int fd = open("/proc/self/oom_score_adj", O_WRONLY);
    if (fd < 0)
        return;
    ssize_t written = write(fd, "1000", 4);
    (void)written;
    close(fd);
}

bool confine_process(void)
{
    closefrom(FRAME_FD + 1);
    /* A terminal or a service manager signals the whole group, but the server decides who stops. */
    signal(SIGHUP, SIG_IGN);
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGPROF, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    prctl(PR_SET_NAME, "gridsolve-work");
    volunteer_for_oom_killer();
    /* A woken worker then leaves the server its core, which gave a fifth more small requests. */
    sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});

    /* An arena for each thread would reserve 64 MB apiece against the limit. */
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, MAPPED_BLOCK);
    mallopt(M_TRIM_THRESHOLD, MAPPED_BLOCK);
    /* All three, because GnuTLS has replaced two by the time main() runs. */
    mp_set_memory_functions(gmp_allocate, gmp_resize, gmp_free);
    set_new_handler(alloc_fail);
    claim_stack();
    fresh_size = idle_size = mapped_bytes();

    return fresh_size && !prctl(PR_SET_PDEATHSIG, SIGKILL) &&
           !prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) && !setrlimit(RLIMIT_CORE, &(struct rlimit){0});
}

static void limit_address_space(size_t bytes)
{
    if (!LIMITS_MEMORY || bytes == address_limit)
        return;
    address_limit = bytes;
    struct rlimit limit;
    getrlimit(RLIMIT_AS, &limit);
    limit.rlim_cur = min_size(address_limit, limit.rlim_max);
    if (setrlimit(RLIMIT_AS, &limit))
        abort();
}

void confine_memory(size_t bytes, unsigned threads)
{
    if (threads > most_threads) {
        most_threads = threads;
        limit_address_space(SIZE_MAX);
        const size_t stacks = parallel_reserve(threads);
        fresh_size += stacks;
        idle_size += stacks;
    }
    limit_address_space(idle_size + bytes);
}

void confine_processor_time(long microseconds)
{
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_usec = microseconds}, NULL);
}

bool confine_settle(void)
{
    malloc_trim(0);
    idle_size = mapped_bytes();
    const size_t holes = min_size(mallinfo2().fordblks, most_threads * TOLERATED_HOLES);
    return idle_size && (!LIMITS_MEMORY || idle_size <= fresh_size + TOLERATED_GROWTH + holes);
}

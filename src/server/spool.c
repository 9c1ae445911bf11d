#include "server/spool.h"

#include <limits.h>
#include <pthread.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/io.h"
#include "base/util.h"

/* Some 500 lines, which is 10 ms of the highest request rate. */
enum { PAGE_BYTES = 128 * 1024, STACK_BYTES = 256 * 1024, FINISH_MS = 300 };

/* The server fills one page while the thread writes the other. The lock is never held in a write.
 */
struct spool {
    pthread_mutex_t lock;
    pthread_cond_t filled;
    size_t size, filling, dropped;
    bool is_writing;
    char pages[2][PAGE_BYTES];
};

static size_t count_lines(struct span text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += text.at[i] == '\n';
    return count;
}

/* Whole lines, in pieces that a pipe keeps together among other writers'. Returns those lost. */
static size_t write_lines(struct span text)
{
    while (text.size) {
        const char *end = memrchr(text.at, '\n', min_size(text.size, PIPE_BUF));
        const struct span piece = span_first(text, end ? (size_t)(end + 1 - text.at) : PIPE_BUF);
        if (!io_write(STDERR_FILENO, piece))
            break;
        text = span_after(text, piece.size);
    }
    return count_lines(text);
}

static void *keep_writing(void *shared)
{
    struct spool *spool = shared;
    pthread_mutex_lock(&spool->lock);
    for (;;) {
        while (!(spool->is_writing = spool->size))
            pthread_cond_wait(&spool->filled, &spool->lock);
        const struct span page = {spool->pages[spool->filling], spool->size};
        spool->filling = !spool->filling;
        spool->size = 0;
        pthread_mutex_unlock(&spool->lock);
        const size_t lost = write_lines(page);
        pthread_mutex_lock(&spool->lock);
        spool->dropped += lost;
    }
    return NULL;
}

struct spool *spool_start(void)
{
    struct spool *spool = alloc_zeroed(1, sizeof *spool);
    pthread_mutex_init(&spool->lock, NULL);
    pthread_cond_init(&spool->filled, NULL);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const int error = pthread_create(&(pthread_t){0}, &attributes, keep_writing, spool);
    pthread_attr_destroy(&attributes);
    if (!error)
        return spool;
    free(spool);
    return NULL;
}

void spool_add(struct spool *spool, struct span line)
{
    pthread_mutex_lock(&spool->lock);
    if (line.size <= PAGE_BYTES - spool->size) {
        memcpy(spool->pages[spool->filling] + spool->size, line.at, line.size);
        spool->size += line.size;
    } else {
        spool->dropped++;
    }
    pthread_mutex_unlock(&spool->lock);
    pthread_cond_signal(&spool->filled);
}

size_t spool_dropped(struct spool *spool)
{
    pthread_mutex_lock(&spool->lock);
    const size_t dropped = spool->dropped;
    pthread_mutex_unlock(&spool->lock);
    return dropped;
}

void spool_finish(struct spool *spool)
{
    for (int ms = 0; ms < FINISH_MS; ms++) {
        pthread_mutex_lock(&spool->lock);
        const bool is_done = !spool->size && !spool->is_writing;
        pthread_mutex_unlock(&spool->lock);
        if (is_done)
            return;
        usleep(1000);
    }
}

#include "worker/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "worker/child.h"
#include "worker/notice.h"

/* A fresh image, not a fork: the worker must not be charged for the server's buffers. */
static bool start_process(pid_t *pid, int socket, int notice)
{
    char program[] = "gridsolve", command[] = CHILD_COMMAND;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, FRAME_FD);
    if (notice >= 0)
        posix_spawn_file_actions_adddup2(&actions, notice, NOTICE_FD);
    else
        posix_spawn_file_actions_addclose(&actions, NOTICE_FD);
    /* main() puts /dev/null in their place. */
    posix_spawn_file_actions_addclose(&actions, STDIN_FILENO);
    posix_spawn_file_actions_addclose(&actions, STDOUT_FILENO);
    int error = posix_spawn(pid, "/proc/self/exe", &actions, NULL,
                            (char *[]){program, command, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    return !error;
}

void worker_spawn(struct worker *worker)
{
    notice_unmap(worker->notice);
    *worker = (struct worker){.spawned = clock_now()};
    queue_init(&worker->jobs);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
        return;
    const int notice = notice_create();
    worker->notice = notice_map(notice);
    if (start_process(&worker->pid, ends[1], notice)) {
        worker->state = WORKER_STARTING;
        worker->fd = ends[0];
        fcntl(worker->fd, F_SETFL, O_NONBLOCK);
    } else {
        close(ends[0]);
    }
    close(ends[1]);
    if (notice >= 0)
        close(notice);
}

static bool is_sending(const struct worker *worker)
{
    return !outbox_is_empty(&worker->outbox);
}

/* A failure to send shows again at the next poll, as the end of the socket. */
void worker_begin(struct worker *worker)
{
    worker->state = WORKER_BUSY;
    worker->since = clock_now();
    for (struct job *job = queue_first(&worker->jobs), *next; job; job = next) {
        next = TAILQ_NEXT(job, link);
        struct order_frame order = {job->terms, worker->threads, worker->is_try, !next,
                                    job->body.size};
        outbox_add(&worker->outbox, &order, sizeof order, buffer_span(&job->body));
    }
    outbox_send(&worker->outbox, worker->fd);
}

struct pollfd worker_watch(const struct worker *worker)
{
    if (worker->state == WORKER_ABSENT)
        return (struct pollfd){.fd = -1};
    if (worker->state == WORKER_DYING)
        return (struct pollfd){.fd = worker->fd}; /* POLLHUP needs no asking */
    return (struct pollfd){worker->fd, is_sending(worker) ? POLLOUT : POLLIN, 0};
}

void worker_pause(struct worker *worker, bool pause)
{
    if (pause != worker->is_paused)
        kill(worker->pid, pause ? SIGSTOP : SIGCONT);
    worker->is_paused = pause;
}

bool worker_is_stopped(const struct worker *worker)
{
    siginfo_t change = {0};
    return !waitid(P_PID, (id_t)worker->pid, &change, WSTOPPED | WNOHANG | WNOWAIT) &&
           change.si_pid;
}

void worker_kill(struct worker *worker)
{
    kill(worker->pid, SIGKILL);
    worker->state = WORKER_DYING;
    worker->is_paused = false;
    outbox_clear(&worker->outbox);
}

int worker_reap(struct worker *worker)
{
    int status = 0;
    if (worker->state == WORKER_ABSENT)
        return status;
    worker_kill(worker);
    waitpid(worker->pid, &status, 0);
    close(worker->fd);
    worker->state = WORKER_ABSENT;
    return status;
}

static enum worker_event learn_fate(struct worker *worker, bool left_unread)
{
    int status = worker_reap(worker);
    if (WIFEXITED(status) && WEXITSTATUS(status) == ALLOC_EXIT_STATUS)
        return WORKER_OUT_OF_MEMORY;
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF && worker->is_try)
        return WORKER_OUT_OF_TURN;
    return left_unread ? WORKER_MISSED_JOB : WORKER_ENDED;
}

/* Where the next bytes from the worker belong. */
static struct iovec next_room(struct worker *worker)
{
    struct reply_frame *reply = &worker->reply;
    if (worker->received < sizeof *reply)
        return (struct iovec){(char *)reply + worker->received, sizeof *reply - worker->received};
    size_t done = worker->received - sizeof *reply;
    if (done == reply->size)
        return (struct iovec){0};
    struct job *job = queue_first(&worker->jobs);
    char *payload = reply->kind == FRAME_PROBLEM ? (char *)&job->problem : job->answer.bytes;
    return (struct iovec){payload + done, reply->size - done};
}

static bool reply_is_expected(const struct worker *worker)
{
    const struct reply_frame *reply = &worker->reply;
    if (!worker->jobs.length)
        return reply->kind == FRAME_READY && !reply->size;
    return reply->kind == FRAME_ANSWER ||
           (reply->kind == FRAME_PROBLEM && reply->size == sizeof(struct problem));
}

static enum worker_event accept_reply(struct worker *worker)
{
    const struct reply_frame *reply = &worker->reply;
    worker->received = 0;
    if (reply->last)
        worker->state = reply->resting ? WORKER_STARTING : WORKER_IDLE;
    if (reply->kind == FRAME_READY)
        return WORKER_NOTHING;
    struct job *job = queue_first(&worker->jobs);
    job->summary = reply->summary;
    job->answer.size = reply->kind == FRAME_ANSWER ? reply->size : 0;
    return WORKER_REPLIED;
}

static enum worker_event receive_more(struct worker *worker, struct quota *quota)
{
    for (struct iovec room; (room = next_room(worker)).iov_len;) {
        ssize_t count = inbox_read(&worker->inbox, worker->fd, room.iov_base, room.iov_len);
        if (count < 0 && errno == EAGAIN)
            return WORKER_NOTHING;
        /* A socket that is closed with bytes unread resets its peer. */
        if (count <= 0)
            return learn_fate(worker, count < 0 || is_sending(worker));
        worker->received += (size_t)count;
        if ((size_t)count < room.iov_len)
            return WORKER_NOTHING;
        if (worker->received != sizeof worker->reply)
            continue;
        if (!reply_is_expected(worker))
            return learn_fate(worker, false);
        if (worker->reply.kind != FRAME_ANSWER)
            continue;
        if (!quota_grow(quota, &queue_first(&worker->jobs)->answer, worker->reply.size))
            return WORKER_NO_ROOM;
    }
    return accept_reply(worker);
}

enum worker_event worker_advance(struct worker *worker, short events, struct quota *quota)
{
    if (worker->state == WORKER_DYING)
        return events & POLLHUP ? learn_fate(worker, false) : WORKER_NOTHING;
    if (!is_sending(worker) || events & (POLLHUP | POLLERR))
        return receive_more(worker, quota);
    outbox_send(&worker->outbox, worker->fd);
    /* A large body makes room for its answer, unless this is only a try. */
    struct job *job = queue_first(&worker->jobs);
    job->gave_up_body = !is_sending(worker) && !worker->is_try && job->body.size > SMALL_BYTES;
    if (job->gave_up_body)
        quota_release(quota, &job->body);
    return WORKER_NOTHING;
}

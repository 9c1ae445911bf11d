#include "server/server.h"

#include <errno.h>
#include <malloc.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "base/random.h"
#include "server/client.h"
#include "server/patrol.h"
#include "server/request.h"

/* Connections above the limit are still accepted, to hear 503 or to ask for /healthz. */
enum { SURPLUS_CONNECTIONS = 128, OWN_DESCRIPTORS = 16 };

/* A shutdown, in seconds from the signal: idle connections may still ask, and hear 503; running
 * solves may finish; the last replies may be read. Docker kills at 10. */
#define STOP_IDLE 0.1
#define STOP_SOLVES 8.0
#define STOP_REPLIES 9.0

enum { WATCH_SIGNALS, WATCH_HTTP, WATCH_LINGER, WATCH_POOL };

struct loop {
    struct server server;
    struct MHD_Daemon *daemon;
    struct pollfd *watched;
    double next_patrol;
    bool trimmed;
};

static double next_deadline(struct loop *loop)
{
    const struct server *server = &loop->server;
    double deadline = pool_deadline(server->pool);
    if (!loop->trimmed || server->client_count || server->linger.count || server->stopping)
        deadline = fmin(deadline, loop->next_patrol);
    MHD_UNSIGNED_LONG_LONG ms;
    if (server->has_brief_waits) /* libmicrohttpd would spin */
        deadline = fmin(deadline, clock_now() + BRIEF_WAIT_SECONDS);
    else if (MHD_get_timeout(loop->daemon, &ms) == MHD_YES)
        deadline = fmin(deadline, clock_now() + (double)ms / 1000);
    return server->has_moved ? 0 : deadline;
}

/* The heap that a burst left behind goes back to the system at the first quiet patrol. */
static void patrol_and_tidy(struct loop *loop, bool quiet)
{
    double now = clock_now();
    if (now < loop->next_patrol)
        return;
    loop->next_patrol = now + PATROL_SECONDS;
    patrol_clients(&loop->server, now);
    if (quiet && !loop->trimmed) {
        malloc_trim(0);
        loop->trimmed = true;
    }
}

/* Waits for something to happen, and handles it. */
static void turn(struct loop *loop)
{
    struct server *server = &loop->server;
    pool_dispatch(server->pool);
    size_t count = WATCH_POOL + pool_watch(server->pool, loop->watched + WATCH_POOL);
    int ready = poll(loop->watched, count, clock_ms_until(next_deadline(loop)));
    if (ready < 0)
        return;
    loop->trimmed &= !ready;
    pool_advance(server->pool, loop->watched + WATCH_POOL);
    if (loop->watched[WATCH_LINGER].revents)
        linger_advance(&server->linger, clock_now());
    patrol_and_tidy(loop, !ready);
    server->has_moved = server->has_brief_waits = false;
    MHD_run(loop->daemon);
}

static void shut_down(struct loop *loop)
{
    struct server *server = &loop->server;
    double start = clock_now();
    server->stopping = true;
    loop->watched[WATCH_SIGNALS].fd = -1;
    /* Without this, the kernel would go on accepting connections that nobody answers. */
    int listener = MHD_quiesce_daemon(loop->daemon);
    shutdown(listener, SHUT_RDWR);
    pool_turn_away(server->pool, false);
    while (clock_now() - start < STOP_REPLIES) {
        double elapsed = clock_now() - start;
        if (elapsed >= STOP_SOLVES) {
            pool_turn_away(server->pool, true);
            patrol_turn_away(server);
        }
        if ((!server->client_count || elapsed >= STOP_IDLE) && !patrol_finds_requests(server))
            break;
        turn(loop);
    }
    /* MHD_stop_daemon() aborts on a suspended connection, even one that is about to resume. */
    pool_turn_away(server->pool, true);
    MHD_run(loop->daemon);
    MHD_stop_daemon(loop->daemon);
    close(listener);
}

/* Raises the limit on descriptors as far as it goes, and returns the connections that fit in it. */
static size_t fit_connections(const struct server_config *config)
{
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    size_t spare = SURPLUS_CONNECTIONS + LINGER_CAPACITY + OWN_DESCRIPTORS + config->pool.slots;
    size_t room = files.rlim_cur > 2 * spare ? files.rlim_cur - spare : files.rlim_cur / 2;
    return min_size(config->max_connections, room);
}

static struct MHD_Daemon *start_daemon(struct server *server, int listener)
{
    return MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
                            request_advance, NULL,                                   //
                            MHD_OPTION_LISTEN_SOCKET, listener,                      //
                            MHD_OPTION_NOTIFY_CONNECTION, client_notify, server,     //
                            MHD_OPTION_URI_LOG_CALLBACK, request_check_target, NULL, //
                            MHD_OPTION_UNESCAPE_CALLBACK, request_unescape, NULL,    //
                            MHD_OPTION_NOTIFY_COMPLETED, request_complete, NULL,     //
                            MHD_OPTION_CONNECTION_LIMIT,
                            (unsigned)(server->client_limit + SURPLUS_CONNECTIONS), MHD_OPTION_END);
}

static int watch_signals(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGTTOU, SIG_IGN); /* a log line from the background would stop the process */
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGINT);
    struct sigaction hangup;
    if (!sigaction(SIGHUP, NULL, &hangup) && hangup.sa_handler != SIG_IGN) /* as under nohup */
        sigaddset(&stops, SIGHUP);
    sigprocmask(SIG_BLOCK, &stops, NULL);
    return signalfd(-1, &stops, SFD_CLOEXEC);
}

/* A quiet server starts no spool: a second thread makes each of its system calls dearer. */
static bool start_log(struct server *server, const union address *address)
{
    struct buffer line = {0};
    buffer_printf(&line, "listening on http://%s\n", address_format(&address->any).text);
    if (server->config->quiet)
        fputs(line.bytes, stderr);
    else if ((server->log = spool_start()))
        spool_add(server->log, buffer_span(&line));
    buffer_free(&line);
    return server->config->quiet || server->log;
}

static bool serve(struct loop *loop, const union address *address, int listener)
{
    struct server *server = &loop->server;
    int signals = watch_signals();
    server->linger.epoll_fd = epoll_create1(EPOLL_CLOEXEC);
    if (signals < 0 || server->linger.epoll_fd < 0 ||
        !(loop->daemon = start_daemon(server, listener)) || !start_log(server, address)) {
        perror("gridsolve: cannot start the HTTP server");
        return false;
    }
    int http = MHD_get_daemon_info(loop->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    loop->watched = alloc_array(WATCH_POOL + server->config->pool.slots + 1, sizeof *loop->watched);
    loop->watched[WATCH_SIGNALS] = (struct pollfd){signals, POLLIN, 0};
    loop->watched[WATCH_HTTP] = (struct pollfd){http, POLLIN, 0};
    loop->watched[WATCH_LINGER] = (struct pollfd){server->linger.epoll_fd, POLLIN, 0};
    while (!loop->watched[WATCH_SIGNALS].revents)
        turn(loop);
    shut_down(loop);
    if (server->log)
        spool_finish(server->log);
    free(loop->watched);
    return true;
}

bool server_run(const struct server_config *config)
{
    /* Fixed, because glibc would raise it after each large body, and then keep such blocks. */
    mallopt(M_MMAP_THRESHOLD, MEGABYTE);
    mallopt(M_TRIM_THRESHOLD, MEGABYTE);
    struct loop loop = {.server = {.config = config,
                                   .quota.limit = config->buffer_mb * MEGABYTE,
                                   .client_limit = fit_connections(config)}};
    struct server *server = &loop.server;
    server->id_seed = random_fresh_seed();
    server->account_seed = random_fresh_seed();

    union address address;
    address_parse(config->host, config->port, &address);
    int listener = address_listen(&address);
    if (listener < 0) {
        const char *cause = strerror(errno);
        fprintf(stderr, "gridsolve: cannot listen on %s: %s. Check --host and --port.\n",
                address_format(&address.any).text, cause);
        return false;
    }
    server->pool = pool_start(&config->pool, &server->quota);
    if (!server->pool)
        return false;
    bool served = serve(&loop, &address, listener);
    pool_stop(server->pool);
    return served;
}

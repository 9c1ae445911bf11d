/* The most that libmicrohttpd can do on one thread: read a body, and send a fixed reply. Prints its
 * port, and serves until standard input ends. */
#include <arpa/inet.h>
#include <microhttpd.h>
#include <stdio.h>

static enum MHD_Result handle(void *response, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *piece,
                              size_t *piece_size, void **context)
{
    if (*context && !*piece_size)
        return MHD_queue_response(connection, MHD_HTTP_OK, response);
    *context = connection;
    *piece_size = 0;
    return MHD_YES;
}

int main(void)
{
    static char body[] = "{\"count\":\"2\"}\n";
    struct MHD_Response *response =
        MHD_create_response_from_buffer(sizeof body - 1, body, MHD_RESPMEM_PERSISTENT);
    struct sockaddr_in loopback = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct MHD_Daemon *daemon =
        MHD_start_daemon(MHD_USE_EPOLL_INTERNAL_THREAD, 0, NULL, NULL, handle, response,
                         MHD_OPTION_SOCK_ADDR, &loopback, MHD_OPTION_END);
    if (!daemon)
        return 1;
    printf("%u\n", MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    fflush(stdout);
    getchar();
    MHD_stop_daemon(daemon);
    return 0;
}

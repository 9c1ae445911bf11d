/* A request from its headers to its end, as libmicrohttpd's callbacks see it. */
#pragma once

#include <microhttpd.h>

/* MHD_OPTION_URI_LOG_CALLBACK. It refuses a target that libmicrohttpd would drop in silence. */
void *request_check_target(void *unused, const char *target, struct MHD_Connection *connection);

/* Called for the headers, each piece of the body, its end, and again until a solve is done. */
enum MHD_Result request_advance(void *unused, struct MHD_Connection *connection, const char *target,
                                const char *method, const char *version, const char *piece,
                                size_t *piece_size, void **context);

/* MHD_OPTION_NOTIFY_COMPLETED: counts, logs and frees. */
void request_complete(void *unused, struct MHD_Connection *connection, void **context,
                      enum MHD_RequestTerminationCode code);

/* MHD_OPTION_UNESCAPE_CALLBACK. It leaves text with %00 as it is, which a NUL would cut short. */
size_t request_unescape(void *unused, struct MHD_Connection *connection, char *text);

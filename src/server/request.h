/* A request from its headers to its end, as libmicrohttpd's callbacks see it. */
#pragma once

#include <microhttpd.h>

/* Called for the headers, for each piece of the body, at its end, and again after a solve. */
enum MHD_Result request_advance(void *front, struct MHD_Connection *connection, const char *path,
                                const char *method, const char *version, const char *piece,
                                size_t *piece_size, void **context);

/* MHD_OPTION_NOTIFY_COMPLETED: counts, logs and frees. `shared` is the front. */
void request_complete(void *shared, struct MHD_Connection *connection, void **context,
                      enum MHD_RequestTerminationCode code);

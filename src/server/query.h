/* The query string of a solving route. */
#pragma once

#include <microhttpd.h>

#include "worker/job.h"

/* `terms` arrives with its route, and with the ceilings as its limits. */
bool query_read(struct MHD_Connection *connection, struct job_terms *terms,
                struct problem *problem);

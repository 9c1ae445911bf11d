/* The life of a worker process: one request after another, each under its limits. */
#pragma once

/* The command, hidden from users, with which the server starts its own binary as a worker. */
#define CHILD_COMMAND "internal-worker"

/* The most memory that a request gets in a try. */
enum { EXPRESS_MB = 16 };

/* The clock of a try counts processor time, so that a busy machine cannot push a quick request
 * behind the long ones. */
#define EXPRESS_MICROSECONDS 20000

/* Returns the exit status. */
int child_main(void);

/* Many requests in one body, a line each. */
#pragma once

#include "api/api.h"

/* For a call whose body is decoded. Each line of the answer is what its request would get alone. A
 * request that meets a limit ends the whole call with its problem. */
bool batch_answer(struct call *call);

/* Tries a fix before it is offered, by reading the request again with it. */
#pragma once

#include "api/api.h"

/* Rewrites the fixes in the call's problem, or else in its notes. One that is accepted stays. One
 * that is refused with further fixes is joined to those that are accepted. Any other is left as a
 * mention, and so are those that a large body has no tries for. */
void fixes_try(struct call *call);

/* In a trial, puts the settings that are being tried into the fields. */
bool fixes_override(struct call *call);

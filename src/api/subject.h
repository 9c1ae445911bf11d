/* A call's grid, board or picture: from its field, or from a body that is just that. */
#pragma once

#include "api/call.h"
#include "input/formats/contest.h"

/* Gives the alphabet the call's legend, and starts a reader that borrows it. The caller frees the
 * reader's input in any case. */
bool subject_start(struct call *call, struct alphabet *alphabet, struct reader *reader);

/* Whether there is one, as `field` or as the body. */
bool subject_is_given(const struct call *call, const struct value *field);

/* Reads it into `reader->input`, and checks it against `n` and `m`. If the body is a contest file
 * that is to be answered as one, its cases go to `contest` instead, and the answer becomes text.
 * `contest` is zeroed, or NULL for an operation that has none. */
bool subject_read(struct call *call, const struct value *field, struct reader *reader,
                  struct contest *contest);

/* Whether the answer is to show the input, and whether it is to show no more. */
bool subject_is_echoed(const struct call *call);
bool subject_is_only_read(const struct call *call);

/* Adds the names of its rows and columns, if it has any, to the open object. */
void subject_echo_names(struct call *call, const struct input *input);

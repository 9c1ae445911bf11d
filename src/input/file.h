/* Decides whether a text is a contest file or one grid. */
#pragma once

#include "input/formats/contest.h"
#include "input/json.h"

/* A body that is not JSON, and what was asked beside it. */
struct file {
    struct span text;
    bool has_fields; /* which a contest's answer has no place for */
    bool has_k;
    bool is_upload; /* so that curl may have stripped its line ends */
};

/* Fills `reader->input`, or a zeroed `contest` if the file is to be answered as one. `contest` is
 * NULL where there is no such answer. */
bool file_read(struct reader *reader, const struct file *file, struct contest *contest);

/* As input_read_json(), for a field. That holds one grid, so a contest file of several is refused.
 */
bool file_read_field(struct reader *reader, const cJSON *value);

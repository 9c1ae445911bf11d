/* What a call offers its operation. Sentences may hold a SETTING. */
#pragma once

#include "api/api.h"
#include "base/json_writer.h"

/* Adds a note: what was assumed, and how to say otherwise. */
void call_note(struct call *call, const char *sentence);

/* Answers a call whose body is decoded, and is one request. */
bool call_answer(struct call *call);

/* Ends the reading: tries the fixes that the problem or the notes name so far, and frees the body
 * and its JSON. A trial runs the operation again, which must then stop at subject_is_only_read().
 */
void call_release_body(struct call *call);

/* Names what solved it, for Server-Timing and the log. */
void call_name_method(struct call *call, const char *method);

/* Puts the request's seed, or a new one, into the context, and has the answer state it. */
void call_use_chance(struct call *call);

/* Names a cheaper question than the one about to be solved, to be added if that meets a limit. The
 * latest call counts, and "" takes it back. */
void call_advise(struct call *call, const char *advice);

/* These set the problem for work, such as "This count", that is estimated to pass a limit, and
 * return false. The pool adds how to raise the limit, and the advice. */
bool call_refuse_time(struct call *call, const char *work, double seconds);
bool call_refuse_memory(struct call *call, const char *work, double bytes);

/* Says which case of a contest file comes next, to be named if it meets a limit. */
void call_begin_case(struct call *call, size_t index, size_t line);

/* Makes the answer plain text, and empty. */
void call_answer_in_text(struct call *call);

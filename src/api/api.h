/* From a request's body to its answer's. With fields.h, the folder's public header. */
#pragma once

#include "api/fields.h"
#include "base/context.h"

/* What a call says of itself as it runs, to explain it if it is stopped from outside. */
struct notice {
    struct progress progress;
    size_t line;        /* of a contest case or a batch's request; else 0 */
    size_t case_number; /* of a contest file; else 0 */
    char advice[512];   /* on a cheaper question; it may hold a SETTING */
    enum origin origin;
};

/* Completes the problem of a limit: the line that met it goes before the detail, and the advice
 * after it and into the fixes. The notice may be that of a worker which was killed as it wrote. */
void notice_explain(const struct notice *notice, struct problem *problem);

enum answer_form { ANSWER_JSON, ANSWER_TEXT, ANSWER_LINES };

/* For Content-Type. */
extern const char *const answer_media_types[];

enum { NOTE_BYTES = 640 };

struct call {
    /* Set by the caller, who zeroes the rest. */
    const struct arguments *arguments;
    struct buffer body;     /* taken over, and freed once read to leave its memory to the solver */
    struct context context; /* its budget and patience */
    struct notice *notice;  /* zeroed */

    /* The result: an answer, which the caller frees, or a problem. */
    struct buffer answer;
    enum answer_form form;
    char note[NOTE_BYTES]; /* for Gridsolve-Note: printable ASCII, and empty unless it is text */
    char method[64];
    struct problem problem;

    /* For the operation; see call.h. */
    struct fields fields;
    struct json json;
    enum origin origin;
    struct buffer notes; /* sentences, each ended by a line feed */
    bool used_chance;
    size_t unread;      /* the size of the body, until call_release_body() */
    struct span trying; /* in the trial of a fix: its settings, which override the fields */
};

/* One thing that can be asked, by a route or by a command. */
struct operation {
    const char *path, *command, *summary;
    const char *subject;  /* the field that a body which is not a JSON object stands for */
    const char *stand_in; /* a field with which the body may be empty, or NULL */

    /* Adds members to the open object in `answer`, or returns false with the problem set. */
    bool (*run)(struct call *call);

    bool takes_lines; /* its body is decoded, and left to it as text */
};

extern const struct operation api_operations[OPERATION_COUNT];

/* Returns whether there is an answer. Notes also go to stderr if the arguments are flags. */
bool api_answer(struct call *call);

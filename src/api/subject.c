#include "api/subject.h"

#include "api/value.h"
#include "input/file.h"
#include "input/legend.h"
#include "input/text.h"

bool subject_start(struct call *call, struct alphabet *alphabet, struct reader *reader)
{
    const struct value *header = &call->fields.header, *legend = &call->fields.legend;
    *reader = (struct reader){
        .alphabet = alphabet,
        .field = call->json.root ? api_operations[call->arguments->operation].subject : NULL,
        .header = !header->given ? HEADER_UNSAID
                  : header->on   ? HEADER_YES
                                 : HEADER_NO,
        .room = call->context.budget.bytes,
        .notes = &call->notes,
        .problem = &call->problem};
    return !legend->given ||
           (legend->text.at ? legend_read_text(legend->text, alphabet, &call->problem)
                            : legend_read_object(legend->json, alphabet, &call->problem));
}

bool subject_is_given(const struct call *call, const struct value *field)
{
    return cJSON_IsObject(call->json.root) ? field->given
                                           : span_trim(buffer_span(&call->body), TEXT_BLANKS).size;
}

static bool check_side(struct call *call, const struct value *side, const char *name, size_t actual,
                       const char *lines)
{
    return !side->given || side->number == actual ||
           problem_at(&call->problem, (struct place){.field = name},
                      "does not match the number of %s, which is %zu. Correct it or leave it out.",
                      lines, actual);
}

static bool check_sides(struct call *call, const struct matrix *cells)
{
    const struct value *n = &call->fields.n, *m = &call->fields.m;
    if (!check_side(call, n, "n", cells->rows, "rows") ||
        !check_side(call, m, "m", cells->cols, "columns"))
        return false;
    return !n->given || m->given || cells->rows == cells->cols ||
           problem_at(&call->problem, (struct place){.field = "n"},
                      "alone it declares a square, but the size is %zu by %zu. Add " SETTING(
                          "m", "%zu") ".",
                      cells->rows, cells->cols, cells->cols);
}

/* Whether a field asks for more than a contest's answer can give. */
static bool asks_for_more(struct call *call)
{
    for (const struct field *field = field_table; field->name; field++) {
        const struct value *value = value_in(&call->fields, field);
        if (value->given && value != &call->fields.rule && value != &call->fields.encoding)
            return true;
    }
    return false;
}

static bool read_body(struct call *call, struct reader *reader, struct contest *contest)
{
    const struct file file = {buffer_span(&call->body), .has_fields = asks_for_more(call),
                              .has_k = call->fields.k.given,
                              .is_upload = call->origin != ORIGIN_FLAGS};
    if (!file_read(reader, &file, contest))
        return false;
    if (contest && contest->is_answered)
        call_answer_in_text(call);
    if (contest && call->trying.at)
        contest_free(contest);
    return true;
}

bool subject_read(struct call *call, const struct value *field, struct reader *reader,
                  struct contest *contest)
{
    const cJSON *root = call->json.root;
    const bool read = root ? file_read_field(reader, cJSON_IsObject(root) ? field->json : root)
                           : read_body(call, reader, contest);
    return read && check_sides(call, &reader->input.cells);
}

bool subject_is_only_read(const struct call *call)
{
    return call->trying.at || (call->fields.solve.given && !call->fields.solve.on);
}

bool subject_is_echoed(const struct call *call)
{
    return !call->trying.at && (call->fields.echo.on || subject_is_only_read(call));
}

void subject_echo_names(struct call *call, const struct input *input)
{
    for (enum side side = ROWS; side <= COLS; side++) {
        const struct names *names = &input->names[side];
        if (!names->count)
            continue;
        json_open_array(&call->answer, side == ROWS ? "row_names" : "col_names");
        for (size_t line = 0; line < names->count; line++)
            json_put_text(&call->answer, NULL, names_at(names, line));
        json_close_array(&call->answer);
    }
}

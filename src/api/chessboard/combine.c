/* Adds up the lines of a count's parts. It plans nothing, so it serves the parts of any release. */
#include <assert.h>
#include <inttypes.h>

#include "api/chessboard/parts.h"
#include "api/chessboard/parts_line.h"
#include "base/alloc.h"
#include "base/poly.h"

/* Of the list of missing parts, so that the rest of the problem has room. */
enum { MOST_LIST_BYTES = 450 };

struct found_part {
    size_t part, line;
    uint64_t check;
    struct span text;
};

struct combining {
    struct part_line total; /* the first line, and later the sum of all */
    struct found_part *found;
    size_t count, room;
};

static bool is_same_job(const struct part_line *a, const struct part_line *b)
{
    return a->job == b->job && a->parts == b->parts && a->has_k == b->has_k && a->k == b->k &&
           a->size == b->size && formula_equals(&a->formula, &b->formula);
}

static bool check_line(struct combining *all, struct found_part found, struct problem *problem)
{
    const struct place at = {.line = found.line};
    struct part_line line;
    const char *fault = part_line_read(found.text, &line, &found.check);
    const bool belongs = !fault && (!all->count || is_same_job(&all->total, &line));
    if (belongs && !all->count)
        all->total = line;
    else
        formula_free(&line.formula);
    if (fault)
        return problem_at(problem, at, "%s", fault);
    if (!belongs)
        return problem_at(problem, at,
                          "this part is of another job, %016" PRIx64 " in %zu parts, while the "
                          "first is of %016" PRIx64 " in %zu. All need the same board, question "
                          "and number of parts, and releases that split them alike.",
                          line.job, line.parts, all->total.job, all->total.parts);
    found.part = line.part;
    all->found = alloc_grow(all->found, &all->room, all->count + 1, sizeof found);
    all->found[all->count++] = found;
    return true;
}

/* Files that are joined may each bring a byte-order mark. */
static struct span trim(struct span line)
{
    static const char mark[] = "\xef\xbb\xbf";
    if (span_starts_with(line, mark))
        line = span_after(line, strlen(mark));
    return span_trim(line, " \t\r");
}

static bool check_lines(struct combining *all, struct span body, struct problem *problem)
{
    for (size_t line = 1; body.at; line++) {
        const struct span text = trim(span_cut(&body, '\n'));
        if (text.size && !check_line(all, (struct found_part){.line = line, .text = text}, problem))
            return false;
    }
    return all->count || problem_set(problem, PROBLEM_INVALID_REQUEST,
                                     "There is no part to combine. Give one line for each.");
}

static int by_part(const void *a, const void *b)
{
    const struct found_part *x = a, *y = b;
    return x->part != y->part ? (x->part > y->part) - (x->part < y->part)
                              : (x->line > y->line) - (x->line < y->line);
}

/* Leaves each part once, in order. */
static bool drop_repeats(struct combining *all, struct problem *problem)
{
    assert(all->found);
    qsort(all->found, all->count, sizeof *all->found, by_part);
    size_t kept = 1;
    for (size_t i = 1; i < all->count; i++) {
        const struct found_part next = all->found[i], last = all->found[kept - 1];
        if (next.part != last.part)
            all->found[kept++] = next;
        else if (next.check != last.check)
            return problem_at(problem, (struct place){.line = next.line},
                              "part %zu comes twice, and the two differ. One of them is wrong: "
                              "delete both, and run that part again.",
                              next.part);
    }
    all->count = kept;
    return true;
}

/* Names the missing parts as a scheduler takes them: 3,7,12-15. */
static bool check_complete(const struct combining *all, struct problem *problem)
{
    const size_t parts = all->total.parts, missing = parts - all->count;
    if (!missing)
        return true;
    struct buffer list = {0};
    size_t listed = 0;
    for (size_t i = 0; i <= all->count && list.size < MOST_LIST_BYTES; i++) {
        const size_t first = i ? all->found[i - 1].part + 1 : 0;
        const size_t end = i < all->count ? all->found[i].part : parts;
        if (first < end)
            buffer_printf(&list, "%s%zu", list.size ? "," : "", first);
        if (first + 1 < end)
            buffer_printf(&list, "-%zu", end - 1);
        listed += end - first;
    }
    problem_set(problem, PROBLEM_INVALID_REQUEST, "%zu of %zu parts %s missing: %.*s.", missing,
                parts, missing == 1 ? "is" : "are", (int)list.size, list.bytes);
    if (listed < missing)
        problem_add(problem, "These are the first %zu; combine again for the rest.", listed);
    buffer_free(&list);
    return false;
}

static void add_up(struct combining *all)
{
    const size_t first_part = all->total.part;
    for (size_t i = 0; i < all->count; i++) {
        struct part_line line = {0};
        if (i != first_part && !part_line_read(all->found[i].text, &line, &all->found[i].check))
            formula_add_shares(&all->total.formula, &line.formula);
        formula_free(&line.formula);
    }
}

static void put_answer(struct buffer *out, const struct part_line *total)
{
    const size_t terms = total->formula.steps[total->formula.count - 1].hi + 1;
    mpz_t *counts = formula_evaluate(&total->formula), other;
    mpz_init(other);
    if (total->has_k)
        json_put_size(out, "k", total->k);
    if (total->size) {
        json_open_array(out, "rook_numbers");
        for (size_t k = 0; k < total->size; k++)
            json_put_count(out, NULL, k < terms ? counts[k] : other);
        json_close_array(out);
    } else {
        for (size_t k = 0; k < terms; k++)
            mpz_add(other, other, counts[k]);
        json_put_count(out, "count", other);
    }
    mpz_clear(other);
    poly_free(counts, terms);
}

bool answer_combine(struct call *call)
{
    struct combining all = {0};
    const bool is_whole = check_lines(&all, buffer_span(&call->body), &call->problem) &&
                          drop_repeats(&all, &call->problem) &&
                          check_complete(&all, &call->problem);
    if (is_whole) {
        call_name_method(call, "combine");
        add_up(&all);
        put_answer(&call->answer, &all.total);
    }
    formula_free(&all.total.formula);
    free(all.found);
    return is_whole;
}

#include "cli/files.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/io.h"
#include "worker/refusal.h"

/* Unless it fails, it leaves room for one more byte. */
static bool read_all(int fd, struct quota *quota, struct job *job)
{
    struct buffer *body = &job->body;
    for (ssize_t count = 1; count; body->size += (size_t)count) {
        /* No worker could take in more, and the input may be endless. */
        if (body->size > job->terms.memory_mb * MEGABYTE ||
            (body->size == body->capacity &&
             !quota_grow(quota, body, body->size + body->size / 2 + SMALL_BYTES))) {
            job_refuse(job, REFUSE_MEMORY);
            job_advise(job, NULL);
            break;
        }
        count = io_read(fd, body->bytes + body->size, body->capacity - body->size);
        if (count < 0)
            return false;
    }
    return true;
}

static bool is_standard_input(const char *name)
{
    return !strcmp(name, "-");
}

static const char *shown(const char *name)
{
    return is_standard_input(name) ? "standard input" : name;
}

static bool append(const char *name, struct quota *quota, struct job *job)
{
    const int fd = is_standard_input(name) ? dup(STDIN_FILENO) : open(name, O_RDONLY);
    if (fd < 0 || !read_all(fd, quota, job))
        problem_set(&job->problem, PROBLEM_INVALID_REQUEST, "cannot read %s: %s.", shown(name),
                    strerror(errno));
    if (fd >= 0)
        close(fd);
    return !job->problem.type;
}

/* Ends the last line of the file that began at `start`, and returns the number of its lines. */
static size_t end_lines(struct buffer *body, size_t start)
{
    if (body->size > start && body->bytes[body->size - 1] != '\n')
        body->bytes[body->size++] = '\n';
    size_t lines = 0;
    for (size_t i = start; i < body->size; i++)
        lines += body->bytes[i] == '\n';
    return lines;
}

struct files files_read(const struct options *options, struct quota *quota, struct job *job)
{
    struct files files = {options->files, options->file_count};
    if (!files.count && arguments_need_a_body(&options->arguments))
        append("-", quota, job);
    if (files.count && api_operations[options->arguments.operation].takes_lines)
        files.first_lines = alloc_zeroed(files.count, sizeof *files.first_lines);
    for (size_t i = 0, line = 1; i < files.count; i++) {
        const size_t start = job->body.size;
        if (!append(files.names[i], quota, job) || !files.first_lines)
            break;
        files.first_lines[i] = line;
        line += end_lines(&job->body, start);
    }
    return files;
}

void files_print_problem(const struct files *files, const struct problem *problem)
{
    char place[32];
    snprintf(place, sizeof place, "line %zu", problem->line);
    const char *at = strstr(problem->detail, place);
    if (!files->first_lines || !problem->line || !at) {
        fprintf(stderr, "gridsolve: %s\n", problem->detail);
        return;
    }
    size_t file = files->count - 1;
    while (files->first_lines[file] > problem->line)
        file--;
    fprintf(stderr, "gridsolve: %.*s%s, line %zu%s\n", (int)(at - problem->detail), problem->detail,
            shown(files->names[file]), problem->line - files->first_lines[file] + 1,
            at + strlen(place));
}

void files_close(struct files *files)
{
    free(files->first_lines);
}

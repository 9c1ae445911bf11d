#include "cli/machine.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <unistd.h>

#include "base/alloc.h"
#include "worker/child.h"

static FILE *open_in(const char *directory, const char *name)
{
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%s/%s", directory, name);
    return fopen(path, "re");
}

/* The word at `index` in a cgroup's file; SIZE_MAX for "max", -1, or no such file. */
static size_t read_limit(const char *directory, const char *name, int index)
{
    char text[64] = "";
    FILE *file = open_in(directory, name);
    if (!file)
        return SIZE_MAX;
    struct span rest = {text, fread(text, 1, sizeof text, file)}, word = {0};
    fclose(file);
    for (int i = 0; i <= index; i++)
        word = span_word(&rest, " \n");
    size_t limit;
    return span_to_size(word, &limit) ? limit : SIZE_MAX;
}

/* The number after `key` at the start of a line of a file; SIZE_MAX if there is none. */
static size_t read_statistic(const char *directory, const char *name, const char *key)
{
    char line[128];
    FILE *file = open_in(directory, name);
    size_t number = SIZE_MAX;
    while (file && fgets(line, sizeof line, file)) {
        struct span rest = span_of(line);
        if (span_is(span_word(&rest, " "), key))
            span_to_size(span_word(&rest, " \n"), &number);
    }
    if (file)
        fclose(file);
    return number;
}

static void limit_cores(struct machine *machine, size_t quota, size_t period)
{
    if (quota != SIZE_MAX && period && period != SIZE_MAX)
        machine->cores = min_size(machine->cores, max_size((quota + period - 1) / period, 1));
}

static void limit_memory(struct machine *machine, size_t bytes)
{
    /* Version 1 writes "no limit" as a number near 2^63. */
    if (bytes < SIZE_MAX / 4)
        machine->memory_mb = min_size(machine->memory_mb, bytes / MEGABYTE);
}

/* The files of both versions are tried: those of the other are simply not there. */
static void read_group(struct machine *machine, const char *group)
{
    limit_memory(machine, read_limit(group, "memory.max", 0));
    limit_memory(machine, read_limit(group, "memory.limit_in_bytes", 0));
    /* This one also knows of ancestors that are not mounted. */
    limit_memory(machine, read_statistic(group, "memory.stat", "hierarchical_memory_limit"));
    limit_cores(machine, read_limit(group, "cpu.max", 0), read_limit(group, "cpu.max", 1));
    limit_cores(machine, read_limit(group, "cpu.cfs_quota_us", 0),
                read_limit(group, "cpu.cfs_period_us", 0));
}

/* A line is "id:controllers:path". Every ancestor's limit binds too, and in a container only the
 * top of the path may be mounted. */
static void read_hierarchy(struct machine *machine, const char *root, struct span line)
{
    span_cut(&line, ':');
    struct span controllers = line.at ? span_cut(&line, ':') : line;
    if (!line.at)
        return;
    for (struct span path = span_trim_end(line, "/\n");;) {
        char group[PATH_MAX];
        snprintf(group, sizeof group, "%s/sys/fs/cgroup/%.*s%.*s", root, (int)controllers.size,
                 controllers.at, (int)path.size, path.at);
        read_group(machine, group);
        const char *slash = memrchr(path.at, '/', path.size);
        if (!slash)
            return;
        path.size = (size_t)(slash - path.at);
    }
}

struct machine machine_probe(const char *root)
{
    cpu_set_t usable;
    long cores = sched_getaffinity(0, sizeof usable, &usable) ? sysconf(_SC_NPROCESSORS_ONLN)
                                                              : CPU_COUNT(&usable);
    struct machine machine = {cores > 1 ? (size_t)cores : 1, SIZE_MAX};
    const size_t kilobytes = read_statistic(root, "proc/meminfo", "MemTotal:");
    if (kilobytes != SIZE_MAX)
        machine.memory_mb = kilobytes / 1024;
    char text[PATH_MAX];
    FILE *groups = open_in(root, "proc/self/cgroup");
    if (!groups)
        return machine;
    while (fgets(text, sizeof text, groups))
        read_hierarchy(&machine, root, span_of(text));
    fclose(groups);
    return machine;
}

/* In MB. An idle process holds about 1 of its own, and all share about 8 of libraries. A connection
 * has 32 KiB in libmicrohttpd, and as much again is allowed for the kernel. */
enum { SHARED_MB = 12, PROCESS_MB = 2, CONNECTIONS_PER_MB = 16, USEFUL_MB = 64 };

static void fill(size_t *setting, size_t most, size_t room)
{
    if (!*setting)
        *setting = max_size(min_size(most, room), 1);
}

void machine_fill_defaults(struct machine machine, struct server_config *config)
{
    size_t total = machine.memory_mb;
    struct pool_config *pool = &config->pool;
    fill(&config->buffer_mb, 256, total / 4);
    fill(&config->max_connections, 1024, total);
    size_t server = SHARED_MB + PROCESS_MB + EXPRESS_MB + config->buffer_mb +
                    config->max_connections / CONNECTIONS_PER_MB;
    size_t left = excess(total, server + total / 16);
    fill(&pool->slots, machine.cores,
         left / ((config->memory_mb ? config->memory_mb : USEFUL_MB) + PROCESS_MB));
    fill(&config->memory_mb, 512, excess(left / pool->slots, PROCESS_MB));
    fill(&pool->threads, machine.cores, SIZE_MAX);
    pool->cores = max_size(machine.cores, pool->threads);
}

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "cli/machine.h"
#include "support/unit.h"
#include "worker/child.h"

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    return remove(path);
}

static void write_file(const char *root, const char *name, const char *text)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

/* Probes a tree made from pairs of name and text, ended by NULL. */
static struct machine probe(const char *const *files)
{
    char root[] = "/tmp/gridsolve-cgroup-XXXXXX";
    assert_non_null(mkdtemp(root));
    for (; *files; files += 2)
        write_file(root, files[0], files[1]);
    struct machine machine = machine_probe(root);
    nftw(root, remove_entry, 8, FTW_DEPTH);
    return machine;
}

static void version_2_is_bound_by_its_tightest_ancestor(void **state)
{
    struct machine machine =
        probe((const char *[]){"proc/self/cgroup", "0::/pod/app\n",                 //
                               "sys/fs/cgroup/pod/app/memory.max", "max\n",         //
                               "sys/fs/cgroup/pod/app/cpu.max", "50000 100000\n",   //
                               "sys/fs/cgroup/pod/memory.max", "134217728\n",       //
                               "sys/fs/cgroup/pod/cpu.max", "max 100000\n", NULL}); //
    assert_int_equal(machine.cores, 1);
    assert_int_equal(machine.memory_mb, 128);
}

static void version_1_is_found_where_only_the_container_is_mounted(void **state)
{
    struct machine machine = probe((const char *[]){
        "proc/self/cgroup", "4:memory:/docker/a\n2:cpu,cpuacct:/docker/a\n0::/\n", //
        "sys/fs/cgroup/memory/memory.limit_in_bytes", "268435456\n",               //
        "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "100000\n",                  //
        "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n", NULL});
    assert_int_equal(machine.cores, 1);
    assert_int_equal(machine.memory_mb, 256);
}

static void version_1_knows_the_limit_of_a_parent_that_is_not_mounted(void **state)
{
    struct machine machine = probe(
        (const char *[]){"proc/self/cgroup", "4:memory:/ecs/a\n",                               //
                         "sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n", //
                         "sys/fs/cgroup/memory/memory.stat",
                         "cache 0\nhierarchical_memory_limit 536870912\n", NULL});
    assert_int_equal(machine.memory_mb, 512);
}

static void a_small_host_is_a_limit_too(void **state)
{
    const char *files[] = {"proc/meminfo", "MemTotal:         409600 kB\nMemFree: 1 kB\n", NULL};
    assert_int_equal(probe(files).memory_mb, 400);
}

static void no_limit_gives_the_documented_defaults(void **state)
{
    struct machine machine = probe((const char *[]){"proc/self/cgroup", "4:memory:/\n", //
                                                    "sys/fs/cgroup/memory/memory.limit_in_bytes",
                                                    "9223372036854771712\n", NULL});
    struct server_config config = {0};
    machine_fill_defaults(machine, &config);
    assert_int_equal(config.memory_mb, 512);
    assert_int_equal(config.buffer_mb, 256);
    assert_int_equal(config.max_connections, 1024);
    assert_int_equal(config.pool.slots, machine.cores);
    assert_int_equal(config.pool.threads, machine.cores);
}

static void everything_at_its_limit_fits_a_small_container(void **state)
{
    for (size_t total = 64; total <= 8192; total += 16) {
        for (size_t cores = 1; cores <= 128; cores *= 2) {
            struct server_config config = {0};
            machine_fill_defaults((struct machine){cores, total}, &config);
            size_t most = config.buffer_mb + config.pool.slots * config.memory_mb + EXPRESS_MB;
            assert_in_range(most, 0, total - 16);
            assert_in_range(config.memory_mb, 4, 512);
            assert_in_range(config.pool.slots, 1, cores);
        }
    }
}

static void given_settings_are_kept_and_the_rest_fitted_to_them(void **state)
{
    struct server_config config = {.memory_mb = 600};
    machine_fill_defaults((struct machine){8, 2048}, &config);
    assert_int_equal(config.memory_mb, 600);
    assert_int_equal(config.pool.slots, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_2_is_bound_by_its_tightest_ancestor),
        cmocka_unit_test(version_1_is_found_where_only_the_container_is_mounted),
        cmocka_unit_test(version_1_knows_the_limit_of_a_parent_that_is_not_mounted),
        cmocka_unit_test(a_small_host_is_a_limit_too),
        cmocka_unit_test(no_limit_gives_the_documented_defaults),
        cmocka_unit_test(everything_at_its_limit_fits_a_small_container),
        cmocka_unit_test(given_settings_are_kept_and_the_rest_fitted_to_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

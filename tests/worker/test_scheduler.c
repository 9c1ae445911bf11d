#include "support/unit.h"
#include "worker/scheduler.h"

enum { MOST = 8 };

struct scene {
    struct scheduler scheduler;
    struct worker workers[MOST];
    struct job jobs[MOST];
    size_t submitted, assigned;
};

static void set_up(struct scene *scene, struct pool_config config)
{
    *scene = (struct scene){0};
    scheduler_init(&scene->scheduler, &config);
    for (size_t i = 0; i < MOST; i++)
        queue_init(&scene->workers[i].jobs);
}

static bool submit(struct scene *scene, size_t bytes)
{
    struct job *job = &scene->jobs[scene->submitted++];
    *job = (struct job){.body.size = bytes, .submitted = (double)scene->submitted};
    return scheduler_admit(&scene->scheduler, job, true);
}

static unsigned assign(struct scene *scene)
{
    return scheduler_assign(&scene->scheduler, &scene->workers[scene->assigned++]);
}

static void running_solves_share_the_cores(void **state)
{
    struct scene scene;
    set_up(&scene, (struct pool_config){.slots = 4, .cores = 8, .threads = 6});
    const unsigned shares[] = {6, 4, 2, 2};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        assert_true(submit(&scene, 10));
        assert_int_equal(assign(&scene), shares[i]);
    }
    for (size_t i = 0; i < COUNT_OF(shares); i++)
        scheduler_detach(&scene.scheduler, &scene.jobs[i]);
    assert_true(submit(&scene, 10));
    assert_int_equal(assign(&scene), 6);
}

static void only_small_jobs_pass_a_full_queue_and_they_take_no_slot(void **state)
{
    struct scene scene;
    set_up(&scene, (struct pool_config){.slots = 1, .cores = 2, .threads = 2, .queue = 1});
    assert_true(submit(&scene, SMALL_BYTES + 1));
    assert_true(submit(&scene, SMALL_BYTES + 1));
    assert_false(submit(&scene, SMALL_BYTES + 1));
    assert_true(submit(&scene, SMALL_BYTES));
    assert_int_equal(assign(&scene), 2);
    assert_int_equal(assign(&scene), 1);
    assert_true(scene.workers[1].quick);
    assert_ptr_equal(queue_first(&scene.workers[1].jobs), &scene.jobs[3]);
    assert_int_equal(assign(&scene), 0);
}

static void the_lane_takes_tiny_jobs_first_and_batches_no_others(void **state)
{
    struct scene scene;
    set_up(&scene, (struct pool_config){.slots = 1, .cores = 1, .threads = 1});
    const size_t sizes[] = {SMALL_BYTES, TINY_BYTES + 1, TINY_BYTES + 1, TINY_BYTES, 1};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        assert_true(submit(&scene, sizes[i]));
    const size_t worker_of[] = {0, 2, 3, 1, 1};
    while (assign(&scene))
        continue;
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        assert_ptr_equal(scene.jobs[i].worker, &scene.workers[worker_of[i]]);
}

static void a_batch_stops_at_a_job_that_must_run_alone(void **state)
{
    struct scene scene;
    set_up(&scene, (struct pool_config){.slots = 2, .cores = 2, .threads = 2});
    for (int i = 0; i < 5; i++)
        assert_true(submit(&scene, 10));
    scene.jobs[3].alone = true;
    assign(&scene);
    assign(&scene);
    assert_true(scene.workers[0].quick && scene.workers[0].jobs.length == 3);
    assert_true(!scene.workers[1].quick && scene.workers[1].jobs.length == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_solves_share_the_cores),
        cmocka_unit_test(only_small_jobs_pass_a_full_queue_and_they_take_no_slot),
        cmocka_unit_test(the_lane_takes_tiny_jobs_first_and_batches_no_others),
        cmocka_unit_test(a_batch_stops_at_a_job_that_must_run_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/unit.h"
#include "worker/scheduler.h"

enum { MOST = 16, LARGE = EXPRESS_BYTES + 1 };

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

/* Returns the number of the job that is refused for it, or -1. */
static ptrdiff_t submit_as(struct scene *scene, unsigned account, size_t bytes)
{
    struct job *job = &scene->jobs[scene->submitted++];
    *job =
        (struct job){.account = account, .body.size = bytes, .submitted = (double)scene->submitted};
    struct job *refused = scheduler_admit(&scene->scheduler, job, true);
    if (refused)
        scheduler_detach(&scene->scheduler, refused, 0);
    return refused ? refused - scene->jobs : -1;
}

static bool submit(struct scene *scene, size_t bytes)
{
    return submit_as(scene, 0, bytes) < 0;
}

/* Returns the threads of the next worker, or 0 if it gets no job. */
static unsigned assign(struct scene *scene)
{
    struct worker *worker = &scene->workers[scene->assigned++];
    return scheduler_assign(&scene->scheduler, worker) ? worker->threads : 0;
}

static void running_solves_share_the_cores(void **state)
{
    struct scene scene;
    set_up(&scene, (struct pool_config){.slots = 4, .cores = 8, .threads = 6});
    const unsigned threads[] = {6, 4, 2, 2};
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        assert_true(submit(&scene, 10));
        assert_int_equal(assign(&scene), threads[i]);
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        scheduler_detach(&scene.scheduler, &scene.jobs[i], 0);
    assert_true(submit(&scene, 10));
    assert_int_equal(assign(&scene), 6);
}

static void only_small_jobs_pass_a_full_queue_and_they_take_no_slot(void **state)
{
    struct scene scene;
    set_up(&scene, (struct pool_config){.slots = 1, .cores = 2, .threads = 2, .queue = 1});
    assert_true(submit(&scene, LARGE));
    assert_true(submit(&scene, LARGE));
    assert_false(submit(&scene, LARGE));
    assert_true(submit(&scene, EXPRESS_BYTES));
    assert_int_equal(assign(&scene), 2);
    assert_int_equal(assign(&scene), 1);
    assert_true(scene.workers[1].is_try);
    assert_ptr_equal(queue_first(&scene.workers[1].jobs), &scene.jobs[3]);
    assert_int_equal(assign(&scene), 0);
}

/* A pool whose only slot is taken, by job 0. */
static void saturate(struct scene *scene, const size_t *sizes, size_t count)
{
    set_up(scene, (struct pool_config){.slots = 1, .cores = 1, .threads = 1});
    submit(scene, 1);
    assign(scene);
    for (size_t i = 0; i < count; i++)
        assert_true(submit(scene, sizes[i]));
}

/* Runs a worker's next turn for so many seconds, and returns the number of its job. */
static ptrdiff_t take_turn(struct scene *scene, double seconds)
{
    struct worker *worker = &scene->workers[1];
    assert_true(scheduler_assign(&scene->scheduler, worker));
    assert_int_equal(worker->jobs.length, 1);
    struct job *job = queue_first(&worker->jobs);
    scheduler_detach(&scene->scheduler, job, seconds);
    return job - scene->jobs;
}

static void the_express_worker_takes_the_oldest_and_the_newest_in_turn(void **state)
{
    struct scene scene;
    saturate(&scene, (size_t[]){5000, 5000, 5000, 5000, 5000}, 5);
    const int order[] = {1, 5, 2, 4, 3};
    for (size_t i = 0; i < COUNT_OF(order); i++)
        assert_int_equal(take_turn(&scene, 1), order[i]);
}

static void the_express_worker_shares_its_time_among_sizes(void **state)
{
    struct scene scene;
    saturate(&scene, (size_t[]){5000, 5000, 90000, 90000, 90000, 90000}, 6);
    assert_int_equal(take_turn(&scene, 2.5), 1);
    for (int i = 0; i < 3; i++)
        assert_in_range(take_turn(&scene, 1), 3, 6);
    assert_int_equal(take_turn(&scene, 1), 2);
}

static void a_size_saves_up_no_time_while_it_is_absent(void **state)
{
    struct scene scene;
    saturate(&scene, (size_t[]){90000, 90000, 90000}, 3);
    take_turn(&scene, 100);
    take_turn(&scene, 1);
    for (int i = 0; i < 2; i++)
        submit(&scene, 5000);
    assert_int_equal(take_turn(&scene, 2), 4);
    assert_int_equal(take_turn(&scene, 1), 2);
}

static void a_bundle_stops_at_a_job_that_must_run_alone(void **state)
{
    struct scene scene;
    set_up(&scene, (struct pool_config){.slots = 2, .cores = 2, .threads = 2});
    for (int i = 0; i < 5; i++)
        assert_true(submit(&scene, 10));
    scene.jobs[3].alone = true;
    assign(&scene);
    assign(&scene);
    assert_true(scene.workers[0].is_try && scene.workers[0].jobs.length == 3);
    assert_true(!scene.workers[1].is_try && scene.workers[1].jobs.length == 1);
}

static void the_express_worker_shares_its_time_among_accounts_before_sizes(void **state)
{
    struct scene scene;
    saturate(&scene, (size_t[]){3000, 5000, 9000, 20000, 90000}, 5);
    assert_int_equal(take_turn(&scene, 2.5), 1);
    for (int i = 0; i < 4; i++)
        submit_as(&scene, 1, 3000);
    for (int i = 0; i < 3; i++)
        assert_in_range(take_turn(&scene, 1), 6, 9);
    assert_in_range(take_turn(&scene, 1), 2, 5);
}

static void a_free_slot_goes_to_the_account_with_the_fewest(void **state)
{
    struct scene scene;
    set_up(&scene, (struct pool_config){.slots = 2, .cores = 2, .threads = 2, .queue = 9});
    for (unsigned i = 0; i < 4; i++)
        submit_as(&scene, i == 3, LARGE);
    assign(&scene);
    assert_int_equal(take_turn(&scene, 1), 3);
}

static void accounts_get_equal_time_in_a_slot_and_save_up_none(void **state)
{
    struct scene scene;
    set_up(&scene, (struct pool_config){.slots = 1, .cores = 1, .threads = 1, .queue = 9});
    for (int i = 0; i < 3; i++)
        submit_as(&scene, 0, LARGE);
    take_turn(&scene, 100);
    take_turn(&scene, 2.5);
    for (int i = 0; i < 4; i++)
        submit_as(&scene, 1, LARGE);
    const int order[] = {3, 4, 5, 2, 6};
    for (size_t i = 0; i < COUNT_OF(order); i++)
        assert_int_equal(take_turn(&scene, 1), order[i]);
}

static void a_full_queue_is_shared_out_equally(void **state)
{
    struct scene scene;
    set_up(&scene, (struct pool_config){.slots = 1, .cores = 1, .threads = 1, .queue = 4});
    const int refused[] = {-1, -1, -1, -1, -1, 5, 4, 3, 8};
    for (unsigned i = 0; i < COUNT_OF(refused); i++)
        assert_int_equal(submit_as(&scene, i > 5, LARGE), refused[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_solves_share_the_cores),
        cmocka_unit_test(only_small_jobs_pass_a_full_queue_and_they_take_no_slot),
        cmocka_unit_test(the_express_worker_takes_the_oldest_and_the_newest_in_turn),
        cmocka_unit_test(the_express_worker_shares_its_time_among_sizes),
        cmocka_unit_test(a_size_saves_up_no_time_while_it_is_absent),
        cmocka_unit_test(a_bundle_stops_at_a_job_that_must_run_alone),
        cmocka_unit_test(the_express_worker_shares_its_time_among_accounts_before_sizes),
        cmocka_unit_test(a_free_slot_goes_to_the_account_with_the_fewest),
        cmocka_unit_test(accounts_get_equal_time_in_a_slot_and_save_up_none),
        cmocka_unit_test(a_full_queue_is_shared_out_equally),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

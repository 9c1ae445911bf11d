/* The fuzzer of the rook methods, on seeded random bytes, which must reach every one of them. */
#include "fuzz/fuzz_rooks.c" /* NOLINT(bugprone-suspicious-include) */
#include "support/unit.h"

enum { WANTED = 25, MOST_TRIES = 3000 };

static void every_method_is_right_for_every_goal_that_it_has(void **state)
{
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(forced); i++) {
        for (enum rook_goal goal = 0; goal < ROOK_GOALS; goal++) {
            if (!plan_may_ask(forced[i].method, &(struct question){.goal = goal}))
                continue;
            for (size_t tries = 0; reached[i][goal] < WANTED; tries++) {
                if (tries == MOST_TRIES)
                    fail_msg("%s hardly applies to goal %d", forced[i].method->name, goal);
                uint8_t data[128] = {[METHOD] = (uint8_t)i, [GOAL] = (uint8_t)goal};
                for (size_t at = SIZE; at < sizeof data; at++)
                    data[at] = (uint8_t)random_next(&seed);
                LLVMFuzzerTestOneInput(data, sizeof data);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_is_right_for_every_goal_that_it_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

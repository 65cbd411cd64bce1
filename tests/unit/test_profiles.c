#include "unit.h"

#include <stdio.h>

#include "measure/profile/symbols.h"
#include "model/profile.h"
#include "verdict/functions.h"

static void assert_named(const char *symbol, const char *expected)
{
    char *name = function_name(symbol);
    assert_string_equal(name, expected);
    free(name);
}

TEST(every_build_of_a_function_has_one_name)
{
    const char *copies[] = {"parse",         "parse.cold",       "parse.cold.1",           "parse.isra.0.part.2",
                            "parse.llvm.91", "parse.lto_priv.3", "parse.constprop.0.cold", "parse@@LIB_1.2"};
    for (size_t i = 0; i < COUNT_OF(copies); i++)
        assert_named(copies[i], "parse");
    assert_named("_ZN4shop4Cart3addEi.isra.0", "shop::Cart::add");
    assert_named("_ZN4shop4Cart3addEl", "shop::Cart::add");
    assert_named("_ZN4shop4cart3add17h9f65e199e480e05eE.llvm.123", "shop::cart::add");
    assert_named("_RNvNtCsgEmfK2I1SDS_4shop4cart3add", "shop::cart::add");
    assert_named("main.(*Cart).add", "main.(*Cart).add");
    assert_named("_Z9short", "_Z9short");
}

TEST(costs_come_back_from_their_bytes)
{
    uint64_t costs[] = {0, 0, 0, 127, 128, 0, UINT64_MAX, 1, 0, 0};
    struct profile_function packed = {.costs = {costs, COUNT_OF(costs), 0}}, unpacked = {0};
    struct buffer bytes = {0};
    profile_pack_costs(&packed, &bytes);
    assert_true(profile_unpack_costs(&unpacked, (unsigned char *)bytes.data, bytes.length));
    assert_int_equal(unpacked.costs.count, COUNT_OF(costs));
    assert_memory_equal(unpacked.costs.items, costs, sizeof costs);
    assert_false(profile_unpack_costs(&unpacked, (const unsigned char *)"\x80", 1));
    assert_false(profile_unpack_costs(&unpacked, (const unsigned char *)"\0\xff\xff\xff\xff\x7f", 6));
    free(unpacked.costs.items);
    buffer_free(&bytes);
}

TEST(a_settled_profile_adds_up_to_an_undisturbed_execution)
{
    struct profile *profile = profile_make("s", 0.001);
    uint32_t top = profile_function(profile, "top", "p"), leaf = profile_function(profile, "leaf", "p"),
             unseen = profile_function(profile, "unseen", "p");
    for (int execution = 0; execution < 3; execution++) {
        profile_add_cost(profile, top, 10);
        profile_add_cost(profile, leaf, execution == 1 ? 999 : 80);
        profile_add_cost(profile, unseen, 10);
        profile_end_execution(profile, execution != 1);
    }
    profile_add_stack(profile, (uint32_t[]){top}, 1, 1);
    profile_add_stack(profile, (uint32_t[]){leaf, top, leaf, top}, 4, 3);
    profile_add_stack(profile, (uint32_t[]){leaf}, 1, 1);
    profile_add_waiting(profile, 0.02);
    profile_settle(profile, 0.05);
    assert_near(profile_whole(profile), 0.07, 1e-12);
    assert_near(profile->functions.items[leaf].self, 0.04, 1e-12);
    assert_near(profile->functions.items[leaf].total, 0.04, 1e-12);
    assert_near(profile->functions.items[top].total, 0.005 + 0.03, 1e-12);
    double in_frames = 0;
    for (size_t i = 0; i < profile->frames.count; i++)
        in_frames += profile->frames.items[i].self;
    assert_near(in_frames, 0.07, 1e-12);
    profile_free(profile);
}

TEST(rare_functions_are_pooled_and_still_add_up)
{
    struct profile *profile = profile_make("s", 1);
    profile->grain = 1;
    profile->samples = 10005;
    const char *names[] = {"busy", "once", "thrice", "in a stack"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        profile_add_cost(profile, profile_function(profile, names[i], "p"), (uint64_t[]){10000, 1, 3, 1}[i]);
    profile_add_stack(profile, (uint32_t[]){3}, 1, 1);
    profile_end_execution(profile, true);
    profile_settle(profile, NAN);
    assert_near(profile_whole(profile), 10005, 0);
    assert_near(profile->functions.items[3].self, 1, 0);
    uint32_t pool = profile_function(profile, FUNCTION_RARE, "");
    assert_near(profile->functions.items[pool].self, 4, 0);
    profile_free(profile);
}

#define FUNCTIONS 60

static unsigned short seed[3] = {1, 2, 3};

static uint64_t poisson(double mean)
{
    uint64_t count = 0;
    while ((mean += log(erand48(seed))) > 0)
        count++;
    return count;
}

/* Function N has a share in proportion to 1 / (N + 1), so f4 has 4%. The machine's pace wanders by 20%. */
static struct profile *simulate(size_t executions, double everything, size_t changed, double factor)
{
    struct profile *profile = profile_make("s", 1);
    profile->grain = 1;
    for (size_t execution = 0; execution < executions; execution++) {
        double pace = everything * (0.8 + 0.4 * erand48(seed));
        for (size_t i = 0; i < FUNCTIONS; i++) {
            char name[16];
            snprintf(name, sizeof name, "f%zu", i);
            profile_add_cost(profile, profile_function(profile, name, "p"),
                             poisson(200 * pace * (i == changed ? factor : 1) / (double)(i + 1)));
        }
        profile_end_execution(profile, true);
    }
    profile_settle(profile, NAN);
    return profile;
}

struct tally {
    size_t worse, better, moved;
    char first[32];
    bool is_settled;
};

static struct tally judge(struct profile *base, struct profile *candidate, bool paired)
{
    struct run run = {.pairing_uuid = paired ? uuid_random() : (struct uuid){""}};
    struct benchmark sides[] = {{&run, "a", .profile = base}, {&run, "b", .profile = candidate}};
    struct function_changes *changes =
        compare_benchmarks_functions((const struct benchmark *[]){sides, sides + 1}, 0.01);
    struct tally tally = {.is_settled = changes->is_settled};
    for (size_t i = 0; i < changes->list.count; i++) {
        tally.worse += changes->list.items[i].verdict == FUNCTION_WORSE;
        tally.better += changes->list.items[i].verdict == FUNCTION_BETTER;
        tally.moved += changes->list.items[i].verdict == FUNCTION_MOVED;
    }
    snprintf(tally.first, sizeof tally.first, "%s", changes->list.items[0].function);
    function_changes_free(changes);
    profile_free(base);
    profile_free(candidate);
    return tally;
}

TEST(equal_programs_seldom_have_a_function_named)
{
    for (size_t executions = 3; executions < 50; executions *= 3) {
        int alarms = 0;
        for (int trial = 0; trial < 200; trial++) {
            struct tally tally = judge(simulate(executions, 1, 0, 1), simulate(executions, 1, 0, 1), true);
            alarms += tally.worse + tally.better > 0;
            assert_false(tally.is_settled);
        }
        assert_in_range(alarms, 0, 10);
    }
}

TEST(a_small_function_that_is_a_fifth_slower_comes_first)
{
    int found = 0;
    for (int trial = 0; trial < 30; trial++) {
        struct tally tally = judge(simulate(100, 1, 4, 1), simulate(100, 1, 4, 1.2), true);
        found += tally.worse && same_text(tally.first, "f4");
    }
    assert_in_range(found, 27, 30);
}

TEST(a_function_that_triples_does_not_make_the_others_look_faster)
{
    struct tally tally = judge(simulate(30, 1, 0, 1), simulate(30, 1, 0, 3), true);
    assert_string_equal(tally.first, "f0");
    assert_true(tally.worse == 1 && tally.better == 0 && tally.is_settled);
}

TEST(when_most_functions_slow_down_the_one_that_did_not_is_not_better)
{
    for (int paired = 0; paired < 2; paired++) {
        struct tally tally = judge(simulate(30, 1, 1, 1), simulate(30, 2, 1, 0.5), paired);
        assert_true(tally.worse > FUNCTIONS / 2 && tally.better == 0);
    }
}

TEST(between_two_runs_a_slower_machine_names_nothing_and_hides_nothing)
{
    assert_int_equal(judge(simulate(40, 1, 0, 1), simulate(55, 1.2, 0, 1), false).worse, 0);
    struct tally tally = judge(simulate(40, 1, 4, 1), simulate(55, 1.2, 4, 2), false);
    assert_int_equal(tally.worse, 1);
    assert_string_equal(tally.first, "f4");
}

/* Exact counts of a caller, of a function that it calls, and of the rest. */
static struct profile *counted(const char *object, uint64_t in_caller, uint64_t in_callee)
{
    struct profile *profile = profile_make("", 1);
    uint32_t caller = profile_function(profile, "caller", object);
    for (int execution = 0; execution < 2; execution++) {
        profile_add_cost(profile, caller, in_caller);
        profile_add_cost(profile, profile_function(profile, FUNCTION_UNNAMED, object), 1000);
        if (in_callee)
            profile_add_cost(profile, profile_function(profile, "callee", object), in_callee);
        profile_end_execution(profile, true);
    }
    profile_add_stack(profile, &caller, 1, 1);
    if (in_callee)
        profile_add_stack(profile, (uint32_t[]){profile_function(profile, "callee", object), caller}, 2, 1);
    profile_settle(profile, NAN);
    return profile;
}

static void assert_tally(struct tally tally, size_t worse, size_t better, size_t moved)
{
    assert_int_equal(tally.worse, worse);
    assert_int_equal(tally.better, better);
    assert_int_equal(tally.moved, moved);
}

TEST(inlining_moves_cost_and_hides_no_change)
{
    assert_tally(judge(counted("old", 100, 300), counted("new", 400, 0), true), 0, 0, 2);
    assert_tally(judge(counted("old", 400, 0), counted("new", 100, 300), false), 0, 0, 2);
    assert_tally(judge(counted("old", 100, 300), counted("new", 700, 0), true), 1, 0, 1);
    assert_tally(judge(counted("old", 100, 300), counted("new", 100, 0), true), 0, 1, 0);
    assert_tally(judge(counted("old", 100, 300), counted("new", 300, 100), true), 1, 1, 0);
    /* No stack happened to be taken in the base's callee. */
    struct profile *unseen = counted("old", 1000, 100);
    unseen->frames.count = 1;
    assert_tally(judge(unseen, counted("new", 800, 300), true), 1, 1, 0);
    struct tally new_work = judge(counted("old", 100, 0), counted("new", 80, 300), true);
    assert_string_equal(new_work.first, "callee");
    assert_int_equal(new_work.worse, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_build_of_a_function_has_one_name),
        cmocka_unit_test(costs_come_back_from_their_bytes),
        cmocka_unit_test(a_settled_profile_adds_up_to_an_undisturbed_execution),
        cmocka_unit_test(rare_functions_are_pooled_and_still_add_up),
        cmocka_unit_test(equal_programs_seldom_have_a_function_named),
        cmocka_unit_test(a_small_function_that_is_a_fifth_slower_comes_first),
        cmocka_unit_test(a_function_that_triples_does_not_make_the_others_look_faster),
        cmocka_unit_test(when_most_functions_slow_down_the_one_that_did_not_is_not_better),
        cmocka_unit_test(between_two_runs_a_slower_machine_names_nothing_and_hides_nothing),
        cmocka_unit_test(inlining_moves_cost_and_hides_no_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

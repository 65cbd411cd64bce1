#include "unit.h"

#include "stats/drift.h"
#include "verdict/family.h"
#include "verdict/past.h"

enum { MOST_RUNS = 40 };

static const struct rules apart = {.noise = NAN};

/* Benchmarks with one run a side, after the same earlier runs. */
struct suite {
    size_t count;
    struct run earlier[MOST_RUNS];
    struct series (*series)[SIDE_COUNT];
    struct result *results;
};

static struct suite *suite_new(size_t count)
{
    struct suite *suite = xcalloc(1, sizeof *suite);
    suite->count = count;
    suite->series = xcalloc(count, sizeof *suite->series);
    suite->results = xcalloc(count, sizeof *suite->results);
    for (size_t i = 0; i < MOST_RUNS; i++)
        suite->earlier[i] = (struct run){.id = (int64_t)i + 1, .time = (double)i};
    for (size_t i = 0; i < count; i++) {
        suite->results[i] = (struct result){.metric = metric_wall_time, .threshold = DEFAULT_THRESHOLD};
        for (enum role side = BASE; side < SIDE_COUNT; side++)
            *PUSH(suite->results[i].series[side]) = &suite->series[i][side];
    }
    return suite;
}

static void suite_free(struct suite *suite)
{
    for (size_t i = 0; i < suite->count; i++) {
        result_free(&suite->results[i]);
        for (enum role side = BASE; side < SIDE_COUNT; side++)
            free(suite->series[i][side].observations.items);
    }
    free(suite->series);
    free(suite->results);
    free(suite);
}

static void add_past(struct suite *suite, size_t benchmark, double median)
{
    struct result *result = &suite->results[benchmark];
    struct history_point point = {&suite->earlier[result->history[BASE].count], .value = median};
    *PUSH(result->history[BASE]) = point;
}

static void add_sample(struct suite *suite, size_t benchmark, enum role side, double value)
{
    *PUSH(suite->series[benchmark][side].observations) = (struct observation){.value = value};
}

static void add_steady_run(struct suite *suite, size_t benchmark, enum role side, double level, size_t samples)
{
    static const double offsets[] = {0, -0.002, 0.002, 0.004, -0.004};
    for (size_t i = 0; i < samples; i++)
        add_sample(suite, benchmark, side, level * (1 + offsets[i % COUNT_OF(offsets)]));
}

/* Returns the judgement of the first benchmark. */
static struct judgement judge(struct suite *suite)
{
    struct result **family = xcalloc(suite->count, sizeof *family);
    for (size_t i = 0; i < suite->count; i++)
        family[i] = &suite->results[i];
    learn_from_past(family, suite->count);
    judge_family(family, suite->count, &apart);
    free(family);
    return suite->results[0].judgement;
}

static struct judgement judge_and_free(struct suite *suite)
{
    struct judgement judgement = judge(suite);
    suite_free(suite);
    return judgement;
}

/* The last level against the one before it, with the others as history. */
static struct judgement judge_last(const double *levels, size_t count, size_t samples)
{
    struct suite *suite = suite_new(1);
    for (size_t i = 0; i + 2 < count; i++)
        add_past(suite, 0, levels[i]);
    add_steady_run(suite, 0, BASE, levels[count - 2], samples);
    add_steady_run(suite, 0, CANDIDATE, levels[count - 1], samples);
    return judge_and_free(suite);
}

#define VALUES(...) (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double)

static double noisy(unsigned short seed[3], double spread)
{
    return exp(spread * sqrt(-2 * log(1 - erand48(seed))) * cos(2 * M_PI * erand48(seed)));
}

TEST(drift_is_the_standard_deviation_of_normal_runs)
{
    unsigned short seed[3] = {1, 2, 3};
    double levels[2000];
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        levels[i] = log(noisy(seed, 0.03));
    assert_near(drift_learn(levels, COUNT_OF(levels), 0.14).sigma, 0.03, 0.002);
}

TEST(a_real_change_in_the_history_is_not_drift)
{
    struct drift steady = drift_learn(VALUES(0, 0.01, 0, 0.01), 0.14);
    struct drift stepped = drift_learn(VALUES(0, 0.01, 0, 0.01, 1, 1.01, 1, 1.01), 0.14);
    assert_near(stepped.sigma, steady.sigma, 1e-12);
    assert_near(stepped.steps, 6, 0);
    assert_near(stepped.strays, 0, 0);
}

TEST(a_staircase_of_improvements_does_not_hide_a_slowdown)
{
    for (size_t samples = 1; samples <= 5; samples += 4) {
        struct judgement judgement = judge_last(VALUES(10, 7, 6, 4, 3.1, 2.2, 2, 3), samples);
        assert_int_equal(judgement.verdict, VERDICT_WORSE);
        assert_near(judgement.ratio.estimate, 1.5, 1e-12);
        assert_int_equal(judge_last(VALUES(10, 7, 6, 4, 3.1, 2.2, 2, 2.1), samples).verdict, VERDICT_INCONCLUSIVE);
        /* The same levels, to and fro, are a noisy machine. */
        assert_int_equal(judge_last(VALUES(4, 10, 2.2, 7, 3.1, 6, 2, 3), samples).verdict, VERDICT_INCONCLUSIVE);
    }
}

TEST(an_old_spike_in_one_benchmark_leaves_the_others_alone)
{
    struct interval ratios[2];
    for (int spiked = 0; spiked < 2; spiked++) {
        unsigned short seed[3] = {4, 5, 6};
        struct suite *suite = suite_new(50);
        for (size_t i = 0; i < suite->count; i++) {
            for (size_t run = 0; run < 8; run++)
                add_past(suite, i, noisy(seed, 0.01) * (spiked && i == 7 && run == 3 ? 3 : 1));
            add_steady_run(suite, i, BASE, 1, 5);
            add_steady_run(suite, i, CANDIDATE, i == 0 ? 1.15 : noisy(seed, 0.01), 5);
        }
        struct judgement judgement = judge_and_free(suite);
        assert_int_equal(judgement.verdict, VERDICT_WORSE);
        ratios[spiked] = judgement.ratio;
    }
    assert_near(ratios[1].low, ratios[0].low, 0.005);
}

TEST(spikes_all_over_a_suite_make_the_next_one_no_news)
{
    struct suite *suite = suite_new(50);
    for (size_t i = 0; i < suite->count; i++) {
        for (size_t run = 0; run < 8; run++)
            add_past(suite, i, i % 2 && run == 1 + i / 2 % 6 ? 1.15 : 1 + 0.001 * (double)(run % 3));
        add_steady_run(suite, i, BASE, 1, 5);
        add_steady_run(suite, i, CANDIDATE, i == 0 ? 1.15 : 1, 5);
    }
    assert_int_equal(judge_and_free(suite).verdict, VERDICT_INCONCLUSIVE);
}

/* Each earlier run had a host of its own speed. Every other benchmark is a rate. */
static struct suite *hosted_suite(double first_slowdown, double host_slowdown)
{
    unsigned short seed[3] = {7, 8, 9};
    struct suite *suite = suite_new(20);
    for (size_t run = 0; run < 20; run++) {
        double host = noisy(seed, 0.15);
        for (size_t i = 0; i < suite->count; i++)
            add_past(suite, i, noisy(seed, 0.01) * (i % 2 ? 1 / host : host));
    }
    for (size_t i = 0; i < suite->count; i++) {
        double slowdown = host_slowdown * (i == 0 ? first_slowdown : noisy(seed, 0.01));
        suite->results[i].metric.direction = i % 2 ? DIRECTION_HIGHER : DIRECTION_LOWER;
        add_steady_run(suite, i, BASE, 1, 5);
        add_steady_run(suite, i, CANDIDATE, i % 2 ? 1 / slowdown : slowdown, 5);
    }
    return suite;
}

TEST(a_shift_that_whole_runs_share_is_told_from_one_benchmarks_change)
{
    assert_int_equal(judge_and_free(hosted_suite(1.2, 1)).verdict, VERDICT_WORSE);
    assert_int_equal(judge_and_free(hosted_suite(1, 3)).verdict, VERDICT_WORSE);
    struct suite *suite = hosted_suite(1, 1.2);
    judge(suite);
    for (size_t i = 0; i < suite->count; i++)
        assert_int_equal(suite->results[i].judgement.verdict, VERDICT_INCONCLUSIVE);
    suite_free(suite);
}

TEST(the_interval_covers_the_truth_however_long_and_noisy_the_history)
{
    static const size_t lengths[] = {5, 8, MOST_RUNS};
    static const double spreads[] = {0.005, 0.05, 0.3};
    unsigned short seed[3] = {10, 11, 12};
    for (size_t kind = 0; kind < COUNT_OF(lengths) * COUNT_OF(spreads); kind++) {
        size_t count = lengths[kind % COUNT_OF(lengths)] + 2;
        int missed = 0;
        for (int trial = 0; trial < 2000; trial++) {
            double levels[MOST_RUNS + 2];
            for (size_t i = 0; i < count; i++)
                levels[i] = noisy(seed, spreads[kind / COUNT_OF(lengths)]);
            struct interval ratio = judge_last(levels, count, 1).ratio;
            missed += ratio.low > 1 || ratio.high < 1;
        }
        /* Five noisy runs now and then form a staircase by chance, and are taken for edits. */
        assert_in_range(missed, 0, count == DRIFT_MIN_RUNS + 2 ? 170 : 120);
    }
}

TEST(a_long_quiet_history_can_show_that_nothing_changed)
{
    double levels[MOST_RUNS + 2];
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        levels[i] = 1 + 0.0005 * (double)(i % 3);
    assert_int_equal(judge_last(levels, COUNT_OF(levels), 1).verdict, VERDICT_SAME);
}

TEST(a_faster_median_is_not_better_if_the_executions_add_up_to_more)
{
    for (size_t samples = 10; samples <= 200; samples += 10) {
        struct suite *suite = suite_new(1);
        add_steady_run(suite, 0, BASE, 10, samples);
        add_steady_run(suite, 0, CANDIDATE, 5, samples - 1);
        add_sample(suite, 0, CANDIDATE, 5.5 * (double)samples + 5);
        struct judgement judgement = judge_and_free(suite);
        assert_int_equal(judgement.verdict, VERDICT_INCONCLUSIVE);
        assert_true(judgement.tail_differs);
        assert_true(judgement.ratio.low < 0.5 && judgement.ratio.high > 1);
    }
}

static enum verdict against_a_steady_1(const double *samples, size_t count)
{
    struct suite *suite = suite_new(1);
    add_steady_run(suite, 0, BASE, 1, count);
    for (size_t i = 0; i < count; i++)
        add_sample(suite, 0, CANDIDATE, samples[i]);
    return judge_and_free(suite).verdict;
}

TEST(a_run_that_was_as_fast_for_a_while_may_only_have_been_disturbed)
{
    assert_int_equal(against_a_steady_1(VALUES(1.3, 1.3, 1.31, 1.3, 1.3, 1.29, 1.3, 1.3, 1.3, 1.3)), VERDICT_WORSE);
    assert_int_equal(against_a_steady_1(VALUES(1.3, 1.3, 1.31, 1.3, 1.3, 1.29, 1.3, 1.3, 1, 1)), VERDICT_INCONCLUSIVE);
    assert_int_equal(against_a_steady_1(VALUES(2, 2.02, 2.01, 2, 1.98, 1.99, 2, 2.01, 2, 0.001)), VERDICT_WORSE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drift_is_the_standard_deviation_of_normal_runs),
        cmocka_unit_test(a_real_change_in_the_history_is_not_drift),
        cmocka_unit_test(a_staircase_of_improvements_does_not_hide_a_slowdown),
        cmocka_unit_test(an_old_spike_in_one_benchmark_leaves_the_others_alone),
        cmocka_unit_test(spikes_all_over_a_suite_make_the_next_one_no_news),
        cmocka_unit_test(a_shift_that_whole_runs_share_is_told_from_one_benchmarks_change),
        cmocka_unit_test(the_interval_covers_the_truth_however_long_and_noisy_the_history),
        cmocka_unit_test(a_long_quiet_history_can_show_that_nothing_changed),
        cmocka_unit_test(a_faster_median_is_not_better_if_the_executions_add_up_to_more),
        cmocka_unit_test(a_run_that_was_as_fast_for_a_while_may_only_have_been_disturbed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "unit.h"

#include "stats/betting.h"
#include "stats/describe.h"
#include "verdict/stopping.h"

static const struct rules open_ended = {.noise = NAN, .pairing = PAIRING_BY_ROUND, .open_ended = true};
static const struct metric throughput = {"throughput", "1/s", .direction = DIRECTION_HIGHER};

/* A command's time, and another that it takes in a share of its executions. */
struct habit {
    double usual, slow, slow_share;
};

static double draw(unsigned short seed[3], struct habit habit)
{
    return (erand48(seed) < habit.slow_share ? habit.slow : habit.usual) * (0.995 + 0.01 * erand48(seed));
}

/* Plays rounds as `ab` does by default. */
static struct judgement play(unsigned short seed[3], const struct metric *metric, struct habit a, struct habit b)
{
    struct series series[SIDE_COUNT] = {0};
    struct result result = {.metric = *metric, .threshold = DEFAULT_THRESHOLD}, *family = &result;
    *PUSH(result.series[BASE]) = &series[BASE];
    *PUSH(result.series[CANDIDATE]) = &series[CANDIDATE];
    double elapsed = 0, limit = INFINITY;
    for (size_t round = 1, look = 1; elapsed < limit; round++) {
        for (enum role side = BASE; side < SIDE_COUNT; side++) {
            double time = draw(seed, side == BASE ? a : b);
            elapsed += time;
            *PUSH(series[side].observations) =
                (struct observation){metric == &throughput ? 1 / time : time, .round = (int64_t)round};
        }
        if (round < look)
            continue;
        look = next_look(round);
        judge_family(&family, 1, &open_ended);
        limit = time_for_need(need_for_rounds(&family, 1, &open_ended, round), NAN);
    }
    struct judgement judgement = result.judgement;
    free(series[BASE].observations.items);
    free(series[CANDIDATE].observations.items);
    result_free(&result);
    return judgement;
}

static void tally(const struct metric *metric, struct habit a, struct habit b, int verdicts[VERDICT_COUNT])
{
    unsigned short seed[3] = {1, 2, 3};
    memset(verdicts, 0, VERDICT_COUNT * sizeof *verdicts);
    for (int i = 0; i < 100; i++) {
        struct judgement judgement = play(seed, metric, a, b);
        verdicts[judgement.verdict]++;
        assert_near(judgement.value[CANDIDATE] / judgement.value[BASE], judgement.ratio.estimate, 1e-12);
        assert_int_equal(judgement.verdict, verdict_of_ratio(judgement.ratio, DEFAULT_THRESHOLD, metric->direction));
    }
}

TEST(usually_faster_but_slower_in_total_is_not_better)
{
    const struct metric *metrics[] = {&metric_wall_time, &throughput};
    int verdicts[VERDICT_COUNT];
    for (size_t i = 0; i < COUNT_OF(metrics); i++) {
        tally(metrics[i], (struct habit){.usual = 0.01}, (struct habit){0.008, 0.2, 0.1}, verdicts);
        assert_in_range(verdicts[VERDICT_BETTER], 0, 5);
        assert_in_range(verdicts[VERDICT_WORSE], 90, 100);
    }
}

TEST(a_slower_command_gets_longer_to_show_its_tail)
{
    int verdicts[VERDICT_COUNT];
    tally(&metric_wall_time, (struct habit){.usual = 0.7}, (struct habit){0.56, 14, 0.1}, verdicts);
    assert_in_range(verdicts[VERDICT_BETTER], 0, 5);
}

TEST(a_tail_that_leaves_a_gain_is_still_better)
{
    int verdicts[VERDICT_COUNT];
    tally(&metric_wall_time, (struct habit){.usual = 0.01}, (struct habit){0.005, 0.02, 0.1}, verdicts);
    assert_int_equal(verdicts[VERDICT_BETTER], 100);
}

TEST(a_slow_steady_command_is_settled_in_five_rounds)
{
    unsigned short seed[3] = {4, 5, 6};
    struct habit base = {.usual = 20};
    struct judgement slower = play(seed, &metric_wall_time, base, (struct habit){.usual = 21});
    struct judgement faster = play(seed, &metric_wall_time, base, (struct habit){.usual = 19});
    assert_true(slower.verdict == VERDICT_WORSE && slower.pairs == 5);
    assert_true(faster.verdict == VERDICT_BETTER && faster.pairs == 5);
    assert_int_equal(play(seed, &metric_wall_time, base, base).pairs, MIN_ROUNDS);
}

TEST(the_bets_keep_their_risk_however_often_one_looks)
{
    static const double spreads[] = {0.0001, 0.01, 1};
    unsigned short seed[3] = {7, 8, 9};
    for (size_t s = 0; s < COUNT_OF(spreads); s++) {
        int missed = 0;
        for (int trial = 0; trial < 200; trial++) {
            double values[60];
            bool has_missed = false;
            for (size_t count = 1; count <= COUNT_OF(values) && !has_missed; count++) {
                values[count - 1] = 0.3 + spreads[s] * tan(M_PI * (erand48(seed) - 0.5));
                sort_values(values, count);
                struct bounds bounds = betting_bounds(values, count, 0.05);
                has_missed = bounds.low > 0.3 || bounds.high < 0.3;
            }
            missed += has_missed;
        }
        assert_in_range(missed, 0, 10);
    }
}

TEST(equal_values_are_their_own_bounds_once_there_are_enough)
{
    double values[12] = {0};
    assert_true(isinf(betting_bounds(values, betting_least_count(0.05) - 1, 0.05).high));
    struct bounds bounds = betting_bounds(values, 10, 0.05);
    assert_true(bounds.low == 0 && bounds.high == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(usually_faster_but_slower_in_total_is_not_better),
        cmocka_unit_test(a_slower_command_gets_longer_to_show_its_tail),
        cmocka_unit_test(a_tail_that_leaves_a_gain_is_still_better),
        cmocka_unit_test(a_slow_steady_command_is_settled_in_five_rounds),
        cmocka_unit_test(the_bets_keep_their_risk_however_often_one_looks),
        cmocka_unit_test(equal_values_are_their_own_bounds_once_there_are_enough),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "unit.h"

#include "verdict/stopping.h"

enum { MOST_RUNS = 3 };

/* One result and what it points to. Each value is a round of its own. */
struct trial {
    struct series series[SIDE_COUNT][MOST_RUNS];
    struct result result;
};

static const struct rules apart = {.noise = NAN};
static const struct rules fixed = {.noise = NAN, .pairing = PAIRING_BY_ROUND};
static const struct rules open_ended = {.noise = NAN, .pairing = PAIRING_BY_ROUND, .open_ended = true};
static const struct metric score = {"score", "", .direction = DIRECTION_HIGHER},
                           faults = {"page-faults", "", DIRECTION_LOWER, NOISE_WORK, 3};

static const struct run earlier;

static void add_value(struct trial *trial, enum role side, size_t run, double value)
{
    struct series *series = &trial->series[side][run];
    int64_t round = (int64_t)series->observations.count + 1;
    *PUSH(series->observations) = (struct observation){.value = value, .round = round};
    if (round == 1)
        *PUSH(trial->result.series[side]) = series;
}

static void trial_free(struct trial *trial)
{
    for (enum role side = BASE; side < SIDE_COUNT; side++)
        for (size_t run = 0; run < MOST_RUNS; run++)
            free(trial->series[side][run].observations.items);
    result_free(&trial->result);
}

static struct judgement judge(struct result *result, const struct rules *rules)
{
    result->threshold = DEFAULT_THRESHOLD;
    judge_family(&result, 1, rules);
    return result->judgement;
}

static struct judgement judge_values(const struct metric *metric, const struct rules *rules, const double *base,
                                     const double *candidate, size_t count)
{
    struct trial trial = {.result.metric = *metric};
    for (size_t i = 0; i < count; i++) {
        add_value(&trial, BASE, 0, base[i]);
        add_value(&trial, CANDIDATE, 0, candidate[i]);
    }
    struct judgement judgement = judge(&trial.result, rules);
    trial_free(&trial);
    return judgement;
}

#define VALUES(...) ((const double[]){__VA_ARGS__})
#define JUDGE(metric, rules, base, candidate) \
    judge_values(&(metric), &(rules), base, candidate, sizeof(base) / sizeof(double))

static double noisy(unsigned short seed[3], double spread)
{
    return exp(spread * sqrt(-2 * log(1 - erand48(seed))) * cos(2 * M_PI * erand48(seed)));
}

TEST(three_fixed_rounds_give_the_textbook_paired_interval)
{
    struct judgement judgement = JUDGE(metric_wall_time, fixed, VALUES(35, 35, 35), VALUES(25 / 1.01, 25, 25 * 1.01));
    assert_int_equal(judgement.verdict, VERDICT_BETTER);
    assert_near(judgement.ratio.estimate, 25.0 / 35, 1e-12);
    assert_near(log(judgement.ratio.high / judgement.ratio.estimate), 4.302653 * log(1.01) / sqrt(3), 1e-7);
}

TEST(ten_unanimous_rounds_decide_and_nine_of_ten_do_not)
{
    double base[10], candidate[10];
    for (size_t i = 0; i < 10; i++) {
        base[i] = 1 + (double)i; /* drift */
        candidate[i] = base[i] * (1.02 + 0.001 * (double)i);
    }
    struct judgement judgement = JUDGE(metric_wall_time, open_ended, base, candidate);
    assert_int_equal(judgement.verdict, VERDICT_WORSE);
    assert_true(1.005 < judgement.ratio.low && judgement.ratio.low < 1.0245);
    assert_true(1.0245 < judgement.ratio.high && judgement.ratio.high < 1.045);
    candidate[0] = 0.9;
    assert_int_equal(JUDGE(metric_wall_time, open_ended, base, candidate).verdict, VERDICT_INCONCLUSIVE);
}

TEST(the_interval_keeps_narrowing_over_many_rounds)
{
    unsigned short seed[3] = {1, 1, 1};
    struct trial trial = {.result.metric = metric_wall_time};
    for (int i = 0; i < 100000; i++) {
        add_value(&trial, BASE, 0, noisy(seed, 0.2));
        add_value(&trial, CANDIDATE, 0, noisy(seed, 0.2));
    }
    assert_int_equal(judge(&trial.result, &open_ended).verdict, VERDICT_SAME);
    trial_free(&trial);
}

/* Plays rounds as `ab` does. B is three times slower in this share of its executions. */
static enum verdict play(unsigned short seed[3], double spread, double factor, double slow_share)
{
    struct trial trial = {.result.metric = metric_wall_time};
    struct result *family = &trial.result;
    double drift = 1;
    for (size_t rounds = 1, look = 1; rounds <= 400; rounds++) {
        drift *= noisy(seed, 0.05);
        add_value(&trial, BASE, 0, drift * noisy(seed, spread));
        add_value(&trial, CANDIDATE, 0, drift * noisy(seed, spread) * factor * (erand48(seed) < slow_share ? 3 : 1));
        if (rounds < look)
            continue;
        look = next_look(rounds);
        judge(family, &open_ended);
        if (need_for_rounds(&family, 1, &open_ended, rounds) == NEED_NO_MORE)
            break;
    }
    enum verdict verdict = family->judgement.verdict;
    trial_free(&trial);
    return verdict;
}

TEST(looking_after_every_round_keeps_false_alarms_rare)
{
    unsigned short seed[3] = {1, 2, 3};
    int alarms = 0, same = 0, found = 0;
    for (int i = 0; i < 200; i++) {
        alarms += verdict_is_change(play(seed, 0.2, 1, 0));
        same += play(seed, 0.01, 1, 0) == VERDICT_SAME;
        found += play(seed, 0.02, 1.02, 0) == VERDICT_WORSE;
    }
    assert_in_range(alarms, 0, 10);
    assert_in_range(same, 190, 200);
    assert_in_range(found, 195, 200);
}

TEST(a_slow_tail_is_worse_even_where_the_median_agrees)
{
    unsigned short seed[3] = {4, 5, 6};
    int worse = 0;
    for (int i = 0; i < 200; i++)
        worse += play(seed, 0.002, 1, 0.2) == VERDICT_WORSE;
    assert_in_range(worse, 198, 200);
}

TEST(several_values_in_a_round_make_one_pair)
{
    struct trial trial = {.result.metric = metric_wall_time};
    for (int i = 0; i < 12; i++) {
        for (enum role side = BASE; side < SIDE_COUNT; side++) {
            add_value(&trial, side, 0, (side + 1) * (10 + i % 4));
            trial.series[side][0].observations.items[i].round = 3 - i / 4;
        }
    }
    struct judgement judgement = judge(&trial.result, &fixed);
    assert_int_equal(judgement.pairs, 3);
    assert_int_equal(judgement.n[BASE], 12);
    assert_near(judgement.ratio.estimate, 2, 1e-12);
    trial_free(&trial);
}

TEST(zeros_and_negative_values_get_sensible_answers)
{
    const struct rules *rules[] = {&apart, &fixed};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        struct judgement zeros = JUDGE(score, *rules[i], VALUES(0, 0, 0), VALUES(0, 0, 0));
        assert_int_equal(zeros.verdict, VERDICT_SAME);
        assert_near(zeros.ratio.estimate, 1, 0);
        struct judgement from_zero = JUDGE(score, *rules[i], VALUES(0, 0, 0), VALUES(100, 101, 99));
        assert_int_equal(from_zero.verdict, VERDICT_BETTER);
        assert_true(isnan(from_zero.ratio.estimate));
        struct judgement to_zero = JUDGE(score, *rules[i], VALUES(100, 101, 99), VALUES(0, 0, 0));
        assert_int_equal(to_zero.verdict, VERDICT_WORSE);
        assert_near(to_zero.ratio.estimate, 0, 1e-12);
        struct judgement negative = JUDGE(score, *rules[i], VALUES(-10, -10.1, -9.9), VALUES(-20, -20.1, -19.9));
        assert_int_equal(negative.verdict, VERDICT_WORSE);
        assert_near(negative.ratio.estimate, 2, 1e-12);
        assert_int_equal(JUDGE(score, *rules[i], VALUES(-10, -11, -9), VALUES(10, 11, 9)).verdict, VERDICT_BETTER);
    }
}

TEST(counts_need_only_a_small_floor)
{
    static const struct metric instructions = {"instructions:u", "", DIRECTION_LOWER, NOISE_WORK, 0};
    assert_int_equal(JUDGE(instructions, apart, VALUES(1e9), VALUES(1.02e9)).verdict, VERDICT_WORSE);
    assert_int_equal(JUDGE(instructions, apart, VALUES(1e9), VALUES(1.001e9)).verdict, VERDICT_SAME);
    assert_int_equal(JUDGE(metric_wall_time, apart, VALUES(1), VALUES(1.1)).verdict, VERDICT_INCONCLUSIVE);
    assert_int_equal(JUDGE(metric_wall_time, apart, VALUES(1), VALUES(2)).verdict, VERDICT_WORSE);
    assert_int_equal(JUDGE(faults, apart, VALUES(25, 25, 25), VALUES(27, 27, 27)).verdict, VERDICT_INCONCLUSIVE);
    assert_int_equal(JUDGE(faults, fixed, VALUES(25, 25, 25), VALUES(26, 26, 26)).verdict, VERDICT_INCONCLUSIVE);
    assert_int_equal(JUDGE(faults, apart, VALUES(25, 25, 25), VALUES(25, 25, 25)).verdict, VERDICT_SAME);
    assert_int_equal(JUDGE(faults, apart, VALUES(2500, 2501, 2500), VALUES(2600, 2600, 2602)).verdict, VERDICT_WORSE);
}

static void fill_at_random(struct trial *trial, unsigned short seed[3], size_t runs)
{
    static const double levels[] = {1, 1, 1, 1e-9, 1e300, -5, 0}, factors[] = {1, 1.005, 1.02, 1.3, 40, 0, -1};
    static const double spreads[] = {0, 0.001, 0.03, 1};
    double level = levels[nrand48(seed) % COUNT_OF(levels)], factor = factors[nrand48(seed) % COUNT_OF(factors)];
    double spread = spreads[nrand48(seed) % COUNT_OF(spreads)];
    bool coarse = nrand48(seed) % 4 == 0;
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        for (size_t run = 0; run < runs; run++) {
            for (long left = 1 + nrand48(seed) % (nrand48(seed) % 2 ? 3 : 60); left > 0; left--) {
                double value = noisy(seed, spread) * (side ? factor : 1);
                add_value(trial, side, run, level * (coarse ? round(2 * value) : value));
            }
        }
    }
    for (long left = nrand48(seed) % 10; left > 0; left--)
        *PUSH(trial->result.history[BASE]) = (struct history_point){&earlier, .value = level * noisy(seed, spread)};
}

TEST(swapping_the_sides_inverts_the_verdict_and_the_interval_explains_it)
{
    unsigned short seed[3] = {7, 8, 9};
    struct rules independent = apart;
    independent.noise = 0;
    const struct rules *rules[] = {&apart, &independent, &fixed, &open_ended};
    static const enum verdict inverse[] = {VERDICT_INCONCLUSIVE, VERDICT_SAME, VERDICT_WORSE, VERDICT_BETTER};
    int seen[VERDICT_COUNT] = {0};
    for (int i = 0; i < 20000; i++) {
        const struct rules *rule = rules[i % 4];
        struct trial trial = {.result.metric = *(const struct metric *[]){&metric_wall_time, &score, &faults}[i % 3]};
        fill_at_random(&trial, seed, rule->pairing ? 1 : 1 + nrand48(seed) % MOST_RUNS);
        struct result swapped = trial.result;
        memcpy(&swapped.series[BASE], &trial.result.series[CANDIDATE], sizeof swapped.series[BASE]);
        memcpy(&swapped.series[CANDIDATE], &trial.result.series[BASE], sizeof swapped.series[BASE]);
        struct judgement one = judge(&trial.result, rule), other = judge(&swapped, rule);

        seen[one.verdict]++;
        assert_int_equal(other.verdict, inverse[one.verdict]);
        if (one.value[BASE] != 0)
            assert_true(one.ratio.low <= one.ratio.estimate && one.ratio.estimate <= one.ratio.high);
        if (one.value[BASE] > 0 && one.value[CANDIDATE] > 0) {
            assert_near(one.value[CANDIDATE] / one.value[BASE] / one.ratio.estimate, 1, 1e-12);
            assert_near(one.ratio.estimate * other.ratio.estimate, 1, 1e-9);
            assert_int_equal(one.verdict, verdict_of_ratio(one.ratio, DEFAULT_THRESHOLD, swapped.metric.direction));
        }
        trial_free(&trial);
    }
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        assert_true(seen[verdict] > 1000);
}

TEST(a_suite_is_quiet_until_one_benchmark_doubles)
{
    enum { COUNT = 200 };
    unsigned short seed[3] = {10, 11, 12};
    int tripped = 0, found = 0;
    for (int suite = 0; suite < 100; suite++) {
        struct trial *trials = xcalloc(COUNT, sizeof *trials);
        struct result *family[COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            family[i] = &trials[i].result;
            family[i]->threshold = DEFAULT_THRESHOLD;
            family[i]->metric = metric_wall_time;
            for (enum role side = BASE; side < SIDE_COUNT; side++) {
                double level = noisy(seed, 0.05) * (i == 0 && side == CANDIDATE ? 2 : 1);
                for (int sample = 0; sample < 3; sample++)
                    add_value(&trials[i], side, 0, level * noisy(seed, 0.03));
            }
        }
        judge_family(family, COUNT, &apart);
        found += family[0]->judgement.verdict == VERDICT_WORSE;
        for (size_t i = 0; i < COUNT; i++) {
            const struct judgement *judgement = &family[i]->judgement;
            tripped += i > 0 && judgement->verdict == VERDICT_WORSE;
            assert_int_equal(judgement->verdict,
                             verdict_of_ratio(judgement->ratio, DEFAULT_THRESHOLD, DIRECTION_LOWER));
            trial_free(&trials[i]);
        }
        free(trials);
    }
    assert_in_range(tripped, 0, 2);
    assert_in_range(found, 95, 100);
}

TEST(a_small_change_amid_much_noise_is_hardly_ever_turned_round)
{
    unsigned short seed[3] = {7, 7, 7};
    int reversed = 0;
    for (int i = 0; i < 1000; i++)
        reversed += play(seed, 0.3, 1.02, 0) == VERDICT_BETTER;
    assert_in_range(reversed, 0, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_fixed_rounds_give_the_textbook_paired_interval),
        cmocka_unit_test(ten_unanimous_rounds_decide_and_nine_of_ten_do_not),
        cmocka_unit_test(the_interval_keeps_narrowing_over_many_rounds),
        cmocka_unit_test(looking_after_every_round_keeps_false_alarms_rare),
        cmocka_unit_test(a_slow_tail_is_worse_even_where_the_median_agrees),
        cmocka_unit_test(several_values_in_a_round_make_one_pair),
        cmocka_unit_test(zeros_and_negative_values_get_sensible_answers),
        cmocka_unit_test(counts_need_only_a_small_floor),
        cmocka_unit_test(swapping_the_sides_inverts_the_verdict_and_the_interval_explains_it),
        cmocka_unit_test(a_suite_is_quiet_until_one_benchmark_doubles),
        cmocka_unit_test(a_small_change_amid_much_noise_is_hardly_ever_turned_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

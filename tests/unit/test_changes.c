#include "unit.h"

#include "history/changes.h"
#include "output/sparkline.h"

enum { RUNS = 200, TRIALS = 300 };

static unsigned short seed[3] = {1, 2, 3};

static double gaussian(void)
{
    return sqrt(-2 * log(1 - erand48(seed))) * cos(2 * M_PI * erand48(seed));
}

static void normal_noise(double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = 1 + 0.02 * gaussian();
}

static void spiky_noise(double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = exp(0.05 * gaussian()) * (erand48(seed) < 0.03 ? 1.5 + 1.5 * erand48(seed) : 1);
}

static void drifting_noise(double *values, size_t count)
{
    double drift = gaussian();
    for (size_t i = 0; i < count; i++) {
        drift = 0.5 * drift + sqrt(0.75) * gaussian();
        values[i] = 1 + 0.02 * drift;
    }
}

static void two_speed_noise(double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = (1 + 0.01 * gaussian()) * (erand48(seed) < 0.25 ? 1.3 : 1);
}

static void scale(double *values, size_t from, size_t to, double factor)
{
    for (size_t i = from; i < to; i++)
        values[i] *= factor;
}

/* The share of series with a step within `margin` runs of run 120, where one of this size is planted. */
static double share_with_step(void (*noise)(double *, size_t), double factor, double margin)
{
    double values[RUNS], hits = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        noise(values, RUNS);
        scale(values, 120, RUNS, factor);
        struct series_changes changes = find_changes(values, RUNS, 0.01, 0);
        bool hit = false;
        for (size_t i = 0; i < changes.found.count; i++) {
            const struct change *change = &changes.found.items[i];
            hit = hit || (change->kind == CHANGE_STEP && fabs((double)change->index - 120) <= margin);
        }
        hits += hit;
        free(changes.found.items);
    }
    return hits / TRIALS;
}

static size_t change_count(const double *values, size_t count, double threshold, double grain)
{
    struct series_changes changes = find_changes(values, count, threshold, grain);
    free(changes.found.items);
    return changes.found.count;
}

static struct change only_change(const double *values, size_t count, enum change_kind kind, size_t index)
{
    struct series_changes changes = find_changes(values, count, 0.01, 0);
    assert_int_equal(changes.found.count, 1);
    struct change change = changes.found.items[0];
    free(changes.found.items);
    assert_int_equal(change.kind, kind);
    assert_int_equal(change.index, index);
    return change;
}

static const double *two_levels(double before, double after)
{
    static double values[40];
    for (size_t i = 0; i < COUNT_OF(values); i++)
        values[i] = i < 25 ? before : after;
    return values;
}

TEST(noise_is_rarely_a_step)
{
    assert_true(share_with_step(normal_noise, 1, RUNS) <= 0.02);
    assert_true(share_with_step(spiky_noise, 1, RUNS) <= 0.02);
    assert_true(share_with_step(drifting_noise, 1, RUNS) <= 0.02);
    assert_true(share_with_step(two_speed_noise, 1, RUNS) <= 0.02);
}

TEST(small_steps_are_found_and_placed)
{
    assert_true(share_with_step(normal_noise, 1.02, 5) >= 0.7);
    assert_true(share_with_step(spiky_noise, 1.1, 5) >= 0.95);
}

TEST(a_small_step_admits_that_its_place_is_unsure)
{
    double values[RUNS];
    int found = 0, covered = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        normal_noise(values, RUNS);
        scale(values, 120, RUNS, 1.03);
        struct series_changes changes = find_changes(values, RUNS, 0.01, 0);
        if (changes.found.count == 1) {
            found++;
            covered += fabs((double)changes.found.items[0].index - 120) <= (double)changes.found.items[0].margin;
        }
        free(changes.found.items);
    }
    assert_true(covered >= 0.9 * found && found > 0.9 * TRIALS);
    assert_int_equal(only_change(two_levels(1, 2), 40, CHANGE_STEP, 25).margin, 0);
}

TEST(constant_series_change_only_where_they_step)
{
    const double levels[][2] = {{344, 359}, {0, 3}, {3, 0}, {-10, -12}, {-1, 1}, {1e-300, 1e300}};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        assert_int_equal(change_count(two_levels(levels[i][0], levels[i][0]), 40, 0.01, 0), 0);
        struct change step = only_change(two_levels(levels[i][0], levels[i][1]), 40, CHANGE_STEP, 25);
        assert_true(step.before == levels[i][0] && step.after == levels[i][1]);
    }
}

TEST(a_change_from_or_across_zero_has_no_ratio)
{
    assert_true(isnan(change_ratio(&(struct change){.before = 0, .after = 3})));
    assert_true(isnan(change_ratio(&(struct change){.before = -1, .after = 3})));
    assert_near(change_size(&(struct change){.before = 2, .after = 1}), log(2), 1e-15);
}

TEST(moves_within_the_threshold_or_the_grain_are_ignored)
{
    assert_int_equal(change_count(two_levels(1e6, 1.002e6), 40, 0.01, 0), 0);
    assert_int_equal(change_count(two_levels(1e6, 1.002e6), 40, 0.001, 0), 1);
    assert_int_equal(change_count(two_levels(25, 27), 40, 0.01, 3), 0);
    assert_int_equal(change_count(two_levels(25, 29), 40, 0.01, 3), 1);
}

TEST(a_jump_is_a_warning_for_two_runs_and_then_a_step)
{
    double values[33];
    normal_noise(values, 33);
    scale(values, 30, 33, 1.3);
    assert_int_equal(only_change(values, 31, CHANGE_LATEST, 30).previous, 29);
    assert_int_equal(only_change(values, 32, CHANGE_LATEST, 31).previous, 29);
    assert_int_equal(only_change(values, 33, CHANGE_STEP, 30).previous, 29);
}

TEST(an_old_spike_is_no_change_and_hides_none)
{
    double values[60];
    normal_noise(values, 60);
    values[20] = 3;
    assert_int_equal(change_count(values, 60, 0.01, 0), 0);
    values[59] = 1.25;
    only_change(values, 60, CHANGE_LATEST, 59);
}

TEST(short_series_are_not_judged)
{
    const double values[] = {1, 1, 1, 1, 1, 2};
    for (size_t count = 0; count < CHANGES_MIN_RUNS; count++)
        assert_int_equal(change_count(values + CHANGES_MIN_RUNS - count, count, 0.01, 0), 0);
    only_change(values, CHANGES_MIN_RUNS, CHANGE_LATEST, 5);
}

TEST(a_step_is_found_where_a_constant_series_has_turned_noisy)
{
    double values[300];
    spiky_noise(values, 300);
    for (size_t i = 0; i < 200; i++)
        values[i] = 1;
    scale(values, 250, 300, 1.5);
    values[299] = 1.5;
    struct series_changes changes = find_changes(values, 300, 0.01, 0);
    assert_true(changes.found.count > 0);
    assert_in_range(changes.found.items[changes.found.count - 1].index, 248, 252);
    free(changes.found.items);
}

TEST(a_long_series_keeps_all_its_steps)
{
    enum { LONG = 100000, LEVEL = 100 };
    double *values = xcalloc(LONG, sizeof *values);
    normal_noise(values, LONG);
    for (size_t from = 0; from < LONG; from += 2 * (size_t)LEVEL)
        scale(values, from, from + LEVEL, 1.2);
    assert_int_equal(change_count(values, LONG, 0.01, 0), LONG / LEVEL - 1);
    free(values);
}

TEST(any_series_gives_changes_that_are_in_order)
{
    const double levels[] = {0, 1, 1.001, 2, -1, 1e-320, 1e308, -1e308};
    double values[80];
    for (int trial = 0; trial < 5000; trial++) {
        size_t count = (size_t)nrand48(seed) % COUNT_OF(values), kinds = 1 + (size_t)nrand48(seed) % COUNT_OF(levels);
        for (size_t i = 0; i < count; i++)
            values[i] = i && erand48(seed) < 0.85 ? values[i - 1] : levels[(size_t)nrand48(seed) % kinds];
        struct series_changes changes = find_changes(values, count, trial % 2 ? 0.01 : 0, 0);
        for (size_t i = 0, last = 0; i < changes.found.count; last = changes.found.items[i++].index) {
            const struct change *change = &changes.found.items[i];
            assert_in_range(change->previous, last, change->index - 1);
            assert_in_range(change->index, 1, count - 1);
            assert_true(isfinite(change->before) && isfinite(change->after) && change->before != change->after);
            assert_true(change->chance <= 0.5);
        }
        free(changes.found.items);
    }
}

static bool gate_trips(void (*noise)(double *, size_t), double newest_factor)
{
    enum { SERIES = 100, LENGTH = 40 };
    struct series_changes changes[SERIES];
    series_list watched = {0};
    double values[LENGTH];
    for (size_t i = 0; i < SERIES; i++) {
        noise(values, LENGTH);
        values[LENGTH - 1] *= i ? 1 : newest_factor;
        changes[i] = find_changes(values, LENGTH, 0.01, 0);
        *PUSH(watched) = &changes[i];
    }
    bool trips = false;
    for (size_t i = 0; i < SERIES; i++) {
        for (size_t j = 0; j < changes[i].found.count; j++) {
            const struct change *change = &changes[i].found.items[j];
            trips = trips || (change->after > change->before && change_is_certain(change, SERIES, &watched));
        }
        free(changes[i].found.items);
    }
    free(watched.items);
    return trips;
}

TEST(a_gate_over_many_series_rarely_trips_on_noise_but_sees_one_regression)
{
    int calm = 0, spiky = 0, regressed = 0;
    for (int trial = 0; trial < 60; trial++) {
        calm += gate_trips(normal_noise, 1);
        spiky += gate_trips(spiky_noise, 1);
        regressed += gate_trips(normal_noise, 1.2);
    }
    assert_in_range(calm, 0, 2);
    assert_in_range(spiky, 0, 5);
    assert_in_range(regressed, 58, 60);
}

TEST(a_sparkline_keeps_the_newest_value_apart)
{
    char *line = sparkline((const double[]){1, 1, 1, 1, 1, 1, 1, 1, 2}, 9, 3);
    assert_string_equal(line, "▁▁█");
    free(line);
    line = sparkline((const double[]){0, 0}, 2, 3);
    assert_string_equal(line, "▁▁");
    free(line);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_is_rarely_a_step),
        cmocka_unit_test(small_steps_are_found_and_placed),
        cmocka_unit_test(a_small_step_admits_that_its_place_is_unsure),
        cmocka_unit_test(constant_series_change_only_where_they_step),
        cmocka_unit_test(a_change_from_or_across_zero_has_no_ratio),
        cmocka_unit_test(moves_within_the_threshold_or_the_grain_are_ignored),
        cmocka_unit_test(a_jump_is_a_warning_for_two_runs_and_then_a_step),
        cmocka_unit_test(an_old_spike_is_no_change_and_hides_none),
        cmocka_unit_test(short_series_are_not_judged),
        cmocka_unit_test(a_step_is_found_where_a_constant_series_has_turned_noisy),
        cmocka_unit_test(a_long_series_keeps_all_its_steps),
        cmocka_unit_test(any_series_gives_changes_that_are_in_order),
        cmocka_unit_test(a_gate_over_many_series_rarely_trips_on_noise_but_sees_one_regression),
        cmocka_unit_test(a_sparkline_keeps_the_newest_value_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

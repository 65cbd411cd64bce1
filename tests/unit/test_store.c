#include "unit.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "embedded/migration.h"
#include "model/sink/records.h"
#include "store/connection.h"
#include "store/rows.h"
#include "store/run_reader.h"

struct fixture {
    char path[40];
    struct store *store;
    struct error err;
    char answer[256];
};

#define assert_ok(f, call) assert_string_equal((call) ? "" : (f)->err.message, "")

static int open_fixture(void **state)
{
    struct fixture *f = *state = xcalloc(1, sizeof *f);
    snprintf(f->path, sizeof f->path, "%s", P_tmpdir "/benchdb-test-XXXXXX");
    close(mkstemp(f->path));
    f->store = store_open(f->path, STORE_CREATE, NULL, &f->err);
    assert_ok(f, f->store);
    return 0;
}

static int close_fixture(void **state)
{
    struct fixture *f = *state;
    store_close(f->store);
    unlink(f->path);
    free(f);
    return 0;
}

/* The first column of every row, joined by spaces. */
static const char *ask(struct fixture *f, const char *sql)
{
    struct query q = query_start(f->store, sql);
    struct buffer all = {0};
    while (query_next(&q))
        buffer_printf(&all, "%s%s", all.length ? " " : "", query_text(&q, 0) ? query_text(&q, 0) : "NULL");
    assert_ok(f, query_finish(&q, &f->err));
    snprintf(f->answer, sizeof f->answer, "%s", buffer_text(&all));
    buffer_free(&all);
    return f->answer;
}

static struct series *series_of(struct fixture *f, struct run *run, const char *name, const char *unit)
{
    return benchmark_series(run_benchmark(run, BENCHMARK_CASE, "b"),
                            &(struct metric){name, unit, .direction = DIRECTION_LOWER}, &f->err);
}

static uint32_t add_execution(struct run *run, int group, int repetition)
{
    while ((int)run->in_sink->event_groups.count < group)
        run_add_event_group(run, "events");
    return run_add_execution(
        run, &(struct execution){.group_index = group, .repetition = repetition, .state = EXECUTION_COMPLETE});
}

static void add_count(struct fixture *f, struct run *run, uint32_t execution, const char *name, double value,
                      double running_pct, bool excluded)
{
    series_add_sample(series_of(f, run, name, ""),
                      &(struct sample){value, .execution = execution, .excluded = excluded, .has_running_pct = true,
                                       .running_pct = running_pct});
}

static void finish(struct fixture *f, struct sink *sink)
{
    assert_ok(f, sink_finish(sink, &f->err));
    sink_free(sink);
    assert_string_equal(ask(f, "PRAGMA foreign_key_check"), "");
}

static void store_values(struct fixture *f, const double *values, size_t count)
{
    struct sink *sink = store_importing_sink(f->store);
    struct series *series = series_of(f, sink_begin_run(sink), "wall-time", "s");
    for (size_t i = 0; i < count; i++)
        series_add_sample(series, &(struct sample){.value = values[i]});
    finish(f, sink);
}

static void two_values_merge_and_one_has_no_variance(void **state)
{
    struct fixture *f = *state;
    store_values(f, (double[]){100, 120}, 2);
    store_values(f, (double[]){7}, 1);
    assert_string_equal(ask(f, "SELECT json_array(n, mean, variance, min, median, max) FROM stats"),
                        "[2,110.0,200.0,100.0,110.0,120.0] [1,7.0,null,7.0,7.0,7.0]");
    assert_string_equal(ask(f, "SELECT run_id || kind FROM caveats"), "2add_counter_repetitions");
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void sql_statistics_equal_a_direct_calculation(void **state)
{
    struct fixture *f = *state;
    unsigned short seed[3] = {1, 2, 3};
    assert_ok(f, store_begin(f->store, &f->err));
    for (int64_t trial = 1; trial <= 200; trial++) {
        double values[100], spread = pow(10, 20 * erand48(seed) - 12);
        double centre = (erand48(seed) - 0.5) * spread * pow(10, 9 * erand48(seed));
        size_t count = 2 + (size_t)nrand48(seed) % 99;
        long double mean = 0, squares = 0;
        for (size_t i = 0; i < count; i++)
            mean += values[i] = centre + spread * (trial % 3 ? erand48(seed) : round(erand48(seed)));
        mean /= count;
        for (size_t i = 0; i < count; i++)
            squares += (values[i] - mean) * (values[i] - mean);
        store_values(f, values, count);
        qsort(values, count, sizeof *values, compare_doubles);

        struct run *run = store_read_run(f->store, trial, RUN_STATISTICS, NULL, &f->err);
        assert_non_null(run);
        const struct statistics *stats = run->benchmarks.items[0]->series.items[0]->statistics;
        assert_int_equal(stats->n, count);
        assert_near(stats->mean, (double)mean, 1e-15 * (fabs(centre) + spread));
        assert_near(stats->stddev, (double)sqrtl(squares / (count - 1)), 1e-9 * spread);
        assert_near(stats->median, (values[(count - 1) / 2] + values[count / 2]) / 2, 0);
        assert_near(stats->min, values[0], 0);
        assert_near(stats->max, values[count - 1], 0);
        run_free(run);
    }
    assert_ok(f, store_end(f->store, true, &f->err));
}

static void parts_add_up_and_warm_ups_and_failures_stay_out(void **state)
{
    struct fixture *f = *state;
    struct sink *sink = store_measuring_sink(f->store);
    struct run *run = sink_begin_run(sink);
    const struct execution executions[] = {
        {.group_index = 1, .repetition = 1, .state = EXECUTION_COMPLETE, .purpose = PURPOSE_WARMUP},
        {.group_index = 1, .repetition = 1, .state = EXECUTION_COMPLETE},
        {.group_index = 1, .repetition = 2, .state = EXECUTION_COMPLETE},
        {.group_index = 1, .repetition = 3, .state = EXECUTION_FAILED},
    };
    for (size_t i = 0; i < COUNT_OF(executions); i++) {
        uint32_t number = run_add_execution(run, &executions[i]);
        for (int cpu = 0; cpu < 2; cpu++)
            series_add_sample(series_of(f, run, "cycles", ""),
                              &(struct sample){10.0 * number, .execution = number, .part_of = number,
                                               .scope = cpu ? "CPU1" : "CPU0"});
        assert_ok(f, sink_flush(sink, &f->err));
    }
    assert_int_equal(run->benchmarks.items[0]->series.items[0]->observations.count, 2);
    assert_near(run->benchmarks.items[0]->series.items[0]->observations.items[1].value, 60, 0);
    finish(f, sink);
    assert_string_equal(ask(f, "SELECT n || ' ' || mean FROM stats"), "2 50.0");
    assert_string_equal(ask(f, "SELECT in_stats FROM samples"), "0 0 1 1 1 1 0 0");
}

static void ratios_prefer_one_kernel_group_then_one_execution(void **state)
{
    struct fixture *f = *state;
    struct sink *sink = store_importing_sink(f->store);
    struct run *run = sink_begin_run(sink);
    uint32_t execution = add_execution(run, 1, 1);
    add_count(f, run, execution, "cycles", 400, 80, false);
    add_count(f, run, execution, "cycles", 100, 50, true);
    add_count(f, run, execution, "instructions", 200, 50, false);

    run = sink_begin_run(sink);
    add_count(f, run, add_execution(run, 1, 1), "cycles:u", 900, 100, false);
    add_count(f, run, 1, "branches", 100, 100, false);
    add_count(f, run, add_execution(run, 2, 1), "cycles:u", 100, 100, false);
    add_count(f, run, 2, "instructions:u", 300, 100, false);
    add_count(f, run, 2, "instructions:k", 50, 100, false);
    add_count(f, run, 2, "branch-misses", 5, 100, false);
    finish(f, sink);
    assert_string_equal(
        ask(f, "SELECT metric || '=' || value || '/' || same_execution FROM derived ORDER BY run_id, metric"),
        "ipc=2.0/1 branch-miss-rate=0.05/0 ipc:u=3.0/1");
}

static void spread_raises_the_fitting_caveat(void **state)
{
    struct fixture *f = *state;
    store_values(f, (double[]){1, 1.01, 1.02}, 3);
    store_values(f, (double[]){1, 1.2, 1.4, 1.6, 1.8}, 5);
    store_values(f, (double[]){1, 1.01, 1.02, 1, 1.01, 1.02, 1, 1.01, 1.02, 3}, 10);
    assert_string_equal(ask(f, "SELECT run_id || kind FROM caveats"), "2unstable 3outliers");
}

static void a_lone_summary_stands_and_two_become_samples(void **state)
{
    struct fixture *f = *state;
    struct sink *sink = store_importing_sink(f->store);
    struct run *run = sink_begin_run(sink);
    series_add_summary(series_of(f, run, "lone", ""), &(struct statistics){10, 5, 2, NAN, NAN, NAN, NAN}, 0);
    series_add_summary(series_of(f, run, "two", ""), &(struct statistics){10, 4, 2, NAN, NAN, NAN, NAN}, 0);
    series_add_summary(series_of(f, run, "two", ""), &(struct statistics){10, 8, 2, NAN, NAN, NAN, NAN}, 0);
    finish(f, sink);
    assert_string_equal(ask(f, "SELECT json_array(n, mean, variance) FROM stats ORDER BY metric"),
                        "[10,5.0,4.0] [2,6.0,8.0]");
    assert_string_equal(ask(f, "SELECT metric FROM samples"), "two two");
}

static const char users_objects[] = "CREATE TABLE notes (text); INSERT INTO notes VALUES ('mine');"
                                    "CREATE VIEW my_means AS SELECT mean FROM stats;"
                                    "CREATE VIEW my_tags AS SELECT key FROM tag;"
                                    "CREATE INDEX my_index ON tag (value);"
                                    "INSERT INTO tag VALUES (1, 'kept', 'yes');";

static void a_further_migration_keeps_the_data_and_the_users_objects(void **state)
{
    struct fixture *f = *state;
    store_values(f, (double[]){100, 120}, 2);
    assert_ok(f, query_script(f->store, users_objects, NULL, &f->err));
    const struct embedded_file trial[] = {
        migration_files[0],
        migration_files[1],
        {"0003_rebuild", "CREATE TABLE rebuilt (run_id, key, value, added); INSERT INTO rebuilt SELECT *, 1 FROM tag;"
                         "DROP TABLE tag; ALTER TABLE rebuilt RENAME TO tag; DROP INDEX run_by_label;"},
        {0}};
    assert_ok(f, store_migrate(f->store, trial, &f->err));
    assert_string_equal(ask(f, "PRAGMA user_version"), "3");
    assert_string_equal(ask(f, "SELECT mean || key || text || added FROM my_means, tag, notes"), "110.0keptmine1");
    assert_string_equal(ask(f, "SELECT key FROM my_tags"), "kept");
    assert_string_equal(ask(f, "SELECT name FROM sqlite_schema WHERE name IN ('my_index', 'run_by_label')"),
                        "my_index");
    assert_null(store_open(f->path, STORE_READ, NULL, &f->err));
    assert_non_null(strstr(f->err.message, "newer"));
}

static void a_failing_migration_changes_nothing(void **state)
{
    struct fixture *f = *state;
    store_values(f, (double[]){100, 120}, 2);
    const struct embedded_file trial[] = {migration_files[0],
                                          migration_files[1],
                                          {"0003_good", "DELETE FROM sample;"},
                                          {"0003_bad", "DROP TABLE absent;"},
                                          {0}};
    assert_false(store_migrate(f->store, trial, &f->err));
    assert_non_null(strstr(f->err.message, "0003_bad"));
    assert_string_equal(ask(f, "PRAGMA user_version"), "2");
    assert_string_equal(ask(f, "SELECT count(*) FROM samples"), "2");
}

#define STORE_TEST(name) cmocka_unit_test_setup_teardown(name, open_fixture, close_fixture)

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_TEST(two_values_merge_and_one_has_no_variance),
        STORE_TEST(sql_statistics_equal_a_direct_calculation),
        STORE_TEST(parts_add_up_and_warm_ups_and_failures_stay_out),
        STORE_TEST(ratios_prefer_one_kernel_group_then_one_execution),
        STORE_TEST(spread_raises_the_fitting_caveat),
        STORE_TEST(a_lone_summary_stands_and_two_become_samples),
        STORE_TEST(a_further_migration_keeps_the_data_and_the_users_objects),
        STORE_TEST(a_failing_migration_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

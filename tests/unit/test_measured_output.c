/* The readers as a measured run uses them: perf's capture and a harness's stdout. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "formats/harness.h"
#include "formats/perf_capture.h"

static uint32_t add_execution(struct run *run, int repetition)
{
    return run_add_execution(run, &(struct execution){.repetition = repetition, .state = EXECUTION_COMPLETE});
}

static const struct series *series_of(const struct run *run, const char *benchmark, const char *metric)
{
    const struct series *series = benchmark_find_series(run_find_benchmark(run, benchmark), metric);
    if (!series)
        abort();
    return series;
}

TEST(a_capture_goes_to_the_benchmark_that_it_is_read_for)
{
    static const char rows[] = "# started on Tue Mar  5 08:15:00 2024\n\n"
                               "4.50;msec;task-clock;4501234;100.00;0.9;CPUs utilized\n"
                               "1000;;cpu_atom/cycles/;250;25.00;;\n"
                               "2000;;cpu_core/cycles/;750;75.00;;\n"
                               ";;;;0.5;stalled cycles per insn\n";
    struct sink *sink = sink_in_memory();
    struct run *run = sink_begin_run(sink);
    struct perf_capture *capture = perf_capture_new(run, ';', false);
    const char *benchmarks[] = {"app", "app/phase", "app"};
    for (int i = 0; i < 3; i++) {
        struct error err;
        size_t count;
        assert_true(perf_capture_read(capture, rows, strlen(rows), run_benchmark(run, BENCHMARK_PROCESS, benchmarks[i]),
                                      add_execution(run, i + 1), true, &count, &err));
        assert_int_equal(count, 3);
    }
    assert_int_equal(series_of(run, "app", "cycles")->observations.count, 2);
    assert_near(series_of(run, "app/phase", "cycles")->observations.items[0].value, 1750, 0);
    assert_near(series_of(run, "app", "task-clock")->observations.items[1].value, 0.004501234, 1e-15);
    perf_capture_free(capture);
    sink_free(sink);
}

TEST(a_summary_from_a_harness_is_one_value_of_its_execution)
{
    static const char output[] = "warming up\0\ntest pack ... bench: 1,500 ns/iter (+/- 9)\nbye\n";
    struct sink *sink = sink_in_memory();
    struct run *run = sink_begin_run(sink);
    struct error err;
    struct benchmark *process = run_benchmark(run, BENCHMARK_PROCESS, "app");
    benchmark_set_parameter(process, "n", "1");
    assert_true(harness_read(output, sizeof output - 1, process, add_execution(run, 7), &err));
    assert_int_equal(series_of(run, "pack/n=1", "wall-time")->observations.items[0].round, 7);
    assert_near(series_of(run, "pack/n=1", "wall-time")->observations.items[0].value, 1.5e-6, 0);
    assert_false(harness_read("hello\n", 6, process, add_execution(run, 8), &err));
    assert_int_equal(err.status, EXIT_BAD_INPUT);
    sink_free(sink);
}

static const char *recognise(const char *text)
{
    return harness_recognise(text, strlen(text));
}

TEST(the_start_of_its_output_gives_a_harness_away)
{
    assert_string_equal(recognise("---\nBenchmark   Time   CPU   Iterations\n"), "Google Benchmark");
    assert_string_equal(recognise("{\n \"context\": {\n \"mhz_per_cpu\": 30"), "Google Benchmark");
    assert_string_equal(recognise("goos: linux\n"), "Go benchmark");
    assert_null(recognise("Benchmarking the parser\nname,value\n{\"level\": \"info\"}\n"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_capture_goes_to_the_benchmark_that_it_is_read_for),
        cmocka_unit_test(a_summary_from_a_harness_is_one_value_of_its_execution),
        cmocka_unit_test(the_start_of_its_output_gives_a_harness_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

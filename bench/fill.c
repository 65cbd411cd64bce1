/* Fills a database through the real sink with made-up runs shaped like measured ones: ten executions of four built-in
 * metrics and six counters, with raw rows and host facts. 100 of the runs, evenly spread, are of the benchmark "probe",
 * so that its history is the same at any size. */
#include <stdio.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/number.h"
#include "store/store.h"

enum { EXECUTIONS = 10, BUILT_IN = 4, BENCHMARKS = 100, PROBE_RUNS = 100, RUNS_AT_ONCE = 1000 };

static const struct {
    struct metric metric;
    double level;
} metrics[] = {
    {{"wall-time", .unit = "s"}, 0.0123}, {{"user-time", .unit = "s"}, 0.0101},  {{"system-time", .unit = "s"}, 0.0021},
    {{"max-rss", .unit = "B"}, 4.2e6},    {{"page-faults", .unit = ""}, 950},    {{"cycles", .unit = ""}, 4.1e7},
    {{"instructions", .unit = ""}, 9e7},  {{"task-clock", .unit = "s"}, 0.0119}, {{"branches", .unit = ""}, 1.6e7},
    {{"branch-misses", .unit = ""}, 2e5},
};

static void describe(struct run *run, int64_t number, const char *name)
{
    static const char *const facts[][2] = {
        {"cpu", "Example 64-Core Processor @ 3.00GHz"},
        {"cpu_count", "16"},
        {"kernel", "6.1.0-28-amd64"},
        {"governor", "performance"},
        {"turbo", "off"},
        {"virtualisation", "none"},
        {"load", "0.12"},
        {"hostname", "runner-0123456789"},
        {"executable", "/home/ci/project/build/bench"},
        {"executable_hash", "0123456789abcdef0123456789abcdef"},
    };
    run->time = run->git_commit_time = 1.6e9 + 600.0 * (double)number;
    run->command = xasprintf("./%s", name);
    run->git_commit = xasprintf("%016llx%024d", (unsigned long long)number * 0x9e3779b97f4a7c15ULL, 0);
    run->git_dirty = GIT_CLEAN;
    replace_text(&run->label, name);
    replace_text(&run->machine, "Example 64-Core Processor, 16 CPUs");
    replace_text(&run->git_branch, "main");
    replace_text(&run->source, "run");
    replace_text(&run->collector, "native");
    replace_text(&run->counter_state, "summary_written");
    replace_text(&run->design, "repeated");
    replace_text(&run->schedule, "strong_kernel_groups");
    replace_text(&run->event_expression, "page-faults,{cycles,instructions,task-clock},{branches,branch-misses}");
    run_add_event_group(run, run->event_expression);
    run_set_tag(run, "job", "nightly");
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        run_set_fact(run, facts[i][0], facts[i][1]);
}

static void add_run(struct sink *sink, int64_t number, int64_t runs, struct error *err)
{
    char *name =
        (number + 1) % (runs / PROBE_RUNS) ? xasprintf("bench-%d", (int)(lrand48() % BENCHMARKS)) : xstrdup("probe");
    struct run *run = sink_begin_run(sink);
    struct benchmark *benchmark = run_benchmark(run, BENCHMARK_PROCESS, name);
    struct buffer line = {0};
    describe(run, number, name);
    benchmark_set_recipe(
        benchmark,
        &(struct recipe){.name = name, .command = run->command, .words = {&run->command, 1, 1}, .folder = "."});
    struct fingerprint files = {0};
    *PUSH(files) = (struct fingerprinted_file){FILE_EXECUTABLE, xstrdup(run->command),
                                               xstrdup(pairs_find(&run->facts, "executable_hash")), false};
    benchmark_set_fingerprint(benchmark, files);
    benchmark_set_parameter(benchmark, "threads", "4");
    double drift = (number < runs / 2 ? 1 : 1.1) * (1 + 0.02 * drand48());
    for (int repetition = 1; repetition <= EXECUTIONS; repetition++) {
        uint32_t execution =
            run_add_execution(run, &(struct execution){benchmark, 1, repetition, .state = EXECUTION_COMPLETE,
                                                       .time = run->time + drand48(), .has_exit_code = true});
        for (size_t i = 0; i < COUNT_OF(metrics); i++) {
            bool is_time = *metrics[i].metric.unit == 's';
            double value = metrics[i].level * drift * (1 + 0.03 * drand48());
            value = is_time ? value : (double)(int64_t)value;
            series_add_sample(
                benchmark_series(benchmark, &metrics[i].metric, err),
                &(struct sample){value, .execution = execution, .has_running_pct = i >= BUILT_IN, .running_pct = 100});
            buffer_set_length(&line, 0);
            buffer_printf(&line, is_time ? "%.6f,msec," : "%.0f,,", is_time ? value * 1e3 : value);
            buffer_printf(&line, "%s,11912345,100.00,,", metrics[i].metric.name);
            if (i >= BUILT_IN)
                run_add_raw_row(run, execution, line.data, line.length);
        }
    }
    buffer_free(&line);
    free(name);
}

int main(int argc, char **argv)
{
    int64_t runs = 0;
    struct error err = {EXIT_BAD_INPUT, "usage: fill DATABASE RUNS, where RUNS is a multiple of 1000"};
    bool ok = argc == 3 && parse_integer(argv[2], &runs) && runs % RUNS_AT_ONCE == 0;
    struct store *store = ok ? store_open(argv[1], STORE_CREATE, NULL, &err) : NULL;
    ok = store != NULL;
    for (int64_t first = 0; ok && first < runs; first += RUNS_AT_ONCE) {
        struct sink *sink = store_importing_sink(store);
        for (int64_t number = first; number < first + RUNS_AT_ONCE; number++)
            add_run(sink, number, runs, &err);
        ok = sink_finish(sink, &err);
        sink_free(sink);
    }
    store_close(store);
    if (!ok)
        fprintf(stderr, "%s\n", err.message);
    return ok ? EXIT_DONE : (int)err.status;
}

#include "measure/session/recorder.h"

#include "formats/perf_capture.h"
#include "measure/collect/perf_tool.h"
#include "measure/collect/permission.h"

static char *list_names(const struct strings *names)
{
    struct buffer list = {0};
    for (size_t i = 0; i < names->count; i++)
        buffer_printf(&list, "%s%s", i ? ", " : "", names->items[i]);
    return buffer_take(&list);
}

static void record_refusals(struct run *run, const struct collector *collector)
{
    char *denied = list_names(&collector->denied), *hidden = list_names(&collector->hidden);
    char *advice = *denied ? permission_advice(permissions_here(), collector->system_wide) : NULL;
    if (*denied)
        run_add_caveat(run, CAVEAT_PERMISSION_DENIED, NULL, NULL, "not allowed to count %s: %s", denied, advice);
    if (*hidden)
        run_add_caveat(run, CAVEAT_PERMISSION_DENIED, NULL, collector->hidden.items[0],
                       "cannot look up %s: tracepoints need a readable tracefs (`sudo mount -t tracefs -o mode=755 "
                       "nodev /sys/kernel/tracing`)",
                       hidden);
    free(advice);
    free(denied);
    free(hidden);
}

static void record_perf_failure(struct run *run, const char *problem)
{
    run_add_caveat(run, CAVEAT_TOOL_FAILED, NULL, NULL,
                   "%s failed: %s; try --collector native, or see `benchdb doctor`", perf_program(), problem);
}

static const char *counter_state(const struct collector *collector)
{
    for (size_t i = 0; i < collector->set_count; i++) {
        if (collector->sets[i].rows.count || collector->sets[i].perf_argv.count || collector->wrapper.count)
            return "summary_written";
    }
    return collector->perf_is_missing ? "tool_missing" : "tool_failed";
}

struct recorder recorder_make(struct run *run, const struct collector *collector)
{
    replace_text(&run->collector, collector->type->name);
    replace_text(&run->counter_state, counter_state(collector));
    record_refusals(run, collector);
    if (collector->perf_problem && collector->perf_is_missing)
        run_add_caveat(run, CAVEAT_TOOL_UNAVAILABLE, NULL, NULL,
                       "cannot run %s (%s), so its events were left out; install linux-perf or set $BENCHDB_PERF%s",
                       perf_program(), collector->perf_problem,
                       collector->type == &perf_collector ? ", or use --collector native" : "");
    else if (collector->perf_problem)
        record_perf_failure(run, collector->perf_problem);
    if (collector->counts_whole_host)
        run_add_caveat(run, CAVEAT_SYSTEM_WIDE_SCOPE, NULL, NULL,
                       "%s everything else that ran on this host; keep it idle, and measure `sleep` for a baseline",
                       collector->system_wide ? "the counts include" : "counts of a whole package include");
    return (struct recorder){.run = run,
                             .simulator = collector->type->simulator,
                             .by_function = collector->by_function,
                             .capture = perf_capture_new(run, PERF_CAPTURE_SEPARATOR, collector->system_wide)};
}

void recorder_free(struct recorder *recorder)
{
    perf_capture_free(recorder->capture);
    buffer_free(&recorder->rows);
}

bool record_value(struct benchmark *benchmark, const struct metric *metric, uint32_t execution, double value,
                  struct error *err)
{
    struct series *series = benchmark_series(benchmark, metric, err);
    if (series)
        series_add_sample(series, &(struct sample){.value = value, .execution = execution});
    return series;
}

bool record_times(struct benchmark *benchmark, uint32_t execution, struct times times, struct error *err)
{
    return record_value(benchmark, &metric_wall_time, execution, (double)times.wall / 1e9, err) &&
           record_value(benchmark, &metric_user_time, execution, (double)times.user / 1e9, err) &&
           record_value(benchmark, &metric_system_time, execution, (double)times.system / 1e9, err);
}

/* What a failed execution left is only a part of its count. The profile is of the executions in the statistics. */
static bool record_simulated(const struct recorder *recorder, const struct measured *measured, bool succeeded,
                             struct error *err)
{
    const struct simulator *simulator = recorder->simulator;
    struct benchmark *benchmark = measured->benchmark;
    double value;
    bool ok = simulator->read(measured->report, succeeded, benchmark, &value, err) &&
              (!succeeded || record_value(benchmark, simulator->metric, measured->number, value, err));
    if (!ok || !succeeded || !recorder->by_function)
        return ok;
    if (!benchmark->profile)
        benchmark->profile = profile_make(simulator->metric->unit, 1);
    if (benchmark_find_series(benchmark, simulator->metric->name)->observations.count > benchmark->profile->executions)
        simulator->add_to_profile(&measured->report->files, benchmark->profile);
    return true;
}

bool record_totals(struct recorder *recorder, const struct measured *measured, bool succeeded, struct error *err)
{
    if (recorder->simulator)
        return record_simulated(recorder, measured, succeeded, err);
    const struct job_report *report = measured->report;
    struct benchmark *benchmark = measured->benchmark;
    if (!record_times(benchmark, measured->number, times_between(NULL, report->end), err) ||
        !record_value(benchmark, &metric_max_rss, measured->number, (double)report->result.max_rss, err))
        return false;

    struct buffer *rows = &recorder->rows;
    rows->length = 0;
    buffer_add(rows, buffer_text(&report->perf_rows), report->perf_rows.length);
    if (rows->length && rows->data[rows->length - 1] != '\n')
        buffer_add_char(rows, '\n');
    counter_set_print(measured->set, report->end, rows);
    size_t count = 0;
    if (!perf_capture_read(recorder->capture, rows->data, rows->length, benchmark, measured->number, true, &count, err))
        return error_prefix(err, "reading the counters");
    if (measured->set->perf_argv.count && count <= measured->set->rows.count && report->result.end == JOB_EXITED) {
        char *problem = perf_complaint(buffer_text(&report->perf_messages));
        record_perf_failure(recorder->run, problem);
        replace_text(&recorder->run->counter_state, "tool_failed");
        free(problem);
    }
    return true;
}

/* The values of one metric of one benchmark. */
#include <math.h>
#include <string.h>

#include "model/sink/records.h"

static struct known_metric *know_metric(struct sink *sink, const struct metric *metric, size_t name_number)
{
    struct buffer *key = &sink->scratch;
    buffer_set_length(key, 0);
    buffer_printf(key, "%zu %d %s", name_number, metric->direction, metric->unit);
    size_t number = name_set_add(&sink->metric_keys, key->data);
    if (number == sink->metrics.count) {
        struct known_metric *known = xcalloc(1, sizeof *known);
        known->metric =
            (struct metric){sink->metric_names.names.items[name_number], xstrdup(metric->unit), metric->direction};
        known->name_number = name_number;
        *PUSH(sink->metrics) = known;
    }
    return sink->metrics.items[number];
}

struct series *benchmark_series(struct benchmark *benchmark, const struct metric *metric, struct error *err)
{
    struct sink *sink = benchmark->run->sink;
    size_t name_number = name_set_add(&sink->metric_names, metric->name);
    for (size_t i = 0; i < benchmark->series.count; i++) {
        const struct known_metric *known = benchmark->series.items[i]->metric;
        if (known->name_number != name_number)
            continue;
        if (strcmp(known->metric.unit, metric->unit) == 0)
            return benchmark->series.items[i];
        error_set(err, EXIT_BAD_INPUT, "metric '%s' of '%s' comes in two units, '%s' and '%s'", metric->name,
                  benchmark->name, known->metric.unit, metric->unit);
        return NULL;
    }
    struct series *series = xcalloc(1, sizeof *series);
    series->benchmark = benchmark;
    series->metric = know_metric(sink, metric, name_number);
    series->number = (uint32_t)sink->series.count;
    *PUSH(benchmark->series) = series;
    *PUSH(benchmark->run->series) = series;
    *PUSH(sink->series) = series;
    return series;
}

static bool execution_counts(const struct run *run, uint32_t execution)
{
    return !execution || run->executions.items[execution - 1].counts;
}

static bool accept_value(struct series *series, double value)
{
    struct sink *sink = series->benchmark->run->sink;
    /* Beyond this, the squares in a variance overflow. */
    bool in_range = fabs(value) <= 1e145;
    if (!in_range && !sink->failed) {
        error_set(&sink->failure, EXIT_BAD_INPUT, "a value of '%s' for '%s' is %s", series->metric->metric.name,
                  series->benchmark->name, isfinite(value) ? "too large: the limit is 1e145" : "not a finite number");
        sink->failed = true;
    }
    return in_range;
}

static void observe(struct series *series, const struct sample *sample)
{
    const struct run *run = series->benchmark->run;
    if (series->observation_counts) {
        series->observations.items[series->observations.count - 1].value += sample->value;
        return;
    }
    int repetition = sample->execution ? run->executions.items[sample->execution - 1].repetition : 0;
    *PUSH(series->observations) = (struct observation){repetition, sample->value};
    series->observation_counts = true;
}

static void queue_sample(struct series *series, const struct sample *sample)
{
    struct run *run = series->benchmark->run;
    struct sink *sink = run->sink;
    if (sample->part_of && sample->part_of == series->part_of) {
        series->part++;
    } else {
        series->observation++;
        series->part = 0;
        series->part_of = sample->part_of;
        series->observation_counts = false;
    }
    bool wanted = !sample->excluded && execution_counts(run, sample->execution);
    bool in_stats = wanted && sample->status == SAMPLE_OK;
    *PUSH(sink->samples) = (struct pending_sample){
        .series = series,
        .value = sample->status == SAMPLE_OK ? sample->value : NAN,
        .running_pct = sample->has_running_pct ? sample->running_pct : NAN,
        .interval_s = sample->interval_s > 0 ? sample->interval_s : NAN,
        .observation = series->observation,
        .part = series->part,
        .execution = sample->execution,
        .scope = sample->scope ? (uint32_t)name_set_add(&sink->scopes, sample->scope) + 1 : 0,
        .status = (uint8_t)sample->status,
        .in_stats = in_stats,
    };
    if (in_stats && sink->measuring)
        observe(series, sample);
    if (wanted)
        raise_sample_caveats(series, sample);
    sink_limit_memory(sink);
}

static void queue_mean(struct series *series, const struct summary *summary)
{
    queue_sample(series, &(struct sample){.value = summary->mean, .execution = summary->execution});
}

static void demote_summary(struct series *series)
{
    struct summary *summary = series->summary;
    series->summary = NULL;
    if (summary)
        queue_mean(series, summary);
    free(summary);
}

void series_add_sample(struct series *series, const struct sample *sample)
{
    if (sample->status == SAMPLE_OK && !accept_value(series, sample->value))
        return;
    series->benchmark->run->value_count++;
    demote_summary(series);
    queue_sample(series, sample);
}

void series_add_summary(struct series *series, const struct summary *summary)
{
    struct run *run = series->benchmark->run;
    if (!accept_value(series, summary->mean))
        return;
    run->value_count++;
    demote_summary(series);
    /* A measuring sink cannot wait to see whether more comes: its process may be killed. */
    if (series->observation || run->sink->measuring || !execution_counts(run, summary->execution)) {
        queue_mean(series, summary);
        return;
    }
    series->summary = xcalloc(1, sizeof *summary);
    *series->summary = *summary;
    raise_sample_caveats(series, &(struct sample){.value = summary->mean});
}

size_t run_series_count(const struct run *run)
{
    return run->series.count;
}

struct series_values run_series_values(const struct run *run, size_t index)
{
    const struct series *series = run->series.items[index];
    return (struct series_values){series->benchmark->name, series->metric->metric, series->observations.items,
                                  series->observations.count};
}

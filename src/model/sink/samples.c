/* The values of one metric of one benchmark. */
#include <math.h>

#include "model/sink/records.h"

static uint32_t know_metric(struct sink *sink, const struct metric *metric)
{
    struct buffer *key = &sink->scratch;
    buffer_set_length(key, 0);
    buffer_add_char(key, (char)('0' + metric->direction));
    buffer_add_text(key, metric->unit);
    buffer_add_char(key, '\n');
    buffer_add_text(key, metric->name);
    size_t number = name_set_add(&sink->metric_keys, key->data);
    if (number == sink->metrics.count) {
        struct metric known = metric_catalogued(*metric);
        known.name = name_set_keep(&sink->metric_texts, metric->name);
        known.unit = name_set_keep(&sink->metric_texts, metric->unit);
        *PUSH(sink->metrics) = (struct known_metric){known, 0};
    }
    return (uint32_t)number;
}

struct series *benchmark_series(struct benchmark *benchmark, const struct metric *metric, struct error *err)
{
    struct series *series = benchmark_find_series(benchmark, metric->name);
    if (series && strcmp(series->metric.unit, metric->unit) != 0) {
        error_set(err, EXIT_BAD_INPUT, "metric '%s' of '%s' comes in two units, '%s' and '%s'", metric->name,
                  benchmark->name, series->metric.unit, metric->unit);
        return NULL;
    }
    if (series)
        return series;
    struct sink *sink = benchmark->run->in_sink->sink;
    uint32_t metric_number = know_metric(sink, metric);
    series = benchmark_add_series(benchmark, &sink->metrics.items[metric_number].metric);
    series->in_sink.metric_number = metric_number;
    series->in_sink.number = (uint32_t)sink->series.count;
    *PUSH(sink->series) = series;
    queue_benchmark(benchmark);
    return series;
}

static bool execution_counts(const struct run_in_sink *run, uint32_t execution)
{
    return !execution || run->executions.items[execution - 1].counts;
}

static bool accept_value(struct series *series, double value)
{
    struct sink *sink = series->benchmark->run->in_sink->sink;
    /* Beyond this, the squares in a variance overflow. */
    bool in_range = fabs(value) <= 1e145;
    if (!in_range && !sink->failed) {
        error_set(&sink->failure, EXIT_BAD_INPUT, "a value of '%s' for '%s' is %s", series->metric.name,
                  series->benchmark->name, isfinite(value) ? "too large: the limit is 1e145" : "not a finite number");
        sink->failed = true;
    }
    return in_range;
}

static void observe(struct series *series, const struct sample *sample)
{
    const struct run_in_sink *run = series->benchmark->run->in_sink;
    if (series->in_sink.observation_counts) {
        series->observations.items[series->observations.count - 1].value += sample->value;
        return;
    }
    int repetition = sample->execution ? run->executions.items[sample->execution - 1].repetition : 0;
    *PUSH(series->observations) = (struct observation){sample->value, sample->execution, repetition};
    series->in_sink.observation_counts = true;
}

static void queue_sample(struct series *series, const struct sample *sample)
{
    const struct run_in_sink *run = series->benchmark->run->in_sink;
    struct sink *sink = run->sink;
    if (sample->part_of && sample->part_of == series->in_sink.part_of) {
        series->in_sink.part++;
    } else {
        series->in_sink.observation++;
        series->in_sink.part = 0;
        series->in_sink.part_of = sample->part_of;
        series->in_sink.observation_counts = false;
    }
    bool wanted = !sample->excluded && execution_counts(run, sample->execution);
    bool in_stats = wanted && sample->status == SAMPLE_OK;
    if (series->in_sink.observation == 1 && !series->in_sink.part)
        series->in_sink.first_value = in_stats ? sample->value : NAN;
    *PUSH(sink->samples) = (struct pending_sample){
        .series = series,
        .value = sample->status == SAMPLE_OK ? sample->value : NAN,
        .running_pct = sample->has_running_pct ? sample->running_pct : NAN,
        .interval_s = sample->interval_s > 0 ? sample->interval_s : NAN,
        .observation = series->in_sink.observation,
        .part = series->in_sink.part,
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

static void demote_summary(struct series *series)
{
    if (!series->is_summary)
        return;
    struct sample mean = {series->statistics->mean, .execution = series->in_sink.summary_execution};
    free(series->statistics);
    series->statistics = NULL;
    series->is_summary = false;
    queue_sample(series, &mean);
}

void series_add_sample(struct series *series, const struct sample *sample)
{
    if (sample->status == SAMPLE_OK && !accept_value(series, sample->value))
        return;
    series->benchmark->run->in_sink->value_count++;
    demote_summary(series);
    queue_sample(series, sample);
}

void series_add_summary(struct series *series, const struct statistics *summary, uint32_t execution)
{
    struct run_in_sink *run = series->benchmark->run->in_sink;
    /* A measuring sink cannot wait to see whether more comes: its process may be killed. */
    if (series->is_summary || series->in_sink.observation || run->sink->measuring ||
        !execution_counts(run, execution)) {
        series_add_sample(series, &(struct sample){summary->mean, .execution = execution});
    } else if (accept_value(series, summary->mean)) {
        run->value_count++;
        series->statistics = memcpy(xcalloc(1, sizeof *summary), summary, sizeof *summary);
        series->is_summary = true;
        series->in_sink.summary_execution = execution;
        raise_sample_caveats(series, &(struct sample){.value = summary->mean});
    }
}

#include "formats/perf/counts.h"

#include <math.h>

#include "formats/text.h"

/* Drops the " [software]" that perf puts after an unmerged event, where only one PMU could have counted it. */
static size_t event_length(const char *event)
{
    const char *pmu = strchr(event, ' ');
    bool is_redundant = pmu && (!strcmp(pmu, " [software]") || !strcmp(pmu, " [cpu]") || !strcmp(pmu, " [tool]") ||
                                !strcmp(pmu, " [tracepoint]"));
    return is_redundant ? (size_t)(pmu - event) : strlen(event);
}

static bool is_clock(const char *event)
{
    static const char *const clocks[] = {"task-clock",          "cpu-clock",       "task-clock-msecs",
                                         "duration_time",       "user_time",       "system_time",
                                         "tool/duration_time/", "tool/user_time/", "tool/system_time/"};
    for (size_t i = 0; i < COUNT_OF(clocks); i++) {
        if (metric_is_variant(event, clocks[i]))
            return true;
    }
    return false;
}

static size_t find_counter(struct perf_counts *counts, const char *event, const struct perf_row *row, bool *is_new)
{
    size_t length = event_length(event);
    counts->key.length = 0;
    buffer_add(&counts->key, event, length);
    if (*row->scope || *row->cgroup) {
        buffer_add_char(&counts->key, '\n');
        buffer_add_text(&counts->key, row->scope);
        buffer_add_char(&counts->key, '\n');
        buffer_add_text(&counts->key, row->cgroup);
    }
    size_t number = name_set_add(&counts->keys, counts->key.data);
    *is_new = number == counts->counters.count;
    if (*is_new) {
        char *name = xstrndup(event, length);
        *PUSH(counts->counters) = (struct perf_counter){
            .event = name,
            .scope = *row->scope ? xstrdup(row->scope) : NULL,
            .cgroup = *row->cgroup ? xstrdup(row->cgroup) : NULL,
            .printed_unit = xstrdup(row->unit),
            .unit = unit_parse(*row->unit || !is_clock(name) ? row->unit : "ns"),
            .is_clock = is_clock(name),
            .is_cpu_time = metric_is_variant(name, "task-clock") || metric_is_variant(name, "cpu-clock"),
            .is_of_one_kind_of_core = hybrid_is_core_event(name),
            .combined = NAME_ABSENT,
        };
    }
    return number;
}

static void link_hybrid(struct perf_counts *counts, size_t number, const struct perf_row *row)
{
    struct buffer pmu = {0}, name = {0};
    if (hybrid_split_name(counts->counters.items[number].event, &pmu, &name)) {
        bool is_new;
        size_t combined = find_counter(counts, name.data, row, &is_new);
        struct perf_counter *counter = &counts->counters.items[number];
        counter->combined = combined;
        counter->pmu = name_set_add(&counts->hybrid_pmus, pmu.data) % 64;
        counter->hybrid_event = name_set_add(&counts->hybrid_events, name.data);
        if (counter->hybrid_event == counts->pmus_of_event.count)
            *PUSH(counts->pmus_of_event) = 0;
        counts->pmus_of_event.items[counter->hybrid_event] |= UINT64_C(1) << counter->pmu;
    }
    buffer_free(&pmu);
    buffer_free(&name);
}

/* Appended outputs may come from versions of perf that print an event in different units. */
static bool follow_unit(struct perf_counter *counter, const struct perf_row *row, struct error *err)
{
    if (row->status != SAMPLE_OK || strcmp(counter->printed_unit, row->unit) == 0)
        return true;
    struct unit unit = unit_parse(*row->unit || !counter->is_clock ? row->unit : "ns");
    if (strcmp(unit.base, counter->unit.base) != 0)
        return error_input(err, "%s is in '%s' here and was in '%s' before", row->event, row->unit,
                           counter->printed_unit);
    counter->unit = unit;
    replace_text(&counter->printed_unit, row->unit);
    return true;
}

bool perf_counts_add(struct perf_counts *counts, const struct perf_row *row, struct error *err)
{
    bool is_new;
    size_t number = find_counter(counts, row->event, row, &is_new);
    if (is_new)
        link_hybrid(counts, number, row);
    struct perf_counter *counter = &counts->counters.items[number];
    if (!follow_unit(counter, row, err))
        return false;
    bool is_milliseconds = counter->is_clock && !*row->unit && row->has_decimals;
    /* No execution takes no time at all, so such a clock is broken. */
    bool is_stuck = row->value == 0 && row->status == SAMPLE_OK && counter->is_cpu_time && !counter->scope &&
                    !counter->cgroup && row->interval_s == 0 && !(row->run_ns < 1e4);
    *PUSH(counts->waiting) = (struct perf_count){
        .counter = number,
        .status = is_stuck ? SAMPLE_NOT_COUNTED : row->status,
        .value = is_milliseconds ? row->value / 1e3 : unit_to_base(&counter->unit, row->value),
        .interval_s = row->interval_s,
        .noise_pct = row->noise_pct,
        .run_ns = row->run_ns,
        .running_pct = row->running_pct,
        .rate = row->rate,
    };
    return true;
}

static struct benchmark *counter_benchmark(const struct perf_counter *counter, const struct perf_output *output)
{
    if (!counter->cgroup)
        return output->benchmark;
    char *name = xasprintf("%s cgroup=%s", output->benchmark->name, counter->cgroup);
    struct benchmark *benchmark = run_benchmark(output->run, BENCHMARK_PROCESS, name);
    benchmark_set_parameter(benchmark, "cgroup", counter->cgroup);
    free(name);
    return benchmark;
}

static bool find_series(struct perf_counter *counter, const struct perf_output *output, struct error *err)
{
    if (counter->series && counter->benchmark == output->benchmark)
        return true;
    struct metric metric = {counter->event, counter->unit.base, .direction = DIRECTION_LOWER};
    counter->benchmark = output->benchmark;
    counter->series = benchmark_series(counter_benchmark(counter, output), &metric, err);
    return counter->series != NULL;
}

static bool has_several_kinds(const struct perf_counts *counts, const struct perf_counter *part)
{
    uint64_t pmus = part->combined == NAME_ABSENT ? 0 : counts->pmus_of_event.items[part->hybrid_event];
    return pmus & (pmus - 1);
}

static void record_mean(const struct perf_counter *counter, const struct perf_count *count, double mean,
                        enum sample_cores cores, const struct perf_output *output)
{
    /* perf's noise is the standard error of the mean, as a share of what it printed. */
    bool has_spread = output->runs && output->repeats.kind != REPEATS_TOTALS;
    double stddev = has_spread ? count->noise_pct / 100 * count->value * sqrt((double)output->runs) : NAN;
    struct statistics summary = {
        .n = output->runs, .mean = mean, .stddev = stddev, .min = NAN, .median = NAN, .max = NAN};
    series_add_summary(counter->series, &summary, output->execution);
    series_note_running_time(counter->series, count->running_pct, cores);
}

static bool record_count(const struct perf_counts *counts, struct perf_counter *counter, const struct perf_count *count,
                         bool is_lesser, struct perf_output *output, struct error *err)
{
    if (!find_series(counter, output, err))
        return false;
    bool is_part = counter->scope || count->interval_s > 0 || output->is_total;
    struct sample sample = {
        .value = count->value,
        .status = count->status,
        .execution = output->execution,
        .part_of = is_part ? output->execution : 0,
        .excluded = is_lesser || output->is_total,
        .scope = counter->scope,
        .interval_s = count->interval_s,
        .has_running_pct = !isnan(count->running_pct),
        .running_pct = count->running_pct,
        .cores = !counter->is_of_one_kind_of_core     ? CORES_ALL
                 : has_several_kinds(counts, counter) ? CORES_COMBINED
                                                      : CORES_ONE_KIND,
    };
    bool is_repeated = (output->runs || count->noise_pct >= 0) && !is_part;
    if (is_repeated && is_lesser)
        return true;
    if (!is_repeated || count->status != SAMPLE_OK) {
        series_add_sample(counter->series, &sample);
    } else if (output->repeats.kind == REPEATS_TOTALS) {
        output->has_doubtful_counts = true;
        record_mean(counter, count, count->value / (double)output->runs, sample.cores, output);
    } else if (output->repeats.kind == REPEATS_MAYBE_TOTALS) {
        output->has_doubtful_counts = sample.excluded = true;
        series_add_sample(counter->series, &sample);
    } else if (output->repeats.kind == REPEATS_MEANS || (!(count->noise_pct > 0) && counter->batch == counts->batch)) {
        /* A row without noise is its own mean. The sum of a hybrid CPU's rows is of another batch, and shows none. */
        record_mean(counter, count, count->value, sample.cores, output);
    } else if (counter->is_cpu_time && output->repeats.mean_clock > 0) {
        sample.excluded = true;
        if (!output->runs) /* with no spread to lose, there is room for the last run too */
            series_add_sample(counter->series, &sample);
        record_mean(counter, count, output->repeats.mean_clock, sample.cores, output);
    } else {
        output->has_doubtful_counts = true;
        series_add_sample(counter->series, &sample);
    }
    return true;
}

static bool ran_longer(const struct perf_count *a, const struct perf_count *b)
{
    if (a->status != b->status)
        return a->status < b->status;
    return isnan(a->run_ns) ? a->running_pct > b->running_pct : a->run_ns > b->run_ns;
}

static void add_to_hybrid_sum(struct perf_counts *counts, const struct perf_counter *part,
                              const struct perf_count *count)
{
    struct perf_counter *whole = &counts->counters.items[part->combined];
    uint64_t summing = counts->batch + 1;
    if (!has_several_kinds(counts, part) || whole->batch == counts->batch)
        return; /* one kind of core is not the whole, and perf may have printed the whole itself */
    if (whole->batch != summing) {
        whole->batch = summing;
        whole->best = counts->sums.count;
        *PUSH(counts->sums) = (struct hybrid_sum){.counter = part->combined, .interval_s = count->interval_s};
    }
    struct hybrid_sum *sum = &counts->sums.items[whole->best];
    sum->is_mean |= count->noise_pct >= 0;
    hybrid_sum_add(sum, count->status, count->value, count->run_ns, count->running_pct);
}

static bool record_hybrid_sums(struct perf_counts *counts, struct perf_output *output, struct error *err)
{
    for (size_t i = 0; i < counts->sums.count; i++)
        output->system_wide |= hybrid_sum_is_system_wide(&counts->sums.items[i]);
    for (size_t i = 0; i < counts->sums.count; i++) {
        const struct hybrid_sum *sum = &counts->sums.items[i];
        struct perf_counter *counter = &counts->counters.items[sum->counter];
        struct sample whole = hybrid_sum_result(sum, output->system_wide);
        struct perf_count count = {.status = whole.status,
                                   .value = whole.value,
                                   .interval_s = sum->interval_s,
                                   .noise_pct = sum->is_mean && !output->runs ? 0 : NAN,
                                   .running_pct = whole.running_pct};
        if (!record_count(counts, counter, &count, false, output, err))
            return false;
    }
    return true;
}

bool perf_counts_record(struct perf_counts *counts, size_t first, size_t end, struct perf_output *output,
                        struct error *err)
{
    const struct perf_count *rows = counts->waiting.items;
    counts->batch += 2; /* the odd numbers mark the counters that are being summed */
    counts->sums.count = 0;
    for (size_t i = first; i < end; i++) {
        struct perf_counter *counter = &counts->counters.items[rows[i].counter];
        if (counter->batch != counts->batch || ran_longer(&rows[i], &rows[counter->best]))
            counter->best = i;
        counter->batch = counts->batch;
    }
    for (size_t i = first; i < end; i++) {
        struct perf_counter *counter = &counts->counters.items[rows[i].counter];
        if (!record_count(counts, counter, &rows[i], counter->best != i, output, err))
            return false;
        if (counter->combined != NAME_ABSENT && counter->best == i)
            add_to_hybrid_sum(counts, counter, &rows[i]);
    }
    return record_hybrid_sums(counts, output, err);
}

void perf_counts_free(struct perf_counts *counts)
{
    for (size_t i = 0; i < counts->counters.count; i++) {
        struct perf_counter *counter = &counts->counters.items[i];
        free(counter->event);
        free(counter->scope);
        free(counter->cgroup);
        free(counter->printed_unit);
    }
    name_set_free(&counts->keys);
    name_set_free(&counts->hybrid_events);
    name_set_free(&counts->hybrid_pmus);
    free(counts->counters.items);
    free(counts->waiting.items);
    free(counts->pmus_of_event.items);
    free(counts->sums.items);
    buffer_free(&counts->key);
}

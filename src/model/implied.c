#include "model/implied.h"

static const struct series *find_anywhere(struct run *const *runs, size_t count, const struct metric *metric)
{
    for (size_t r = 0; r < count; r++) {
        for (size_t b = 0; b < runs[r]->benchmarks.count; b++) {
            const struct benchmark *benchmark = runs[r]->benchmarks.items[b];
            const struct series *series = benchmark_find_series(benchmark, metric->name);
            if (benchmark->recipe && series_has_data(series))
                return series;
        }
    }
    return NULL;
}

/* max-rss has a value for every execution, and for a single process it is the peak. */
static void imply(struct benchmark *benchmark, const struct metric *metric, int64_t metric_id)
{
    const struct series *largest = benchmark_find_series(benchmark, metric_max_rss.name);
    if (!benchmark->recipe || !largest || largest->is_summary || benchmark_find_series(benchmark, metric->name))
        return;
    struct series *series = benchmark_add_series(benchmark, metric);
    series->metric_id = metric_id;
    for (size_t i = 0; i < largest->observations.count; i++) {
        struct observation observation = largest->observations.items[i];
        if (!same_text(metric->name, metric_peak_memory.name))
            observation.value = 0;
        *PUSH(series->observations) = observation;
    }
}

void add_implied_series(struct run *const *runs, size_t count, const char *asked)
{
    const struct metric *metrics[] = {&metric_peak_memory, &metric_disk_read, &metric_disk_written};
    for (size_t i = 0; i < COUNT_OF(metrics); i++) {
        const struct series *model = find_anywhere(runs, count, metrics[i]);
        for (size_t r = 0; (model || same_text(asked, metrics[i]->name)) && r < count; r++)
            for (size_t b = 0; b < runs[r]->benchmarks.count; b++)
                imply(runs[r]->benchmarks.items[b], model ? &model->metric : metrics[i], model ? model->metric_id : 0);
    }
}

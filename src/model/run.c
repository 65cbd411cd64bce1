#include "model/run.h"

#include "base/number.h"
#include "base/secrets.h"
#include "model/profile.h"

enum { MANY_SERIES = 16 };

const char *const run_state_names[] = {"running", "complete", "failed", "interrupted", NULL};
const char *const benchmark_kind_names[] = {"process", "phase", "case", NULL};

static struct pair *find_pair(const struct pairs *pairs, const char *key)
{
    for (size_t i = 0; i < pairs->count; i++)
        if (strcmp(pairs->items[i].key, key) == 0)
            return &pairs->items[i];
    return NULL;
}

void pairs_set(struct pairs *pairs, const char *key, const char *value)
{
    struct pair *pair = find_pair(pairs, key);
    if (!pair)
        *(pair = PUSH(*pairs)) = (struct pair){xstrdup(key), NULL};
    free(pair->value);
    pair->value = masked_value(key, value);
}

const char *pairs_find(const struct pairs *pairs, const char *key)
{
    const struct pair *pair = find_pair(pairs, key);
    return pair ? pair->value : NULL;
}

struct benchmark *run_add_benchmark(struct run *run, const char *name)
{
    size_t number = name_set_add(&run->benchmark_names, name);
    if (number == run->benchmarks.count) {
        struct benchmark *benchmark = xcalloc(1, sizeof *benchmark);
        *benchmark = (struct benchmark){run, run->benchmark_names.names.items[number], .kind = BENCHMARK_CASE};
        *PUSH(run->benchmarks) = benchmark;
    }
    return run->benchmarks.items[number];
}

double grain_in_run(const struct run *run, const struct metric *metric)
{
    bool is_resident = same_text(metric->name, metric_max_rss.name) || same_text(metric->name, metric_peak_memory.name);
    const char *fact = is_resident ? pairs_find(&run->facts, MEMORY_GRAIN_FACT) : NULL;
    double grain;
    return fact && parse_number(fact, &grain) ? grain : metric->grain;
}

struct series *benchmark_add_series(struct benchmark *benchmark, const struct metric *metric)
{
    struct series *series = xcalloc(1, sizeof *series);
    *series = (struct series){benchmark, .metric = *metric};
    series->metric.grain = grain_in_run(benchmark->run, metric);
    *PUSH(benchmark->series) = series;
    if (benchmark->series.count == MANY_SERIES)
        benchmark->metric_names = xcalloc(1, sizeof *benchmark->metric_names);
    struct name_set *names = benchmark->metric_names;
    for (size_t i = names ? names->names.count : SIZE_MAX; i < benchmark->series.count; i++)
        name_set_add(names, benchmark->series.items[i]->metric.name);
    return series;
}

struct benchmark *run_find_benchmark(const struct run *run, const char *name)
{
    size_t number = run ? name_set_find(&run->benchmark_names, name) : NAME_ABSENT;
    return number == NAME_ABSENT ? NULL : run->benchmarks.items[number];
}

struct series *benchmark_find_series(const struct benchmark *benchmark, const char *metric)
{
    if (!benchmark || !metric)
        return NULL;
    size_t number = benchmark->metric_names ? name_set_find(benchmark->metric_names, metric) : 0;
    while (number < benchmark->series.count && strcmp(benchmark->series.items[number]->metric.name, metric) != 0)
        number++;
    return number < benchmark->series.count ? benchmark->series.items[number] : NULL;
}

const struct series *benchmark_find_event(const struct benchmark *benchmark, const char *metric)
{
    const struct series *series = benchmark_find_series(benchmark, metric);
    char *other = series || !metric ? NULL : metric_other_name(metric);
    if (other)
        series = benchmark_find_series(benchmark, other);
    free(other);
    return series;
}

const struct series *benchmark_series_meant(const struct benchmark *benchmark, const char *asked)
{
    const struct series *series = benchmark_find_series(benchmark, asked);
    if (series)
        return series;
    struct name_set known = {0};
    for (size_t i = 0; i < benchmark->series.count; i++)
        name_set_add(&known, benchmark->series.items[i]->metric.name);
    struct strings meant = metrics_meant(asked, &known);
    series = meant.count ? benchmark_find_series(benchmark, meant.items[0]) : NULL;
    strings_free(&meant);
    name_set_free(&known);
    return series;
}

const char *benchmark_primary_metric(const struct benchmark *benchmark)
{
    const char *own = benchmark->primary_metric,
               *inherited = benchmark->parent ? benchmark->parent->primary_metric : NULL;
    const struct series *series = own || inherited ? benchmark_series_meant(benchmark, own ? own : inherited) : NULL;
    if (series || own)
        return series ? series->metric.name : own;
    if (benchmark_find_series(benchmark, metric_wall_time.name))
        return metric_wall_time.name;
    for (size_t i = 0; i < benchmark->series.count; i++)
        if (benchmark->series.items[i]->metric.direction != DIRECTION_NONE)
            return benchmark->series.items[i]->metric.name;
    return benchmark->series.count ? benchmark->series.items[0]->metric.name : NULL;
}

bool series_has_data(const struct series *series)
{
    return series && (series->observations.count || series->statistics);
}

void pairs_free(struct pairs *pairs)
{
    for (size_t i = 0; i < pairs->count; i++) {
        free(pairs->items[i].key);
        free(pairs->items[i].value);
    }
    free(pairs->items);
}

static void free_benchmark(struct benchmark *benchmark)
{
    for (size_t i = 0; i < benchmark->series.count; i++) {
        free(benchmark->series.items[i]->observations.items);
        free(benchmark->series.items[i]->statistics);
        free(benchmark->series.items[i]);
    }
    for (size_t i = 0; i < benchmark->ratios.count; i++)
        free(benchmark->ratios.items[i].name);
    if (benchmark->recipe)
        recipe_free(benchmark->recipe);
    if (benchmark->metric_names)
        name_set_free(benchmark->metric_names);
    profile_free(benchmark->profile);
    pairs_free(&benchmark->parameters);
    fingerprint_free(&benchmark->fingerprint);
    void *owned[] = {benchmark->part,         benchmark->primary_metric, benchmark->recipe, benchmark->series.items,
                     benchmark->metric_names, benchmark->ratios.items,   benchmark};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
}

void run_free_benchmarks(struct run *run)
{
    for (size_t i = 0; i < run->benchmarks.count; i++)
        free_benchmark(run->benchmarks.items[i]);
    free(run->benchmarks.items);
    memset(&run->benchmarks, 0, sizeof run->benchmarks);
    name_set_free(&run->benchmark_names);
}

void run_free(struct run *run)
{
    if (!run)
        return;
    run_free_benchmarks(run);
    pairs_free(&run->facts);
    pairs_free(&run->tags);
    caveats_free(&run->caveats);
    name_set_free(&run->texts);
    void *owned[] = {run->label,      run->command,  run->machine,          run->git_commit,
                     run->git_branch, run->source,   run->collector,        run->counter_state,
                     run->design,     run->schedule, run->event_expression, run};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
}

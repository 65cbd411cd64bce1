#include "model/run.h"

#include <string.h>

struct snapshot_benchmark *snapshot_benchmark(struct snapshot *run, const char *name)
{
    size_t index = name_set_add(&run->names, name);
    if (index == run->benchmarks.count)
        *PUSH(run->benchmarks) = (struct snapshot_benchmark){0};
    return &run->benchmarks.items[index];
}

struct snapshot_series *snapshot_add_series(struct snapshot_benchmark *benchmark, const struct metric *metric)
{
    struct snapshot_series *series = PUSH(benchmark->series);
    *series = (struct snapshot_series){.metric = {xstrdup(metric->name), xstrdup(metric->unit), metric->direction}};
    return series;
}

const struct snapshot_benchmark *snapshot_find_benchmark(const struct snapshot *run, const char *name)
{
    size_t index = name_set_find(&run->names, name);
    return index == NAME_ABSENT ? NULL : &run->benchmarks.items[index];
}

const struct snapshot_series *snapshot_find_series(const struct snapshot_benchmark *benchmark, const char *metric)
{
    for (size_t i = 0; benchmark && i < benchmark->series.count; i++)
        if (strcmp(benchmark->series.items[i].metric.name, metric) == 0)
            return &benchmark->series.items[i];
    return NULL;
}

const char *snapshot_fact(const struct snapshot *run, const char *key)
{
    for (size_t i = 0; i < run->facts.count; i++)
        if (strcmp(run->facts.items[i].key, key) == 0)
            return run->facts.items[i].text;
    return NULL;
}

bool snapshot_series_has_data(const struct snapshot_series *series)
{
    return series && (series->values.count || series->is_summary);
}

static void free_benchmark(struct snapshot_benchmark *benchmark)
{
    for (size_t i = 0; i < benchmark->series.count; i++) {
        struct snapshot_series *series = &benchmark->series.items[i];
        free((char *)series->metric.name);
        free((char *)series->metric.unit);
        free(series->values.items);
    }
    free(benchmark->series.items);
    free(benchmark->parameters);
}

static void free_notes(struct snapshot_note *notes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        free(notes[i].key);
        free(notes[i].text);
        free(notes[i].benchmark);
        free(notes[i].metric);
    }
    free(notes);
}

void snapshot_free(struct snapshot *run)
{
    char *texts[] = {run->label,   run->state,      run->source,      run->command,
                     run->machine, run->git_commit, run->pairing_uuid};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free(texts[i]);
    for (size_t i = 0; i < run->benchmarks.count; i++)
        free_benchmark(&run->benchmarks.items[i]);
    free(run->benchmarks.items);
    name_set_free(&run->names);
    free_notes(run->facts.items, run->facts.count);
    free_notes(run->caveats.items, run->caveats.count);
    *run = (struct snapshot){0};
}

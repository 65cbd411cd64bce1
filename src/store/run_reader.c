#include "store/run_reader.h"

#include <math.h>

#include "base/secrets.h"
#include "store/connection.h"
#include "store/profiles.h"

struct metric metric_at(const struct query *q, int column, struct name_set *texts)
{
    const char *name = query_text(q, column), *unit = query_text(q, column + 1);
    return (struct metric){texts ? name_set_keep(texts, name) : name, texts ? name_set_keep(texts, unit) : unit,
                           name_index(direction_names, query_text(q, column + 2), DIRECTION_NONE),
                           name_index(noise_class_names, query_text(q, column + 3), NOISE_UNKNOWN),
                           query_real(q, column + 4)};
}

struct statistics statistics_at(const struct query *q, int column)
{
    return (struct statistics){query_int(q, column),      query_real(q, column + 1), query_real(q, column + 2),
                               query_real(q, column + 3), query_real(q, column + 4), query_real(q, column + 5),
                               query_real(q, column + 6)};
}

/* 0 for NULL. */
static double number_at(const struct query *q, int column)
{
    return isnan(query_real(q, column)) ? 0 : query_real(q, column);
}

static void take_header(const struct query *q, struct run *run)
{
    struct uuid *uuids[] = {&run->uuid, &run->pairing_uuid};
    for (int i = 0; i < (int)COUNT_OF(uuids); i++)
        if (query_text(q, i))
            strncat(uuids[i]->text, query_text(q, i), sizeof uuids[i]->text - 1);
    run->state = name_index(run_state_names, query_text(q, 2), RUN_FAILED);
    run->time = query_real(q, 3);
    run->machine_id = query_int(q, 4);
    run->git_commit_time = number_at(q, 5);
    run->git_dirty = isnan(query_real(q, 6)) ? GIT_DIRT_UNKNOWN : query_int(q, 6) ? GIT_DIRTY : GIT_CLEAN;
    run->is_mainline = query_int(q, 7);
    int *counts[] = {&run->group_size, &run->pairing_side, &run->side_count, &run->fixed_rounds};
    for (int i = 0; i < (int)COUNT_OF(counts); i++)
        *counts[i] = (int)query_int(q, 8 + i);
    run->command = masked(query_text(q, 12)); /* a file of format 1 may hold secrets */
    char **texts[] = {&run->label, &run->machine, &run->git_commit, &run->git_branch, &run->source, &run->collector};
    for (int i = 0; i < (int)COUNT_OF(texts); i++)
        *texts[i] = xstrdup(query_text(q, 13 + i));
    if (query_text(q, 19))
        pairs_set(&run->facts, MEMORY_GRAIN_FACT, query_text(q, 19));
}

static void take_note(const struct query *q, struct run *run)
{
    pairs_set(query_int(q, 0) ? &run->tags : &run->facts, query_text(q, 1), query_text(q, 2));
}

static void take_caveat(const struct query *q, struct run *run)
{
    caveats_add(&run->caveats, name_index(caveat_names, query_text(q, 0), CAVEAT_OTHER), query_text(q, 1),
                query_text(q, 2), "%s", query_text(q, 3));
}

/* The rows about a benchmark start with its name and id. */
static struct benchmark *benchmark_of(const struct query *q, struct run *run)
{
    struct benchmark *benchmark = run_add_benchmark(run, query_text(q, 0));
    benchmark->id = query_int(q, 1);
    return benchmark;
}

static void take_series(const struct query *q, struct run *run)
{
    struct metric metric = metric_at(q, 12, &run->texts);
    struct benchmark *benchmark = benchmark_of(q, run);
    if (benchmark_find_series(benchmark, metric.name))
        return; /* only a file written by hand has a metric twice */
    struct series *series = benchmark_add_series(benchmark, &metric);
    struct statistics statistics = statistics_at(q, 4);
    series->id = query_int(q, 2);
    series->metric_id = query_int(q, 11);
    if (!isnan(statistics.mean)) {
        series->statistics = memcpy(xcalloc(1, sizeof statistics), &statistics, sizeof statistics);
        series->is_summary = query_int(q, 3);
    }
}

static void take_benchmark(const struct query *q, struct run *run)
{
    struct benchmark *benchmark = benchmark_of(q, run);
    benchmark->kind = name_index(benchmark_kind_names, query_text(q, 2), BENCHMARK_CASE);
    benchmark->parent = query_text(q, 3) ? run_find_benchmark(run, query_text(q, 3)) : NULL;
    benchmark->part = xstrdup(query_text(q, 4));
    benchmark->primary_metric = xstrdup(query_text(q, 5));
    benchmark->threshold = fmax(number_at(q, 6), 0);
    if (benchmark->parent && benchmark->kind == BENCHMARK_CASE)
        benchmark->parent->has_cases = true;
    if (query_text(q, 7)) {
        struct recipe recipe = recipe_from_json(query_text(q, 7));
        benchmark->recipe = xcalloc(1, sizeof recipe);
        *benchmark->recipe = recipe_masked(&recipe);
        recipe_free(&recipe);
    }
    if (query_text(q, 8))
        benchmark->fingerprint = fingerprint_from_json(query_text(q, 8));
}

static void take_parameter(const struct query *q, struct run *run)
{
    pairs_set(&benchmark_of(q, run)->parameters, query_text(q, 2), query_text(q, 3));
}

static void take_ratio(const struct query *q, struct run *run)
{
    struct benchmark *benchmark = benchmark_of(q, run);
    *PUSH(benchmark->ratios) = (struct derived_ratio){xstrdup(query_text(q, 2)), query_real(q, 3), query_int(q, 4)};
}

static bool read_observations(struct store *store, struct series *series, struct error *err)
{
    struct query q = query_start(store, sql_read_observations);
    query_bind_int(&q, ":measurement_id", series->id);
    while (query_next(&q))
        *PUSH(series->observations) = (struct observation){query_real(&q, 0), query_int(&q, 1), query_int(&q, 2)};
    series->is_summary = series->statistics && !series->observations.count;
    return query_finish(&q, err);
}

struct run *store_read_run(struct store *store, int64_t run_id, enum run_detail detail, const char *only,
                           struct error *err)
{
    const struct {
        enum run_detail detail;
        const char *sql;
        void (*take)(const struct query *q, struct run *run);
    } parts[] = {
        {RUN_HEADER, sql_read_run, take_header},
        {RUN_NOTES, sql_read_notes, take_note},
        {RUN_STATISTICS, sql_read_caveats, take_caveat},
        {RUN_STATISTICS, sql_read_series, take_series},
        {RUN_STATISTICS, sql_read_benchmarks, take_benchmark},
        {RUN_STATISTICS, sql_read_parameters, take_parameter},
        {RUN_STATISTICS, sql_read_ratios, take_ratio},
    };
    struct run *run = xcalloc(1, sizeof *run);
    run->id = run_id;
    int64_t only_id = 0;
    bool ok = !only || store_find_name(store, sql_benchmark_find, only, &only_id, err);
    for (size_t i = 0; ok && i < COUNT_OF(parts) && parts[i].detail <= detail; i++) {
        struct query q = query_start(store, parts[i].sql);
        query_bind_int(&q, ":run_id", run_id);
        if (parts[i].detail == RUN_STATISTICS) { /* a range reaches the index, where "all or this one" would not */
            query_bind_int(&q, ":first_benchmark", only_id);
            query_bind_int(&q, ":last_benchmark", only ? only_id : INT64_MAX);
        }
        while (query_next(&q))
            parts[i].take(&q, run);
        ok = query_finish(&q, err) && (run->machine || error_input(err, "there is no run %lld", (long long)run_id));
    }
    for (size_t b = 0; ok && detail == RUN_OBSERVATIONS && b < run->benchmarks.count; b++) {
        const struct benchmark *benchmark = run->benchmarks.items[b];
        for (size_t i = 0; ok && i < benchmark->series.count; i++)
            ok = benchmark->series.items[i]->is_summary || read_observations(store, benchmark->series.items[i], err);
    }
    ok = ok && (detail < RUN_STATISTICS || store_read_profiles(store, run, err));
    if (!ok)
        run_free(run);
    return ok ? run : NULL;
}

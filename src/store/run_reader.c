#include "store/run_reader.h"

#include "base/secrets.h"
#include "store/query.h"

static char *copy_column(const struct query *q, int column)
{
    return xstrdup(query_text(q, column));
}

static struct query query_about(struct store *store, const char *sql, const struct snapshot *run)
{
    struct query q = query_start(store, sql);
    query_bind_int(&q, ":run_id", run->id);
    return q;
}

static bool load_header(struct store *store, struct snapshot *run, struct error *err)
{
    struct query q = query_about(store, sql_snapshot_run, run);
    if (query_next(&q)) {
        char **texts[] = {&run->label,   &run->state,      &run->source,      &run->command,
                          &run->machine, &run->git_commit, &run->pairing_uuid};
        for (int i = 0; i < (int)COUNT_OF(texts); i++)
            *texts[i] = copy_column(&q, i);
        free(run->command);
        run->command = masked(query_text(&q, 3));
        run->time = query_real(&q, 7);
        run->git_dirty = query_int(&q, 8);
        run->fixed_rounds = query_int(&q, 9);
        run->side_count = query_int(&q, 10);
    }
    return query_finish(&q, err) && (run->state || error_input(err, "there is no run %lld", (long long)run->id));
}

static bool load_notes(struct store *store, struct snapshot *run, struct error *err)
{
    struct query q = query_about(store, sql_snapshot_notes, run);
    while (query_next(&q)) {
        struct snapshot_note *note = query_int(&q, 0) ? PUSH(run->caveats) : PUSH(run->facts);
        *note = (struct snapshot_note){copy_column(&q, 1), masked_value(query_text(&q, 1), query_text(&q, 2)),
                                       copy_column(&q, 3), copy_column(&q, 4)};
    }
    return query_finish(&q, err);
}

static bool load_values(struct store *store, int64_t measurement_id, struct snapshot_series *series, struct error *err)
{
    struct query q = query_start(store, sql_snapshot_values);
    query_bind_int(&q, ":measurement_id", measurement_id);
    while (query_next(&q))
        *PUSH(series->values) = (struct snapshot_value){query_real(&q, 0), query_int(&q, 1), query_int(&q, 2)};
    return query_finish(&q, err);
}

static bool load_series(struct store *store, struct snapshot *run, struct error *err)
{
    struct query q = query_about(store, sql_snapshot_series, run);
    bool ok = true;
    while (ok && query_next(&q)) {
        struct snapshot_benchmark *benchmark = snapshot_benchmark(run, query_text(&q, 1));
        benchmark->id = query_int(&q, 2);
        struct metric metric = {query_text(&q, 3), query_text(&q, 4), DIRECTION_NONE};
        direction_parse(query_text(&q, 5), &metric.direction);
        struct snapshot_series *series = snapshot_add_series(benchmark, &metric);
        series->metric_id = query_int(&q, 6);
        series->is_summary = query_int(&q, 7);
        series->n = query_int(&q, 8);
        series->mean = query_real(&q, 9);
        series->stddev = query_real(&q, 10);
        series->median = query_real(&q, 11);
        ok = series->is_summary || load_values(store, query_int(&q, 0), series, err);
    }
    return query_finish(&q, err) && ok;
}

static bool mark_processes(struct store *store, struct snapshot *run, struct error *err)
{
    /* An imported file's executions say nothing about which of its benchmarks correspond. */
    if (!same_text(run->source, "run") && !same_text(run->source, "ab"))
        return true;
    struct query q = query_about(store, sql_snapshot_processes, run);
    while (query_next(&q)) {
        struct snapshot_benchmark *benchmark = snapshot_benchmark(run, query_text(&q, 0));
        benchmark->is_process = true;
        replace_text(&benchmark->parameters, query_text(&q, 1));
    }
    return query_finish(&q, err);
}

bool store_load_snapshot(struct store *store, int64_t run_id, struct snapshot *run, struct error *err)
{
    *run = (struct snapshot){.id = run_id};
    return store_expect(store, SCATTERED_LOOKUPS, err) && load_header(store, run, err) && load_notes(store, run, err) &&
           load_series(store, run, err) && mark_processes(store, run, err);
}

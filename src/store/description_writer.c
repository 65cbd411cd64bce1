/* A run's facts, tags and caveats, and what its benchmarks are. */
#include <math.h>

#include "store/record_writer.h"

bool store_add_caveat(struct store *store, int64_t run_id, int64_t benchmark_id, const struct caveat *caveat,
                      struct error *err)
{
    struct query q = query_start(store, sql_caveat_add);
    query_bind_int(&q, ":run", run_id);
    query_bind_nonzero(&q, ":benchmark", benchmark_id);
    query_bind_text(&q, ":metric", caveat->metric);
    query_bind_text(&q, ":kind", caveat_names[caveat->kind]);
    query_bind_text(&q, ":message", caveat->message);
    return query_run(&q, err);
}

static bool write_pairs(struct store *store, const char *sql, const struct run *run, int64_t benchmark_id,
                        const struct pairs *pairs, struct error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < pairs->count; i++) {
        struct query q = query_start(store, sql);
        query_bind_int(&q, ":run", run->id);
        if (benchmark_id)
            query_bind_int(&q, ":benchmark", benchmark_id);
        query_bind_text(&q, ":key", pairs->items[i].key);
        query_bind_text(&q, ":value", pairs->items[i].value);
        ok = query_run(&q, err);
    }
    return ok;
}

static bool write_notes(struct store *store, const struct run *run, struct error *err)
{
    struct run_in_sink *state = run->in_sink;
    bool ok = !state->has_new_notes || (write_pairs(store, sql_host_fact_set, run, 0, &run->facts, err) &&
                                        write_pairs(store, sql_tag_set, run, 0, &run->tags, err));
    for (size_t i = 0; ok && state->has_new_notes && i < state->event_groups.count; i++) {
        struct query q = query_start(store, sql_event_group_set);
        query_bind_int(&q, ":run", run->id);
        query_bind_int(&q, ":group_index", (int64_t)i + 1);
        query_bind_text(&q, ":value", state->event_groups.items[i]);
        ok = query_run(&q, err);
    }
    state->has_new_notes = false;
    while (ok && state->caveats_written < run->caveats.count) {
        const struct caveat *caveat = &run->caveats.items[state->caveats_written++];
        int64_t benchmark_id = caveat->benchmark ? run_find_benchmark(run, caveat->benchmark)->id : 0;
        ok = store_add_caveat(store, run->id, benchmark_id, caveat, err);
    }
    return ok;
}

static bool describe_benchmark(struct store *store, const struct benchmark *benchmark, struct error *err)
{
    if (!write_pairs(store, sql_parameter_set, benchmark->run, benchmark->id, &benchmark->parameters, err))
        return false;
    if (benchmark->kind == BENCHMARK_CASE && !benchmark->parent && benchmark->series.count == 1)
        return true;
    struct query q = query_start(store, sql_run_benchmark_set);
    query_bind_int(&q, ":run", benchmark->run->id);
    query_bind_int(&q, ":benchmark", benchmark->id);
    query_bind_text(&q, ":kind", benchmark_kind_names[benchmark->kind]);
    query_bind_nonzero(&q, ":parent", benchmark->parent ? benchmark->parent->id : 0);
    query_bind_text(&q, ":part", benchmark->part);
    query_bind_text(&q, ":primary_metric", benchmark_primary_metric(benchmark));
    query_bind_real(&q, ":threshold", benchmark->threshold > 0 ? benchmark->threshold : NAN);
    /* Their texts are masked one by one: masking the whole could break the JSON. */
    if (benchmark->recipe)
        query_bind_owned(&q, ":recipe", recipe_to_json(benchmark->recipe));
    if (benchmark->fingerprint.count)
        query_bind_owned(&q, ":fingerprint", fingerprint_to_json(&benchmark->fingerprint));
    return query_run(&q, err);
}

bool write_descriptions(struct store *store, struct sink *sink, bool final, struct error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && sink->measuring && i < sink->benchmarks.count; i++)
        ok = describe_benchmark(store, sink->benchmarks.items[i], err);
    bool of_all = final || sink->measuring;
    for (size_t r = 0; ok && r < (of_all ? sink->runs.count : sink->sealed_runs.count); r++) {
        const struct run *run = of_all ? sink->runs.items[r] : sink->sealed_runs.items[r];
        ok = write_notes(store, run, err);
        for (size_t i = 0; ok && !sink->measuring && i < run->benchmarks.count; i++)
            ok = describe_benchmark(store, run->benchmarks.items[i], err);
    }
    return ok;
}

#include "store/record_writer.h"

#include <math.h>
#include <sys/param.h>

#include "store/profiles.h"

enum { MOST_HELD_MEASUREMENTS = 1 << 15 };

static bool run_for_new_id(struct query *q, int64_t *id, struct error *err)
{
    bool ok = query_run(q, err);
    *id = sqlite3_last_insert_rowid(q->store->db);
    return ok;
}

static double unless_zero(double time)
{
    return time != 0 ? time : NAN;
}

static bool write_run(struct store *store, struct run *run, bool final, struct error *err)
{
    const char *machine = run->machine ? run->machine : "unknown";
    if (!store_find_or_add_name(store, sql_machine_find_renamed, sql_machine_add, machine, &run->machine_id, err))
        return false;
    struct query q = query_start(store, sql_run_write);
    query_bind_nonzero(&q, ":id", run->id);
    /* An imported run's lasting identity may be in the file already, which is only checked at the end. */
    struct uuid uuid = final || run->in_sink->sink->measuring ? run->uuid : uuid_random();
    query_bind_text(&q, ":uuid", uuid.text);
    query_bind_text(&q, ":label", run->label);
    query_bind_real(&q, ":time", run->time);
    query_bind_text(&q, ":state", run_state_names[final ? run->state : RUN_RUNNING]);
    query_bind_text(&q, ":command", run->command);
    query_bind_int(&q, ":machine_id", run->machine_id);
    query_bind_text(&q, ":git_commit", run->git_commit);
    query_bind_real(&q, ":git_commit_time", unless_zero(run->git_commit_time));
    query_bind_text(&q, ":git_branch", run->git_branch);
    if (run->git_dirty != GIT_DIRT_UNKNOWN)
        query_bind_int(&q, ":git_dirty", run->git_dirty == GIT_DIRTY);
    query_bind_text(&q, ":source", run->source);
    query_bind_text(&q, ":collector", run->collector);
    query_bind_text(&q, ":counter_state", run->counter_state);
    query_bind_text(&q, ":design", run->design);
    query_bind_text(&q, ":schedule", run->schedule);
    query_bind_text(&q, ":event_expression", run->event_expression);
    query_bind_nonzero(&q, ":group_size", run->group_size);
    query_bind_int(&q, ":execution_count", (int64_t)run->in_sink->executions.count);
    query_bind_text(&q, ":pairing_uuid", *run->pairing_uuid.text ? run->pairing_uuid.text : NULL);
    query_bind_nonzero(&q, ":pairing_side", run->pairing_side);
    query_bind_nonzero(&q, ":fixed_rounds", run->fixed_rounds);
    query_bind_int(&q, ":mainline", run->is_mainline);
    if (run->id)
        return query_run(&q, err);
    return run_for_new_id(&q, &run->id, err) && (!run->in_sink->sink->measuring || store_hold_run(store, run->id, err));
}

/* A former name gives way to its new one, unless the run uses that too. */
static bool find_benchmark(struct store *store, const struct benchmark *benchmark, int64_t *id, struct error *err)
{
    struct query q = query_start(store, sql_benchmark_renamed);
    query_bind_text(&q, ":name", benchmark->name);
    query_bind_text(&q, ":given_name", benchmark->given_name);
    if (benchmark->kind == BENCHMARK_PHASE) {
        query_bind_text(&q, ":process", benchmark->parent->name);
        query_bind_text(&q, ":phase", benchmark->part);
    }
    bool renamed = query_next(&q) && name_set_find(&benchmark->run->benchmark_names, query_text(&q, 0)) == NAME_ABSENT;
    char *name = xstrdup(renamed ? query_text(&q, 0) : benchmark->name);
    bool ok =
        query_finish(&q, err) && store_find_or_add_name(store, sql_benchmark_find, sql_benchmark_add, name, id, err);
    free(name);
    return ok;
}

static bool write_benchmark(struct record_writer *writer, struct benchmark *benchmark, struct error *err)
{
    if (benchmark->id)
        return true;
    if (benchmark->run->in_sink->sink->runs.count == 1) /* no name comes twice, so none is worth remembering */
        return find_benchmark(writer->store, benchmark, &benchmark->id, err);
    size_t number = name_set_add(&writer->benchmark_names, benchmark->name);
    if (number == writer->benchmark_ids.count &&
        !find_benchmark(writer->store, benchmark, PUSH(writer->benchmark_ids), err))
        return false;
    benchmark->id = writer->benchmark_ids.items[number];
    return true;
}

bool store_know_metric(struct store *store, const struct metric *metric, int64_t *id, struct error *err)
{
    const char *const steps[] = {sql_metric_find, sql_metric_add};
    for (size_t i = 0; i < COUNT_OF(steps) && !*id; i++) {
        struct query q = query_start(store, steps[i]);
        query_bind_masked(&q, ":name", metric->name);
        query_bind_masked(&q, ":unit", metric->unit);
        query_bind_text(&q, ":direction", direction_names[metric->direction]);
        if (steps[i] == sql_metric_add) {
            query_bind_text(&q, ":noise", noise_class_names[metric->noise]);
            query_bind_real(&q, ":grain", metric->grain);
        }
        if (!query_run_for_int(&q, id, err))
            return false;
    }
    return true;
}

/* An import's rows come later than their ids, so the file may not show the last id that was given. */
static bool number_series(struct record_writer *writer, struct sink *sink, struct error *err)
{
    int64_t last;
    struct query q = query_start(writer->store, sql_measurement_last);
    if (!query_run_for_int(&q, &last, err))
        return false;
    writer->last_series_id = MAX(writer->last_series_id, last);
    while (writer->series_numbered < sink->series_freed + sink->series.count) {
        struct series *series = sink->series.items[writer->series_numbered++ - sink->series_freed];
        struct known_metric *known = &sink->metrics.items[series->in_sink.metric_number];
        if (!store_know_metric(writer->store, &known->metric, &known->id, err))
            return false;
        series->id = ++writer->last_series_id;
        series->metric_id = known->id;
        if (sink->measuring)
            bulk_add_measurement(&writer->bulk, series, false);
    }
    return true;
}

static bool write_execution(struct store *store, const struct pending_execution *pending, struct error *err)
{
    static const char *const states[] = {"planned", "complete", "failed", "timed_out", "interrupted"};
    const struct execution *execution = &pending->execution;
    int64_t *id = &pending->run->in_sink->executions.items[pending->number - 1].id;
    struct query q = query_start(store, *id ? sql_execution_update : sql_execution_add);
    if (execution->position)
        query_bind_int(&q, ":position", execution->position);
    query_bind_real(&q, ":time", unless_zero(execution->time));
    query_bind_text(&q, ":state", states[execution->state]);
    if (execution->has_exit_code)
        query_bind_int(&q, ":exit_code", execution->exit_code);
    if (execution->signal)
        query_bind_int(&q, ":signal", execution->signal);
    if (*id) {
        query_bind_int(&q, ":id", *id);
        return query_run(&q, err);
    }
    query_bind_int(&q, ":run", pending->run->id);
    query_bind_nonzero(&q, ":benchmark", execution->benchmark ? execution->benchmark->id : 0);
    query_bind_int(&q, ":group_index", execution->group_index);
    query_bind_int(&q, ":repetition", execution->repetition);
    query_bind_int(&q, ":purpose", execution->purpose);
    return run_for_new_id(&q, id, err);
}

static bool write_names(struct record_writer *writer, struct sink *sink, bool final, struct error *err)
{
    struct store *store = writer->store;
    bool ok = true;
    /* A measured run is kept current, in case its process is killed. */
    for (size_t i = final || sink->measuring ? 0 : writer->runs_written; ok && i < sink->runs.count; i++)
        ok = write_run(store, sink->runs.items[i], final, err);
    writer->runs_written = sink->runs.count;
    for (size_t i = 0; ok && i < sink->benchmarks.count; i++)
        ok = write_benchmark(writer, sink->benchmarks.items[i], err);
    ok = ok && number_series(writer, sink, err);
    for (size_t i = writer->scope_ids.count; ok && i < sink->scopes.names.count; i++)
        ok = store_find_or_add_name(store, sql_scope_find, sql_scope_add, sink->scopes.names.items[i],
                                    PUSH(writer->scope_ids), err);
    return ok;
}

static bool add_complete_measurements(struct record_writer *writer, const struct sink *sink, bool final,
                                      struct error *err)
{
    for (size_t i = 0; (final || sink->sealed_runs.count) && i < sink->series.count; i++) {
        if (final || sink->series.items[i]->benchmark->run->in_sink->is_sealed)
            bulk_add_measurement(&writer->bulk, sink->series.items[i], true);
        if (writer->bulk.measurements.count == MOST_HELD_MEASUREMENTS &&
            !bulk_insert_measurements(&writer->bulk, writer->store, err))
            return false;
    }
    return true;
}

bool write_records(struct record_writer *writer, struct sink *sink, bool final, struct error *err)
{
    struct store *store = writer->store;
    bool ok = write_names(writer, sink, final, err) && write_descriptions(store, sink, final, err);
    for (size_t i = 0; ok && i < sink->executions.count; i++)
        ok = write_execution(store, &sink->executions.items[i], err);
    for (size_t i = 0; ok && final && sink->measuring && i < sink->runs.count; i++)
        ok = store_write_profiles(store, sink->runs.items[i], err);
    if (!ok || (!sink->measuring && !add_complete_measurements(writer, sink, final, err)))
        return false;
    bulk_take(&writer->bulk, sink, writer->scope_ids.items);
    return (final || sink->measuring ? bulk_insert : bulk_insert_in_background)(&writer->bulk, store, err);
}

void record_writer_free(struct record_writer *writer)
{
    bulk_free(&writer->bulk);
    free(writer->scope_ids.items);
    free(writer->benchmark_ids.items);
    name_set_free(&writer->benchmark_names);
}

#include "store/runs.h"

#include "store/connection.h"

static bool find_by_number(struct store *store, const char *sql, int64_t number, int64_t *found, struct error *err)
{
    struct query q = query_start(store, sql);
    query_bind_int(&q, ":number", number);
    return query_run_for_int(&q, found, err);
}

bool store_run_with_id(struct store *store, int64_t id, int64_t *run_id, struct error *err)
{
    return find_by_number(store, sql_run_by_id, id, run_id, err);
}

bool store_recent_run(struct store *store, int64_t back, int64_t *run_id, struct error *err)
{
    return find_by_number(store, sql_run_recent, back, run_id, err);
}

bool store_run_with_label(struct store *store, const char *label, int64_t *run_id, struct error *err)
{
    return store_find_name(store, sql_run_by_label, label, run_id, err);
}

bool store_contents(struct store *store, int64_t run_id, const char *commit, struct contents *contents,
                    struct error *err)
{
    struct query q = query_start(store, sql_run_contents);
    query_bind_nonzero(&q, ":run", run_id);
    query_bind_text(&q, ":commit", commit);
    while (query_next(&q)) {
        const char *benchmark = query_text(&q, 3);
        *PUSH(*contents) =
            (struct content){query_int(&q, 0), query_int(&q, 1), name_set_keep(&contents->machines, query_text(&q, 2)),
                             name_set_keep(&contents->benchmarks, benchmark ? benchmark : "")};
    }
    return query_finish(&q, err);
}

void contents_free(struct contents *contents)
{
    free(contents->items);
    name_set_free(&contents->machines);
    name_set_free(&contents->benchmarks);
}

static bool collect_names(struct query *q, struct strings *names, struct error *err)
{
    while (query_next(q))
        strings_add(names, query_text(q, 0));
    return query_finish(q, err);
}

bool store_names(struct store *store, enum name_kind kind, struct strings *names, struct error *err)
{
    const char *const lists[] = {
        [NAME_BENCHMARK] = sql_benchmark_names, [NAME_MACHINE] = sql_machine_names, [NAME_LABEL] = sql_run_labels};
    struct query q = query_start(store, lists[kind]);
    return collect_names(&q, names, err);
}

bool store_refuse_name(struct store *store, enum name_kind kind, const char *name, struct error *err)
{
    static const char *const kinds[] = {
        [NAME_BENCHMARK] = "benchmark", [NAME_MACHINE] = "machine", [NAME_LABEL] = "label"};
    struct strings names = {0};
    if (store_names(store, kind, &names, err))
        error_unknown_name(err, kinds[kind], name, &names);
    strings_free(&names);
    return false;
}

bool store_run_benchmarks(struct store *store, int64_t run_id, struct strings *names, struct error *err)
{
    struct query q = query_start(store, sql_run_benchmark_names);
    query_bind_int(&q, ":run", run_id);
    return collect_names(&q, names, err);
}

bool store_run_has_benchmark(struct store *store, int64_t run_id, const char *name, bool *has, struct error *err)
{
    struct query q = query_start(store, sql_run_has_benchmark);
    query_bind_int(&q, ":run", run_id);
    query_bind_text(&q, ":name", name);
    *has = query_next(&q);
    return query_finish(&q, err);
}

static bool refuse_if_running(struct store *store, int64_t run_id, struct error *err)
{
    int64_t running;
    return find_by_number(store, sql_run_is_running, run_id, &running, err) &&
           (!running || error_input(err, "run %lld is still running", (long long)run_id));
}

bool store_label_run(struct store *store, int64_t run_id, const char *label, struct error *err)
{
    /* Its own process would write the old label back. */
    if (!refuse_if_running(store, run_id, err))
        return false;
    struct query q = query_start(store, sql_run_label);
    query_bind_int(&q, ":run", run_id);
    query_bind_text(&q, ":label", label);
    return query_run(&q, err);
}

bool store_delete_run(struct store *store, int64_t run_id, struct error *err)
{
    return query_script(store, sql_run_delete, (struct binding[]){{":run", run_id}, {0}}, err);
}

bool store_remove_runs(struct store *store, const int64_t *run_ids, size_t count, struct error *err)
{
    /* Overwrites what it can at once, in case store_compact cannot follow. */
    if (!query_script(store, "PRAGMA secure_delete = ON", NULL, err) || !store_begin(store, err))
        return false;
    store_check_keys(store, false);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = refuse_if_running(store, run_ids[i], err) && store_delete_run(store, run_ids[i], err);
    ok = store_end(store, ok && query_script(store, sql_run_orphans_delete, NULL, err), err);
    store_check_keys(store, true);
    return ok;
}

/* Only a rewrite will do: moving rows between pages leaves copies in their unused parts, which secure_delete misses. */
bool store_compact(struct store *store, struct error *err)
{
    store->wait_limit = COMPACT_WAIT_SECONDS;
    int64_t is_blocked = 0;
    bool ok = query_script(store, "VACUUM", NULL, err);
    if (ok) {
        struct query q = query_start(store, "PRAGMA wal_checkpoint(TRUNCATE)");
        ok = query_run_for_int(&q, &is_blocked, err);
    }
    store->wait_limit = LONGEST_WAIT_SECONDS;
    if (is_blocked || (!ok && store->last_failure == SQLITE_BUSY))
        return error_system(err, "another program is using %s", store->path);
    return ok;
}

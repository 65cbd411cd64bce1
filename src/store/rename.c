/* Renaming a benchmark or a machine. */
#include <string.h>

#include "base/secrets.h"
#include "store/connection.h"
#include "store/runs.h"

struct renaming {
    const char *what;
    const char *find, *add, *join;
};

static bool remember(struct store *store, const char *sql, const char *what, const char *old_name, const char *new_name,
                     struct error *err)
{
    struct query q = query_start(store, sql);
    query_bind_text(&q, ":kind", what);
    query_bind_text(&q, ":old_name", old_name);
    query_bind_text(&q, ":new_name", new_name);
    return query_run(&q, err);
}

static bool refuse_shared_run(struct store *store, int64_t old_id, int64_t new_id, struct error *err)
{
    int64_t run_id;
    struct query q = query_start(store, sql_benchmark_shared_run);
    query_bind_int(&q, ":old", old_id);
    query_bind_int(&q, ":new", new_id);
    return query_run_for_int(&q, &run_id, err) &&
           (!run_id || error_input(err, "run %lld holds both benchmarks, so they are not one", (long long)run_id));
}

/* A running process has the benchmark's key in memory, and could not store the rest of its run. */
static bool refuse_if_in_use(struct store *store, int64_t old_id, struct error *err)
{
    int64_t run_id;
    struct query q = query_start(store, sql_benchmark_in_use);
    query_bind_int(&q, ":old", old_id);
    return query_run_for_int(&q, &run_id, err) &&
           (!run_id ||
            error_input(err, "run %lld is still measuring that benchmark; rename it afterwards", (long long)run_id));
}

static bool rename_phases(struct store *store, int64_t process_id, const char *old_name, const char *new_name,
                          struct error *err)
{
    struct strings phases = {0};
    struct query q = query_start(store, sql_benchmark_phases);
    query_bind_int(&q, ":process", process_id);
    query_bind_text(&q, ":old_name", old_name);
    while (query_next(&q))
        strings_add(&phases, query_text(&q, 0));
    bool ok = query_finish(&q, err);
    for (size_t i = 0; ok && i < phases.count; i++) {
        char *from = xasprintf("%s/%s", old_name, phases.items[i]), *to = xasprintf("%s/%s", new_name, phases.items[i]);
        ok = store_rename(store, NAME_BENCHMARK, from, to, err);
        free(from);
        free(to);
    }
    strings_free(&phases);
    return ok;
}

static bool rename_in_transaction(struct store *store, enum name_kind kind, const char *old_name, const char *new_name,
                                  struct error *err)
{
    const struct renaming how =
        kind == NAME_BENCHMARK
            ? (struct renaming){"benchmark", sql_benchmark_find, sql_benchmark_add, sql_benchmark_join}
            : (struct renaming){"machine", sql_machine_find, sql_machine_add, sql_machine_join};
    int64_t old_id, new_id;
    if (!store_find_name(store, how.find, old_name, &old_id, err))
        return false;
    if (!old_id)
        return store_refuse_name(store, kind, old_name, err);
    char *stored_name = masked(new_name);
    bool is_unchanged = strcmp(old_name, stored_name) == 0;
    free(stored_name);
    if (is_unchanged)
        return true;
    return remember(store, sql_former_name_add, how.what, old_name, new_name, err) &&
           remember(store, sql_former_name_follow, how.what, old_name, new_name, err) &&
           remember(store, sql_former_name_release, how.what, old_name, new_name, err) &&
           store_find_or_add_name(store, how.find, how.add, new_name, &new_id, err) &&
           (kind != NAME_BENCHMARK ||
            (refuse_if_in_use(store, old_id, err) && refuse_shared_run(store, old_id, new_id, err))) &&
           query_script(store, how.join, (struct binding[]){{":old", old_id}, {":new", new_id}, {0}}, err) &&
           (kind != NAME_BENCHMARK || rename_phases(store, new_id, old_name, new_name, err));
}

bool store_rename(struct store *store, enum name_kind kind, const char *old_name, const char *new_name,
                  struct error *err)
{
    return store_begin(store, err) &&
           store_end(store, rename_in_transaction(store, kind, old_name, new_name, err), err);
}

#include "store/merge.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "embedded/migration.h"
#include "store/merging.h"
#include "store/repeats.h"

bool store_check_source(const char *path, struct error *err)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return error_input(err, "cannot read %s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return error_input(err, "%s is not a regular file", path);
    int64_t version = 0, latest = count_migrations(migration_files);
    struct store *source = store_open_untouched(path, err);
    bool ok = source && store_read_version(source, latest, &version, err);
    store_close(source);
    if (ok && !version)
        ok = error_input(err, "%s is empty", path);
    err->status = ok ? err->status : EXIT_BAD_INPUT;
    return ok;
}

static bool refuse_if_found(struct query *q, const char *what, struct error *err)
{
    bool found = query_next(q);
    if (found)
        error_set(err, EXIT_BAD_INPUT, "%s: %s", what, query_text(q, 0));
    return query_finish(q, err) && !found;
}

static bool check_contents(struct store *store, int64_t version, struct error *err)
{
    struct buffer migrations = {0};
    for (int64_t i = 0; i < version && migration_files[i].name; i++)
        buffer_add_text(&migrations, migration_files[i].text);
    struct query tables = query_start(store, sql_merge_foreign_table);
    query_bind_text(&tables, ":migrations", migrations.data);
    bool ok = refuse_if_found(&tables, "it lacks a table", err);
    buffer_free(&migrations);
    if (!ok)
        return false;
    struct query damage = query_start(store, sql_merge_damage);
    return refuse_if_found(&damage, "it is damaged", err);
}

static bool delete_superseded(struct store *store, struct error *err)
{
    for (int64_t run_id;;) {
        struct query q = query_start(store, sql_merge_superseded);
        if (!query_run_for_int(&q, &run_id, err) || (run_id && !store_delete_run(store, run_id, err)))
            return false;
        if (!run_id)
            return true;
    }
}

static bool drop_repeats(struct store *store, struct merge_counts *counts, struct error *err)
{
    ARRAY(int64_t) ids = {0};
    struct query q = query_start(store, sql_merge_may_repeat);
    while (query_next(&q))
        *PUSH(ids) = query_int(&q, 0);
    bool ok = query_finish(&q, err);
    for (size_t i = 0; ok && i < ids.count; i++) {
        int64_t earlier = 0;
        ok = store_drop_repeats(store, &(struct run){.id = ids.items[i]}, REPEATS_OF_COMMIT, NULL, &earlier, err) &&
             (!earlier || store_delete_run(store, ids.items[i], err));
        counts->added -= earlier != 0;
        counts->known += earlier != 0;
    }
    free(ids.items);
    return ok;
}

bool source_check(struct store *store, struct error *err)
{
    return check_contents(store, count_migrations(migration_files), err);
}

bool source_copy_runs(struct store *store, const struct binding *bindings, struct error *err)
{
    return query_script(store, sql_merge_names, bindings, err) && query_script(store, sql_merge_runs, NULL, err);
}

bool source_merge(struct store *store, const struct binding *bindings, struct merge_counts *counts, struct error *err)
{
    if (!source_check(store, err) || !delete_superseded(store, err) || !source_copy_runs(store, bindings, err) ||
        !query_script(store, sql_merge_profiles, NULL, err) || !query_script(store, sql_merge_verdicts, NULL, err))
        return false;
    struct query q = query_start(store, sql_merge_counts);
    if (query_next(&q))
        *counts = (struct merge_counts){query_int(&q, 0), query_int(&q, 1) - query_int(&q, 0)};
    /* A run that had not ended in the source has no process here. */
    return query_finish(&q, err) && drop_repeats(store, counts, err) && query_script(store, sql_merge_end, NULL, err) &&
           store_close_dead_runs(store, err);
}

/* What our own tables refuse, or SQLite cannot make sense of, is the source's fault. */
void source_blame(const struct store *store, struct error *err)
{
    int code = store->last_failure;
    if (code == SQLITE_CORRUPT || code == SQLITE_CONSTRAINT || code == SQLITE_ERROR || code == SQLITE_MISMATCH)
        error_set(err, EXIT_BAD_INPUT, "it is damaged: %s", store->last_message);
}

bool source_attach(struct store *store, const char *name, struct error *err)
{
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    struct query q = query_start(store, sql_merge_attach);
    query_bind_bytes(&q, ":name", name, -1);
    return query_run(&q, err) && query_script(store, "PRAGMA cell_size_check = ON", NULL, err);
}

/* It is checked first: the migrations must not meet a view under the name of a table. */
bool source_upgrade(struct store *store, struct error *err)
{
    int64_t version;
    struct query q = query_start(store, "PRAGMA source.user_version");
    if (!query_run_for_int(&q, &version, err))
        return false;
    if (version >= count_migrations(migration_files))
        return true;
    struct store *old = check_contents(store, version, err) ? store_open_private(store->path, err) : NULL;
    bool ok = old && store_copy(store, "source", old, "main", err) && store_migrate(old, migration_files, err);
    if (old && old->last_failure) {
        store->last_failure = old->last_failure;
        replace_text(&store->last_message, old->last_message);
    }
    ok = ok && query_script(store, "DETACH source", NULL, err) && source_attach(store, "", err) &&
         store_copy(old, "main", store, "source", err);
    store_close(old);
    return ok;
}

bool store_merge_file(struct store *store, const char *path, struct merge_counts *counts, struct error *err)
{
    *counts = (struct merge_counts){0};
    if (is_same_file(store->path, path))
        return true;
    char *uri = store_file_uri(path, "ro");
    bool ok = source_attach(store, uri, err) && source_upgrade(store, err);
    free(uri);
    store_check_keys(store, false);
    ok = ok && store_expect(store, BULK_WRITES, err) && store_begin(store, err) &&
         store_end(store, source_merge(store, NULL, counts, err), err);
    store_check_keys(store, true);
    if (ok)
        return query_script(store, "DETACH source", NULL, err);
    source_blame(store, err);
    return error_prefix(err, "cannot merge %s", path);
}

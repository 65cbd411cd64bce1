#include "store/merge.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "embedded/migration.h"
#include "store/connection.h"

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

static bool copy_runs(struct store *store, struct merge_counts *counts, struct error *err)
{
    if (!check_contents(store, count_migrations(migration_files), err) || !delete_superseded(store, err) ||
        !query_script(store, sql_merge_names, NULL, err) || !query_script(store, sql_merge_runs, NULL, err) ||
        !query_script(store, sql_merge_verdicts, NULL, err))
        return false;
    struct query q = query_start(store, sql_merge_counts);
    if (query_next(&q))
        *counts = (struct merge_counts){query_int(&q, 0), query_int(&q, 1) - query_int(&q, 0)};
    /* A run that had not ended in the source has no process here. */
    return query_finish(&q, err) && query_script(store, sql_merge_end, NULL, err) && store_close_dead_runs(store, err);
}

/* What our own tables refuse, or SQLite cannot make sense of, is the source's fault. */
static bool blame_source(const struct store *store, const char *path, struct error *err)
{
    int code = store->last_failure;
    if (code == SQLITE_CORRUPT || code == SQLITE_CONSTRAINT || code == SQLITE_ERROR || code == SQLITE_MISMATCH)
        error_set(err, EXIT_BAD_INPUT, "it is damaged: %s", store->last_message);
    return error_prefix(err, "cannot merge %s", path);
}

static bool attach(struct store *store, const char *name, struct error *err)
{
    struct query q = query_start(store, sql_merge_attach);
    query_bind_bytes(&q, ":name", name, -1);
    return query_run(&q, err);
}

/* Puts an upgraded copy in the place of an older source, which is checked first: the migrations must not meet a view
 * under the name of a table. */
static bool upgrade_source(struct store *store, const char *path, struct error *err)
{
    int64_t version;
    struct query q = query_start(store, "PRAGMA source.user_version");
    if (!query_run_for_int(&q, &version, err))
        return false;
    if (version >= count_migrations(migration_files))
        return true;
    if (!check_contents(store, version, err) || !query_script(store, "DETACH source", NULL, err))
        return false;
    struct store *old = store_open_untouched(path, err);
    bool ok = old && store_continue_on_copy(old, err) && store_migrate(old, migration_files, err);
    if (old && old->last_failure) {
        store->last_failure = old->last_failure;
        replace_text(&store->last_message, old->last_message);
    }
    ok = ok && attach(store, "", err) && store_copy(old, store, "source", err);
    store_close(old);
    return ok;
}

bool store_merge_file(struct store *store, const char *path, struct merge_counts *counts, struct error *err)
{
    *counts = (struct merge_counts){0};
    if (is_same_file(store->path, path))
        return true;
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    char *uri = store_file_uri(path, "ro");
    bool ok = query_script(store, "PRAGMA cell_size_check = ON", NULL, err) && attach(store, uri, err) &&
              upgrade_source(store, path, err);
    free(uri);
    if (!ok)
        return blame_source(store, path, err);
    store_check_keys(store, false);
    ok = store_expect(store, BULK_WRITES, err) && store_begin(store, err) &&
         store_end(store, copy_runs(store, counts, err), err);
    store_check_keys(store, true);
    return ok ? query_script(store, "DETACH source", NULL, err) : blame_source(store, path, err);
}

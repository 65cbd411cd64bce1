/* Recognising a file's format, and bringing it up to date. */
#include <string.h>

#include "base/names.h"
#include "embedded/view.h"
#include "store/connection.h"

int64_t count_migrations(const struct embedded_file *migrations)
{
    int64_t count = 0;
    while (migrations[count].name)
        count++;
    return count;
}

bool store_read_version(struct store *store, int64_t latest, int64_t *version, struct error *err)
{
    /* Pragmas, as they do not parse the schema, which in a newer file may be beyond this SQLite. */
    int64_t application = 0, changes = 0;
    *version = 0;
    if (!store_begin_reading(store, err))
        return false;
    struct query ask_application = query_start(store, "PRAGMA application_id");
    bool ok = query_run_for_int(&ask_application, &application, err);
    struct query ask_version = query_start(store, "PRAGMA user_version");
    ok = ok && query_run_for_int(&ask_version, version, err);
    struct query ask_changes = query_start(store, "PRAGMA schema_version");
    ok = ok && query_run_for_int(&ask_changes, &changes, err);
    if (!store_end(store, ok, err))
        return false;
    bool is_empty = !application && !*version && !changes;
    if (!is_empty && (application != APPLICATION_ID || *version < 1))
        return error_system(
            err, "%s is another program's database, not a benchdb file; it was left untouched%s", store->path,
            application ? "" : "\nif it was restored from a dump of one, docs/schema.md says how to mark it");
    if (*version > latest)
        return error_system(err, "%s has format %lld, newer than the %lld that this benchdb knows; upgrade benchdb",
                            store->path, (long long)*version, (long long)latest);
    return true;
}

/* A rebuilt table or view loses its indexes and triggers. The user's are those that no migration creates. */
static bool list_users_objects(struct store *store, const struct embedded_file *migrations, struct strings *names,
                               struct strings *definitions, struct error *err)
{
    struct query q = query_start(store, sql_schema_dependents);
    while (query_next(&q)) {
        const struct embedded_file *migration = migrations;
        while (migration->name && !strstr(migration->text, query_text(&q, 1)))
            migration++;
        if (!migration->name) {
            strings_add(names, query_text(&q, 0));
            strings_add(definitions, query_text(&q, 1));
        }
    }
    return query_finish(&q, err);
}

static bool restore_object(struct store *store, const char *name, const char *definition, struct error *err)
{
    int64_t exists;
    struct query q = query_start(store, sql_schema_has);
    query_bind_text(&q, ":name", name);
    return query_run_for_int(&q, &exists, err) && (exists || query_script(store, definition, NULL, err));
}

static bool apply_migrations(struct store *store, const struct embedded_file *migrations, struct error *err)
{
    /* Read again under the lock: another process may have been first. */
    int64_t version, latest = count_migrations(migrations);
    if (!store_read_version(store, latest, &version, err))
        return false;
    if (version == latest)
        return true;
    struct strings names = {0}, definitions = {0};
    bool ok = list_users_objects(store, migrations, &names, &definitions, err);
    for (; ok && version < latest; version++)
        ok = query_script(store, migrations[version].text, NULL, err) ||
             error_prefix(err, "migration %s", migrations[version].name);
    for (const struct embedded_file *view = view_files; ok && view->name; view++)
        ok = query_script(store, view->text, NULL, err);
    for (size_t i = 0; ok && i < names.count; i++)
        ok = restore_object(store, names.items[i], definitions.items[i], err);
    char *stamp =
        xasprintf("PRAGMA application_id = %d; PRAGMA user_version = %lld", APPLICATION_ID, (long long)latest);
    ok = ok && query_script(store, stamp, NULL, err);
    free(stamp);
    strings_free(&names);
    strings_free(&definitions);
    return ok;
}

bool store_migrate(struct store *store, const struct embedded_file *migrations, struct error *err)
{
    /* So that a table can be rebuilt under its name without deleting its children or rewriting the user's views. */
    store_check_keys(store, false);
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_LEGACY_ALTER_TABLE, 1, NULL);
    return store_begin(store, err) && store_end(store, apply_migrations(store, migrations, err), err);
}

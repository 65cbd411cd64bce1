#include "store/run_files.h"

#include "embedded/migration.h"
#include "store/merging.h"

bool store_runs_not_in(struct store *store, const struct name_set *present, struct run_identities *runs,
                       struct error *err)
{
    struct query q = query_start(store, sql_shared_candidates);
    while (query_next(&q))
        if (name_set_find(present, query_text(&q, 1)) == NAME_ABSENT)
            *PUSH(*runs) = (struct run_identity){query_int(&q, 0), name_set_keep(&runs->uuids, query_text(&q, 1))};
    return query_finish(&q, err);
}

bool store_known_uuids(struct store *store, struct name_set *uuids, struct error *err)
{
    struct query q = query_start(store, sql_shared_known);
    while (query_next(&q))
        name_set_add(uuids, query_text(&q, 0));
    return query_finish(&q, err);
}

bool store_mark_shared(struct store *store, const struct strings *uuids, struct error *err)
{
    if (!store_begin(store, err))
        return false;
    bool ok = true;
    for (size_t i = 0; ok && i < uuids->count; i++) {
        struct query q = query_start(store, sql_shared_add);
        query_bind_text(&q, ":uuid", uuids->items[i]);
        ok = query_run(&q, err);
    }
    return store_end(store, ok, err);
}

/* Most tables of one run are a single page, so the pages are small. Views are not data, and most of the schema. */
static bool create_lean_schema(struct store *packer, struct error *err)
{
    if (!query_script(packer, "PRAGMA page_size = 512; PRAGMA secure_delete = ON", NULL, err) ||
        !store_migrate(packer, migration_files, err))
        return false;
    struct query q = query_start(packer, sql_shared_drop_views);
    char *drops = xstrdup(query_next(&q) ? query_text(&q, 0) : "");
    bool ok =
        query_finish(&q, err) && query_script(packer, drops, NULL, err) && query_script(packer, "VACUUM", NULL, err);
    free(drops);
    return ok;
}

struct store *packer_open(struct store *store, struct error *err)
{
    struct store *packer = store_open_private(store->path, err);
    char *uri = store_file_uri(store->path, "ro");
    bool ok =
        packer && create_lean_schema(packer, err) && source_attach(packer, uri, err) && source_upgrade(packer, err);
    free(uri);
    if (!ok)
        store_close(packer);
    return ok ? packer : NULL;
}

static bool serialize(struct store *packer, struct buffer *file, struct error *err)
{
    int64_t runs;
    struct query q = query_start(packer, "SELECT count(*) FROM main.run");
    if (!query_run_for_int(&q, &runs, err))
        return false;
    buffer_set_length(file, 0);
    if (!runs)
        return true;
    sqlite3_int64 size;
    unsigned char *bytes = sqlite3_serialize(packer->db, "main", &size, 0);
    if (!bytes)
        return error_system(err, "out of memory for the file of a run");
    buffer_add(file, bytes, (size_t)size);
    sqlite3_free(bytes);
    return true;
}

bool packer_pack(struct store *packer, int64_t run_id, struct buffer *file, struct error *err)
{
    /* Deferred, since an immediate transaction would want to write the source too. */
    if (!store_begin_reading(packer, err))
        return false;
    bool ok = source_copy_runs(packer, (struct binding[]){{":only", run_id}, {0}}, err) &&
              query_script(packer, sql_run_orphans_delete, NULL, err) && serialize(packer, file, err);
    struct error unused;
    store_end(packer, false, &unused); /* which empties it for the next */
    return ok;
}

struct store *unpacker_open(struct error *err)
{
    struct store *unpacker = store_open_private("the pulled runs", err);
    if (unpacker && store_migrate(unpacker, migration_files, err) && source_attach(unpacker, "", err))
        return unpacker;
    store_close(unpacker);
    return NULL;
}

static bool load(struct store *store, const char *schema, const char *file, size_t size, struct error *err)
{
    unsigned char *copy = sqlite3_malloc64(size + 1);
    if (!copy)
        return error_system(err, "out of memory for the file of a run");
    return sqlite3_deserialize(store->db, schema, memcpy(copy, file, size), (sqlite3_int64)size, (sqlite3_int64)size,
                               SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_READONLY) == SQLITE_OK ||
           store_failed(store, err);
}

/* On a connection of its own: one whose schema cannot be read could not even detach it again. */
static bool check_format(const char *file, size_t size, struct error *err)
{
    struct store *probe = store_open_private("it", err);
    if (!probe)
        return false;
    int64_t version;
    bool ok = load(probe, "main", file, size, err) &&
              store_read_version(probe, count_migrations(migration_files), &version, err) &&
              (version || error_input(err, "it is not a benchdb file")) &&
              query_script(probe, "SELECT count(*) FROM sqlite_schema", NULL, err);
    if (!ok) {
        source_blame(probe, err);
        err->status = EXIT_BAD_INPUT;
    }
    store_close(probe);
    return ok;
}

static bool check_sole_run(struct store *unpacker, const char *uuid, struct error *err)
{
    int64_t is_sole;
    struct query q = query_start(unpacker, sql_shared_is_sole);
    query_bind_text(&q, ":uuid", uuid);
    return query_run_for_int(&q, &is_sole, err) && (is_sole || error_input(err, "it is not that one run"));
}

bool unpacker_add(struct store *unpacker, const char *uuid, const char *file, size_t size, struct error *err)
{
    unpacker->last_failure = 0;
    bool ok = check_format(file, size, err) && load(unpacker, "source", file, size, err) &&
              source_upgrade(unpacker, err) && source_check(unpacker, err) && check_sole_run(unpacker, uuid, err) &&
              store_begin_reading(unpacker, err) &&
              store_end(unpacker,
                        source_copy_runs(unpacker, NULL, err) && query_script(unpacker, sql_merge_end, NULL, err), err);
    if (!ok)
        source_blame(unpacker, err);
    return ok;
}

bool unpacker_deliver(struct store *unpacker, struct store *store, struct merge_counts *counts, struct error *err)
{
    store_check_keys(store, false);
    bool ok = source_attach(store, "", err) && store_copy(unpacker, "main", store, "source", err) &&
              store_expect(store, BULK_WRITES, err) && store_begin(store, err) &&
              store_end(store,
                        source_merge(store, (struct binding[]){{":by_time", 1}, {0}}, counts, err) &&
                            query_script(store, sql_shared_add_pulled, NULL, err),
                        err);
    store_check_keys(store, true);
    return ok && query_script(store, "DETACH source", NULL, err);
}

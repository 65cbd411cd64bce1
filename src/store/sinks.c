/* The two sinks that write to the file, and their transactions. */
#include <fcntl.h>

#include "store/record_writer.h"
#include "store/repeats.h"

enum { MANY_MEASUREMENTS = 20000 };

struct writing {
    struct record_writer writer;
    bool in_transaction, may_repeat;
    enum repeats repeats;
    struct strings *left_out;
    char *dropped_index; /* its definition, until the import ends */
};

static bool close_runs(struct store *store, const struct sink *sink, struct error *err)
{
    struct closing_run *runs = xcalloc(sink->runs.count, sizeof *runs);
    for (size_t i = 0; i < sink->runs.count; i++)
        runs[i] = (struct closing_run){sink->runs.items[i]->id, !sink->runs.items[i]->in_sink->needs_closing};
    bool ok = store_close_runs(store, runs, sink->runs.count, err);
    free(runs);
    return ok;
}

static bool write_measured(struct sink *sink, bool finishing, struct error *err)
{
    struct record_writer *writer = &((struct writing *)sink->writer.state)->writer;
    if (!store_begin(writer->store, err))
        return false;
    bool ok = write_records(writer, sink, finishing, err) && (!finishing || close_runs(writer->store, sink, err));
    return store_end(writer->store, ok, err);
}

static bool end_import(struct writing *writing, bool keep, struct error *err)
{
    writing->in_transaction = false;
    bool committed = store_end(writing->writer.store, keep, err);
    store_check_keys(writing->writer.store, true);
    return committed;
}

/* Building the index afresh takes a fraction of the time that keeping it current does. A rollback brings it back. */
static bool drop_outgrown_index(struct writing *writing, const struct sink *sink, struct error *err)
{
    size_t imported = sink->series_freed + sink->series.count;
    if (writing->dropped_index || imported < MANY_MEASUREMENTS)
        return true;
    struct query q = query_start(writing->writer.store, sql_index_outgrown);
    query_bind_int(&q, ":imported", (int64_t)imported);
    if (query_next(&q))
        writing->dropped_index = xstrdup(query_text(&q, 0));
    return query_finish(&q, err) &&
           (!writing->dropped_index ||
            query_script(writing->writer.store, "DROP INDEX measurement_by_benchmark", NULL, err));
}

static bool find_run(struct store *store, const struct run *run, int64_t *id, struct error *err)
{
    struct query q = query_start(store, sql_run_by_uuid);
    query_bind_text(&q, ":uuid", run->uuid.text);
    return query_run_for_int(&q, id, err);
}

static bool pass_superseded_copies(struct store *store, struct sink *sink, struct error *err)
{
    for (int64_t copy, is_superseded;;) {
        if (!find_run(store, sink->runs.items[sink->runs.count - 1], &copy, err))
            return false;
        struct query q = query_start(store, sql_run_is_superseded);
        query_bind_int(&q, ":run", copy);
        query_bind_nonzero(&q, ":before", sink->runs.items[0]->id); /* a large import has written some by now */
        if (!query_run_for_int(&q, &is_superseded, err))
            return false;
        if (!is_superseded)
            return true;
        for (size_t i = 0; i < sink->runs.count; i++)
            sink->runs.items[i]->uuid = uuid_successor(&sink->runs.items[i]->uuid);
    }
}

/* Some runs of a file may be stored and others not, if those were removed. Only the missing ones stay. */
static bool finish_import(struct writing *writing, struct sink *sink, struct error *err)
{
    struct store *store = writing->writer.store;
    int64_t *earlier = xcalloc(sink->runs.count, sizeof *earlier);
    bool ok = !writing->may_repeat || !sink->runs.count || pass_superseded_copies(store, sink, err);
    bool adds = !sink->runs.count;
    for (size_t i = 0; ok && i < sink->runs.count; i++) {
        struct run *run = sink->runs.items[i];
        ok = find_run(store, run, &earlier[i], err);
        if (earlier[i])
            run->uuid = uuid_random();
        else
            adds = true;
    }
    adds &= ok;
    if (adds)
        ok = write_records(&writing->writer, sink, true, err) && close_runs(store, sink, err);
    if (ok && adds && writing->dropped_index)
        ok = query_script(store, writing->dropped_index, NULL, err);
    for (size_t i = 0; ok && adds && writing->repeats && i < sink->runs.count; i++) {
        if (!earlier[i])
            ok = store_drop_repeats(store, sink->runs.items[i], writing->repeats, writing->left_out, &earlier[i], err);
    }
    for (size_t i = 0; ok && i < sink->runs.count; i++) {
        sink->runs.items[i]->in_sink->was_duplicate = earlier[i];
        if (!earlier[i])
            continue;
        ok = !adds || store_delete_run(store, sink->runs.items[i]->id, err);
        sink->runs.items[i]->id = earlier[i];
    }
    free(earlier);
    return end_import(writing, ok && adds, err) || (ok && !adds);
}

static bool write_imported(struct sink *sink, bool finishing, struct error *err)
{
    struct writing *writing = sink->writer.state;
    if (!bulk_wait(&writing->writer.bulk, err))
        return false;
    if (!writing->in_transaction) {
        if (!store_expect(writing->writer.store, BULK_WRITES, err) || !store_begin(writing->writer.store, err))
            return false;
        writing->in_transaction = true;
        store_check_keys(writing->writer.store, false);
    }
    if (!drop_outgrown_index(writing, sink, err))
        return false;
    if (finishing)
        return finish_import(writing, sink, err);
    bool ok = write_records(&writing->writer, sink, false, err);
    /* The disk can start on what is written, which leaves the commit less to wait for. */
    sync_file_range(store_descriptor(writing->writer.store), 0, 0, SYNC_FILE_RANGE_WRITE);
    return ok;
}

static void release(struct sink *sink)
{
    struct writing *writing = sink->writer.state;
    bulk_wait(&writing->writer.bulk, &sink->failure);
    if (writing->in_transaction)
        end_import(writing, false, &sink->failure);
    record_writer_free(&writing->writer);
    free(writing->dropped_index);
    free(writing);
}

static struct sink *store_sink(struct store *store, bool measuring)
{
    struct writing *writing = xcalloc(1, sizeof *writing);
    writing->writer.store = store;
    return sink_create((struct sink_writer){measuring ? write_measured : write_imported, release, writing}, measuring);
}

struct sink *store_measuring_sink(struct store *store)
{
    return store_sink(store, true);
}

struct sink *store_importing_sink(struct store *store)
{
    return store_sink(store, false);
}

void store_allow_repeat(struct sink *importing_sink)
{
    ((struct writing *)importing_sink->writer.state)->may_repeat = true;
}

void store_leave_out_repeats(struct sink *importing_sink, enum repeats repeats, struct strings *left_out)
{
    struct writing *writing = importing_sink->writer.state;
    writing->repeats = repeats;
    writing->left_out = left_out;
}

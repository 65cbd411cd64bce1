/* Shows SQLite the pending samples as the table-valued function pending_sample(), so that one INSERT takes them all:
 * a statement for each row is three times slower. */
#include "store/bulk.h"

enum {
    MEASUREMENT,
    OBSERVATION,
    PART,
    EXECUTION,
    VALUE,
    IN_STATS,
    STATUS,
    RUNNING_PCT,
    SCOPE,
    INTERVAL,
    SLICES_BEFORE,
    SLICE_COUNT,
    BATCH
};

static const char batch_type[] = "pending samples";

struct sample_batch {
    const struct sample_row *rows;
    size_t count;
};

struct cursor {
    sqlite3_vtab_cursor base;
    const struct sample_batch *batch;
    size_t at;
};

static int table_connect(sqlite3 *db, void *context, int argc, const char *const *argv, sqlite3_vtab **table,
                         char **message)
{
    (void)context, (void)argc, (void)argv, (void)message;
    int result = sqlite3_declare_vtab(db, sql_sample_pending);
    *table = result == SQLITE_OK ? xcalloc(1, sizeof **table) : NULL;
    return result;
}

static int table_disconnect(sqlite3_vtab *table)
{
    free(table);
    return SQLITE_OK;
}

static int table_plan(sqlite3_vtab *table, sqlite3_index_info *plan)
{
    (void)table;
    if (plan->nConstraint != 1 || plan->aConstraint[0].iColumn != BATCH || !plan->aConstraint[0].usable)
        return SQLITE_CONSTRAINT;
    plan->aConstraintUsage[0].argvIndex = 1;
    plan->aConstraintUsage[0].omit = 1;
    return SQLITE_OK;
}

static int cursor_open(sqlite3_vtab *table, sqlite3_vtab_cursor **cursor)
{
    (void)table;
    *cursor = xcalloc(1, sizeof(struct cursor));
    return SQLITE_OK;
}

static int cursor_close(sqlite3_vtab_cursor *cursor)
{
    free(cursor);
    return SQLITE_OK;
}

static int cursor_start(sqlite3_vtab_cursor *base, int plan, const char *plan_text, int argc, sqlite3_value **argv)
{
    (void)plan, (void)plan_text, (void)argc;
    struct cursor *cursor = (struct cursor *)base;
    cursor->batch = sqlite3_value_pointer(argv[0], batch_type);
    cursor->at = 0;
    return cursor->batch ? SQLITE_OK : SQLITE_MISUSE;
}

static int cursor_next(sqlite3_vtab_cursor *base)
{
    ((struct cursor *)base)->at++;
    return SQLITE_OK;
}

static int cursor_at_end(sqlite3_vtab_cursor *base)
{
    const struct cursor *cursor = (struct cursor *)base;
    return cursor->at == cursor->batch->count;
}

static int cursor_rowid(sqlite3_vtab_cursor *base, sqlite3_int64 *rowid)
{
    *rowid = (sqlite3_int64)((struct cursor *)base)->at;
    return SQLITE_OK;
}

/* A column left unset, or set to NaN, is NULL. */
static int cursor_column(sqlite3_vtab_cursor *base, sqlite3_context *result, int column)
{
    const struct cursor *cursor = (struct cursor *)base;
    const struct sample_row *sample = &cursor->batch->rows[cursor->at];
    switch (column) {
    case MEASUREMENT:
        sqlite3_result_int64(result, sample->measurement_id);
        break;
    case OBSERVATION:
        sqlite3_result_int64(result, sample->observation);
        break;
    case PART:
        sqlite3_result_int64(result, sample->part);
        break;
    case EXECUTION:
        if (sample->execution_id)
            sqlite3_result_int64(result, sample->execution_id);
        break;
    case VALUE:
        sqlite3_result_double(result, sample->value);
        break;
    case IN_STATS:
        sqlite3_result_int64(result, sample->in_stats);
        break;
    case STATUS:
        sqlite3_result_int64(result, sample->status);
        break;
    case RUNNING_PCT:
        sqlite3_result_double(result, sample->running_pct);
        break;
    case SCOPE:
        if (sample->scope_id)
            sqlite3_result_int64(result, sample->scope_id);
        break;
    case INTERVAL:
        sqlite3_result_double(result, sample->interval_s);
        break;
    case SLICES_BEFORE:
        sqlite3_result_int64(result, sample->slices_before);
        break;
    case SLICE_COUNT:
        sqlite3_result_int64(result, sample->slice_count);
        break;
    default:
        break;
    }
    return SQLITE_OK;
}

static const sqlite3_module pending_sample_module = {
    .xConnect = table_connect,
    .xDisconnect = table_disconnect,
    .xBestIndex = table_plan,
    .xOpen = cursor_open,
    .xClose = cursor_close,
    .xFilter = cursor_start,
    .xNext = cursor_next,
    .xEof = cursor_at_end,
    .xColumn = cursor_column,
    .xRowid = cursor_rowid,
};

bool insert_sample_rows(struct store *store, const char *sql, const struct sample_row *rows, size_t count,
                        struct error *err)
{
    if (!count)
        return true;
    if (!store->knows_pending_sample &&
        sqlite3_create_module(store->db, "pending_sample", &pending_sample_module, NULL) != SQLITE_OK)
        return store_failed(store, err);
    store->knows_pending_sample = true;
    struct sample_batch batch = {rows, count};
    struct query q = query_start(store, sql);
    if (q.result == SQLITE_OK)
        q.result = sqlite3_bind_pointer(q.statement, 1, &batch, batch_type, NULL);
    return query_run(&q, err);
}

#include "store/pending.h"

static const char batch_type[] = "pending rows";

struct shaped_table {
    sqlite3_vtab base;
    const struct pending_table *shape;
};

struct cursor {
    sqlite3_vtab_cursor base;
    struct pending_batch *batch;
};

static int table_connect(sqlite3 *db, void *context, int argc, const char *const *argv, sqlite3_vtab **base,
                         char **message)
{
    (void)argc, (void)argv, (void)message;
    const struct pending_table *shape = context;
    struct buffer declaration = {0};
    buffer_add_text(&declaration, "CREATE TABLE pending (");
    for (size_t i = 0; i < shape->column_count; i++)
        buffer_printf(&declaration, "%s, ", shape->columns[i].name);
    buffer_add_text(&declaration, "batch HIDDEN)");
    int result = sqlite3_declare_vtab(db, buffer_text(&declaration));
    buffer_free(&declaration);
    if (result == SQLITE_OK) {
        struct shaped_table *table = xcalloc(1, sizeof *table);
        table->shape = shape;
        *base = &table->base;
    }
    return result;
}

static int table_disconnect(sqlite3_vtab *table)
{
    free(table);
    return SQLITE_OK;
}

static int table_plan(sqlite3_vtab *table, sqlite3_index_info *plan)
{
    int batch = (int)((struct shaped_table *)table)->shape->column_count;
    if (plan->nConstraint != 1 || plan->aConstraint[0].iColumn != batch || !plan->aConstraint[0].usable)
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
    return cursor->batch ? SQLITE_OK : SQLITE_MISUSE;
}

static int cursor_next(sqlite3_vtab_cursor *base)
{
    ((struct cursor *)base)->batch->at++;
    return SQLITE_OK;
}

static int cursor_at_end(sqlite3_vtab_cursor *base)
{
    const struct cursor *cursor = (struct cursor *)base;
    return cursor->batch->at == cursor->batch->count;
}

static int cursor_rowid(sqlite3_vtab_cursor *base, sqlite3_int64 *rowid)
{
    *rowid = (sqlite3_int64)((struct cursor *)base)->batch->at;
    return SQLITE_OK;
}

static int cursor_column(sqlite3_vtab_cursor *base, sqlite3_context *result, int number)
{
    const struct pending_table *shape = ((struct shaped_table *)base->pVtab)->shape;
    const struct pending_batch *batch = ((struct cursor *)base)->batch;
    const struct pending_column *column = &shape->columns[number];
    const void *field = (const char *)batch->rows + batch->at * shape->row_size + column->offset;
    if (column->type == PENDING_REAL)
        sqlite3_result_double(result, *(const double *)field);
    else if (column->type != PENDING_KEY)
        sqlite3_result_int64(result,
                             column->type == PENDING_UINT32 ? *(const uint32_t *)field : *(const uint8_t *)field);
    else if (*(const int64_t *)field)
        sqlite3_result_int64(result, *(const int64_t *)field);
    return SQLITE_OK;
}

static const sqlite3_module pending_module = {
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

bool insert_pending(struct store *store, const char *sql, const struct pending_table *table,
                    struct pending_batch *batch, struct error *err)
{
    if (!batch->count)
        return true;
    if (!strings_contain(&store->pending_tables, table->name)) {
        if (sqlite3_create_module(store->db, table->name, &pending_module, (void *)table) != SQLITE_OK)
            return store_failed(store, err);
        strings_add(&store->pending_tables, table->name);
    }
    struct query q = query_start(store, sql);
    if (q.result == SQLITE_OK)
        q.result = sqlite3_bind_pointer(q.statement, 1, batch, batch_type, NULL);
    return query_run(&q, err);
}

#include <math.h>

#include "base/secrets.h"
#include "store/connection.h"

struct query query_start(struct store *store, const char *sql)
{
    struct query q = {.store = store};
    /* From the end: a loop's statements are the latest. */
    for (size_t i = store->prepared.count; i-- > 0;) {
        if (store->prepared.items[i].sql == sql) {
            q.statement = store->prepared.items[i].statement;
            return q;
        }
    }
    q.result = sqlite3_prepare_v2(store->db, sql, -1, &q.statement, NULL);
    if (q.result == SQLITE_OK)
        *PUSH(store->prepared) = (struct prepared){sql, q.statement};
    return q;
}

void query_bind_int(struct query *q, const char *name, int64_t value)
{
    if (q->result == SQLITE_OK)
        q->result = sqlite3_bind_int64(q->statement, sqlite3_bind_parameter_index(q->statement, name), value);
}

void query_bind_nonzero(struct query *q, const char *name, int64_t value)
{
    if (value)
        query_bind_int(q, name, value);
    else
        query_bind_text(q, name, NULL);
}

void query_bind_real(struct query *q, const char *name, double value)
{
    if (q->result == SQLITE_OK)
        q->result = sqlite3_bind_double(q->statement, sqlite3_bind_parameter_index(q->statement, name), value);
}

void query_bind_bytes(struct query *q, const char *name, const char *text, int length)
{
    if (q->result == SQLITE_OK)
        q->result = sqlite3_bind_text(q->statement, sqlite3_bind_parameter_index(q->statement, name), text, length,
                                      SQLITE_STATIC);
}

void query_bind_owned(struct query *q, const char *name, char *text)
{
    if (q->result == SQLITE_OK)
        q->result = sqlite3_bind_text(q->statement, sqlite3_bind_parameter_index(q->statement, name), text, -1, free);
    else
        free(text);
}

void query_bind_masked(struct query *q, const char *name, const char *text)
{
    char *safe = q->result == SQLITE_OK ? masked_if_secret(text) : NULL;
    if (safe)
        query_bind_owned(q, name, safe);
    else
        query_bind_bytes(q, name, text, -1);
}

void query_bind_text(struct query *q, const char *name, const char *text)
{
    if (sqlite3_stmt_readonly(q->statement))
        query_bind_bytes(q, name, text, -1);
    else
        query_bind_masked(q, name, text);
}

bool query_next(struct query *q)
{
    if (q->result != SQLITE_OK && q->result != SQLITE_ROW)
        return false;
    q->result = sqlite3_step(q->statement);
    return q->result == SQLITE_ROW;
}

int64_t query_int(const struct query *q, int column)
{
    return sqlite3_column_int64(q->statement, column);
}

double query_real(const struct query *q, int column)
{
    sqlite3_value *value = sqlite3_column_value(q->statement, column);
    return sqlite3_value_type(value) == SQLITE_NULL ? NAN : sqlite3_value_double(value);
}

const char *query_text(const struct query *q, int column)
{
    return (const char *)sqlite3_column_text(q->statement, column);
}

bool query_finish(struct query *q, struct error *err)
{
    bool ok = q->result == SQLITE_OK || q->result == SQLITE_ROW || q->result == SQLITE_DONE;
    if (!ok)
        store_describe_failure(q->store, err);
    if (q->statement) {
        /* A statement left on a row makes its commit only now. */
        if (sqlite3_reset(q->statement) != SQLITE_OK && ok)
            ok = store_failed(q->store, err);
        sqlite3_clear_bindings(q->statement);
    }
    return ok;
}

bool query_run(struct query *q, struct error *err)
{
    while (query_next(q))
        continue;
    return query_finish(q, err);
}

bool query_run_for_int(struct query *q, int64_t *value, struct error *err)
{
    *value = query_next(q) ? query_int(q, 0) : 0;
    return query_finish(q, err);
}

bool query_script(struct store *store, const char *sql, const struct binding *bindings, struct error *err)
{
    while (*sql) {
        struct query q = {.store = store};
        q.result = sqlite3_prepare_v2(store->db, sql, -1, &q.statement, &sql);
        if (q.result == SQLITE_OK && !q.statement)
            continue;
        for (const struct binding *binding = bindings; binding && binding->name; binding++) {
            if (sqlite3_bind_parameter_index(q.statement, binding->name))
                query_bind_int(&q, binding->name, binding->value);
        }
        bool ok = query_run(&q, err);
        sqlite3_finalize(q.statement);
        if (!ok)
            return false;
    }
    return true;
}

bool store_find_name(struct store *store, const char *sql, const char *name, int64_t *id, struct error *err)
{
    struct query q = query_start(store, sql);
    query_bind_text(&q, ":name", name);
    return query_run_for_int(&q, id, err);
}

bool store_find_or_add_name(struct store *store, const char *find, const char *add, const char *name, int64_t *id,
                            struct error *err)
{
    char *stored = masked(name);
    bool ok = store_find_name(store, find, stored, id, err);
    if (ok && !*id) {
        ok = store_find_name(store, add, stored, id, err);
        *id = sqlite3_last_insert_rowid(store->db); /* RETURNING makes a temporary table each time */
    }
    free(stored);
    return ok;
}

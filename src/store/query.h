/* query.h: runs the embedded statements. Private to src/store/.
 *
 *     struct query q = query_start(store, sql_run_find);
 *     query_bind_text(&q, ":label", label);
 *     while (query_next(&q))
 *         use(query_int(&q, 0));
 *     return query_finish(&q, err);
 *
 * A failure makes the later calls do nothing, and query_finish reports it. */
#ifndef BENCHDB_STORE_QUERY_H
#define BENCHDB_STORE_QUERY_H

#include <sqlite3.h>

#include "embedded/sql.h"
#include "store/store.h"

struct query {
    struct store *store;
    sqlite3_stmt *statement;
    int result; /* of the last call into SQLite */
};

/* `sql` is one statement that lives as long as the store: it is prepared once and found again by its address. */
struct query query_start(struct store *store, const char *sql);
void query_bind_int(struct query *q, const char *name, int64_t value);
/* Binds NULL for 0. */
void query_bind_nonzero(struct query *q, const char *name, int64_t value);
/* Binds NULL for NaN. */
void query_bind_real(struct query *q, const char *name, double value);
/* Binds NULL for NULL. The text must stay until query_finish. A statement that writes gets it with its secrets
 * masked, which is what keeps them out of the file. */
void query_bind_text(struct query *q, const char *name, const char *text);
/* Masks for a statement that reads too: to look for what a write would have stored. */
void query_bind_masked(struct query *q, const char *name, const char *text);
/* Binds a text as it is, and frees it. */
void query_bind_owned(struct query *q, const char *name, char *text);
/* Binds the bytes as they are; the caller has masked them. */
void query_bind_bytes(struct query *q, const char *name, const char *text, int length);
/* Steps to the next row. */
bool query_next(struct query *q);
/* 0 for NULL. */
int64_t query_int(const struct query *q, int column);
/* NaN for NULL. */
double query_real(const struct query *q, int column);
/* NULL for NULL; valid until the next step. */
const char *query_text(const struct query *q, int column);
/* Resets the statement, and reports the first failure since query_start. */
bool query_finish(struct query *q, struct error *err);
/* Steps through a statement whose rows do not matter, and finishes it. */
bool query_run(struct query *q, struct error *err);
/* Gives the first column of the first row, or 0 if there is none, and finishes. */
bool query_run_for_int(struct query *q, int64_t *value, struct error *err);

/* Runs a statement that takes :name for an id, 0 if there is none. */
bool store_find_name(struct store *store, const char *sql, const char *name, int64_t *id, struct error *err);
bool store_find_or_add_name(struct store *store, const char *find, const char *add, const char *name, int64_t *id,
                            struct error *err);

struct binding {
    const char *name; /* NULL ends a list */
    int64_t value;
};

/* Runs each statement of an embedded script, with those of the bindings that it names. `bindings` may be NULL. */
bool query_script(struct store *store, const char *sql, const struct binding *bindings, struct error *err);

#endif

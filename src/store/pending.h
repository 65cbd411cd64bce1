/* pending.h: shows SQLite an array of structs as a table-valued function, so that one INSERT takes them all. A
 * statement for each row is three times slower. Private to src/store/. */
#ifndef BENCHDB_STORE_PENDING_H
#define BENCHDB_STORE_PENDING_H

#include "store/connection.h"

struct pending_column {
    const char *name;
    size_t offset;
    /* A key is an int64_t. A key of 0, or NaN, is NULL. */
    enum { PENDING_KEY, PENDING_UINT32, PENDING_UINT8, PENDING_REAL } type;
};

struct pending_table {
    const char *name;
    size_t row_size;
    const struct pending_column *columns;
    size_t column_count;
};

struct pending_batch {
    const void *rows;
    size_t count;
    size_t at; /* the row that is being read, and so the one that a constraint has refused */
};

/* Runs a statement that reads the batch as NAME(:batch). */
bool insert_pending(struct store *store, const char *sql, const struct pending_table *table,
                    struct pending_batch *batch, struct error *err);

#endif

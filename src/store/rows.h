/* rows.h: reading the file row by row, for showing and exporting. */
#ifndef BENCHDB_STORE_ROWS_H
#define BENCHDB_STORE_ROWS_H

#include "base/names.h"
#include "store/store.h"

struct rows;

struct run_range {
    int64_t first, last;
};

/* Each is the file of the same name in sql/rows/, which gives its columns. All but the first two take a run_id. */
enum row_set {
    ROWS_RECENT_RUNS,   /* takes how many; -1 for all */
    ROWS_RUNNING_AFTER, /* takes the last run_id to leave out */
    ROWS_RUN,
    ROWS_RUN_EVENT_GROUPS,
    ROWS_RUN_PROGRESS,
    ROWS_RUN_SAMPLES,
    ROWS_RUN_RAW,
};

/* Never NULL: a failure gives no rows, and rows_close reports it. */
struct rows *store_rows(struct store *store, enum row_set set, int64_t number);

/* These return NULL on failure. */
/* A user's statement, which may only read. */
struct rows *store_query(struct store *store, const char *sql, struct error *err);
/* A public view's rows for one range of runs, or for several single runs. The ranges must outlive the rows. A
 * comparison comes once, with the last of its runs; with `only_these`, with the last of those that are listed. */
struct rows *store_view(struct store *store, const char *view, const struct run_range *ranges, size_t count,
                        bool only_these, struct error *err);
void store_view_names(struct strings *names);

bool rows_next(struct rows *rows);
size_t rows_column_count(const struct rows *rows);
const char *rows_column_name(const struct rows *rows, size_t column);

struct field {
    enum { FIELD_NULL, FIELD_INTEGER, FIELD_REAL, FIELD_TEXT } kind;
    int64_t integer;  /* 0 unless it is one */
    double real;      /* an integer's too; NaN for the rest */
    const char *text; /* NULL unless it is one; valid until the next row */
};

struct field rows_field(const struct rows *rows, size_t column);
struct field rows_get(const struct rows *rows, const char *column_name);

/* Releases the rows, and reports a failure to read them. */
bool rows_close(struct rows *rows, struct error *err);

#endif

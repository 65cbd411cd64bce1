#include "store/rows.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

#include "base/secrets.h"
#include "embedded/view.h"
#include "store/connection.h"

enum { REMEMBERED_TEXTS = 1024 };

struct masking {
    struct masked_names benchmarks;
    /* Hashes of texts without a secret, since most texts come again and again. Two that share a place both stay. */
    uint64_t harmless[REMEMBERED_TEXTS][2];
    struct {
        bool has_key; /* in the column before it */
        char *latest; /* text that had to be masked */
    } columns[];
};

struct rows {
    struct query query;
    char *listed_runs;
    struct masking *masking;
    bool owns_statement, is_users;
    const struct run_range *next_range, *end_of_ranges; /* the statement is run once for each */
};

struct rows *store_rows(struct store *store, enum row_set set, int64_t number)
{
    const char *const statements[] = {
        [ROWS_RECENT_RUNS] = sql_rows_recent_runs,
        [ROWS_RUNNING_AFTER] = sql_rows_running_after,
        [ROWS_RUN] = sql_rows_run,
        [ROWS_RUN_EVENT_GROUPS] = sql_rows_run_event_groups,
        [ROWS_RUN_PROGRESS] = sql_rows_run_progress,
        [ROWS_RUN_SAMPLES] = sql_rows_run_samples,
        [ROWS_RUN_RAW] = sql_rows_run_raw,
    };
    struct rows *rows = xcalloc(1, sizeof *rows);
    rows->query = query_start(store, statements[set]);
    query_bind_int(&rows->query, ":number", number);
    return rows;
}

static struct rows *prepare_rows(struct store *store, const char *sql, const char **rest)
{
    struct rows *rows = xcalloc(1, sizeof *rows);
    *rows = (struct rows){.query = {.store = store}, .owns_statement = true};
    rows->query.result = sqlite3_prepare_v2(store->db, sql, -1, &rows->query.statement, rest);
    return rows;
}

static bool has_another_statement(struct store *store, const char *rest)
{
    sqlite3_stmt *statement;
    bool has = sqlite3_prepare_v2(store->db, rest, -1, &statement, NULL) != SQLITE_OK || statement;
    sqlite3_finalize(statement);
    return has;
}

struct rows *store_query(struct store *store, const char *sql, struct error *err)
{
    /* For the writes that do not show in the statement, such as those of PRAGMA optimize. */
    if (!query_script(store, "PRAGMA query_only = ON", NULL, err))
        return NULL;
    const char *rest;
    struct rows *rows = prepare_rows(store, sql, &rest);
    rows->is_users = true;
    sqlite3_stmt *statement = rows->query.statement;
    const char *fault = NULL;
    if (rows->query.result == SQLITE_OK) {
        if (!statement || !sqlite3_stmt_readonly(statement) || !sqlite3_column_count(statement))
            fault = "a query must be a statement that only reads, such as SELECT";
        else if (has_another_statement(store, rest))
            fault = "a query is a single statement";
        else
            return rows;
    }
    if (rows_close(rows, err))
        error_set(err, EXIT_BAD_INPUT, "%s", fault);
    return NULL;
}

void store_view_names(struct strings *names)
{
    for (const struct embedded_file *view = view_files; view->name; view++)
        strings_add(names, view->name);
}

struct rows *store_view(struct store *store, const char *view, const struct run_range *ranges, size_t count,
                        bool only_these, struct error *err)
{
    /* A view's name cannot be bound. */
    bool of_comparisons = strncmp(view, "comparison", strlen("comparison")) == 0;
    const char *filter = of_comparisons ? sql_rows_comparison_filter
                         : ranges->last == INT64_MAX
                             ? "run_id >= :first AND :last" /* which spares a test of each row */
                             : "run_id BETWEEN :first AND :last";
    char *sql = allocated(sqlite3_mprintf("SELECT * FROM \"%w\" WHERE %s", view, filter));
    struct rows *rows = prepare_rows(store, sql, NULL);
    sqlite3_free(sql);
    if (rows->query.result != SQLITE_OK) {
        rows_close(rows, err);
        return NULL;
    }
    if (of_comparisons && only_these) {
        struct buffer list = {0};
        for (size_t i = 0; i < count; i++)
            buffer_printf(&list, " %lld ", (long long)ranges[i].first);
        rows->listed_runs = buffer_take(&list);
        query_bind_text(&rows->query, ":listed", rows->listed_runs);
    }
    rows->next_range = ranges;
    rows->end_of_ranges = ranges + count;
    rows->query.result = SQLITE_DONE;
    return rows;
}

static struct masking *start_masking(const struct rows *rows)
{
    size_t count = rows_column_count(rows);
    struct masking *masking = xcalloc(1, sizeof *masking + count * sizeof *masking->columns);
    for (size_t i = 1; i < count; i++)
        masking->columns[i].has_key =
            same_text(rows_column_name(rows, i), "value") && same_text(rows_column_name(rows, i - 1), "key");
    return masking;
}

bool rows_next(struct rows *rows)
{
    struct query *q = &rows->query;
    while (!query_next(q)) {
        if (q->result != SQLITE_DONE || rows->next_range == rows->end_of_ranges)
            return false;
        q->result = sqlite3_reset(q->statement);
        query_bind_int(q, ":first", rows->next_range->first);
        query_bind_int(q, ":last", rows->next_range->last);
        rows->next_range++;
    }
    if (!rows->masking)
        rows->masking = start_masking(rows);
    return true;
}

size_t rows_column_count(const struct rows *rows)
{
    return (size_t)sqlite3_column_count(rows->query.statement);
}

const char *rows_column_name(const struct rows *rows, size_t column)
{
    return sqlite3_column_name(rows->query.statement, (int)column);
}

/* A file of format 1 may hold secrets. */
static const char *masked_field(const struct rows *rows, size_t column, sqlite3_value *value)
{
    const char *text = (const char *)sqlite3_value_text(value);
    if (!text)
        return NULL;
    struct masking *masking = rows->masking;
    const char *key = masking->columns[column].has_key ? query_text(&rows->query, (int)column - 1) : NULL;
    uint64_t hash =
        XXH3_64bits_withSeed(text, (size_t)sqlite3_value_bytes(value), key ? XXH3_64bits(key, strlen(key)) : 0);
    uint64_t *harmless = masking->harmless[hash % REMEMBERED_TEXTS];
    if (harmless[0] == hash || harmless[1] == hash)
        return text;
    char *safe = key ? masked_value(key, text) : masked_if_secret(text);
    if (!safe || (key && same_text(safe, text))) {
        free(safe);
        harmless[1] = harmless[0];
        harmless[0] = hash;
        return text;
    }
    if (same_text(rows_column_name(rows, column), "benchmark")) {
        size_t number = masked_names_add(&masking->benchmarks, text);
        replace_text(&safe, masking->benchmarks.shown.names.items[number]);
    }
    /* The caller may still hold this field from an earlier call. */
    if (!same_text(masking->columns[column].latest, safe))
        replace_text(&masking->columns[column].latest, safe);
    free(safe);
    return masking->columns[column].latest;
}

struct field rows_field(const struct rows *rows, size_t column)
{
    sqlite3_value *value = sqlite3_column_value(rows->query.statement, (int)column);
    switch (sqlite3_value_type(value)) {
    case SQLITE_NULL:
        return (struct field){.real = NAN};
    case SQLITE_INTEGER: {
        int64_t integer = sqlite3_value_int64(value);
        return (struct field){FIELD_INTEGER, integer, (double)integer, NULL};
    }
    case SQLITE_FLOAT:
        return (struct field){FIELD_REAL, .real = sqlite3_value_double(value)};
    default:
        return (struct field){FIELD_TEXT, .real = NAN, .text = masked_field(rows, column, value)};
    }
}

struct field rows_get(const struct rows *rows, const char *column_name)
{
    size_t column = 0;
    while (column < rows_column_count(rows) && strcmp(rows_column_name(rows, column), column_name) != 0)
        column++;
    return rows_field(rows, column);
}

bool rows_close(struct rows *rows, struct error *err)
{
    bool is_users_mistake =
        rows->is_users && (rows->query.result == SQLITE_ERROR || rows->query.result == SQLITE_READONLY);
    char *mistake = is_users_mistake ? xstrdup(sqlite3_errmsg(rows->query.store->db)) : NULL;
    bool ok = query_finish(&rows->query, err);
    if (mistake)
        error_set(err, EXIT_BAD_INPUT, "%s", mistake);
    free(mistake);
    if (rows->masking) {
        for (size_t i = 0; i < rows_column_count(rows); i++)
            free(rows->masking->columns[i].latest);
        masked_names_free(&rows->masking->benchmarks);
    }
    free(rows->masking);
    if (rows->owns_statement)
        sqlite3_finalize(rows->query.statement);
    free(rows->listed_runs);
    free(rows);
    return ok;
}

#include "output/rows.h"

#include <string.h>

static void read_cell(const struct rows *rows, size_t column, struct cell *cell)
{
    static const enum cell_kind kinds[] = {
        [FIELD_NULL] = CELL_NULL, [FIELD_INTEGER] = CELL_INTEGER, [FIELD_REAL] = CELL_REAL, [FIELD_TEXT] = CELL_TEXT};
    struct field field = rows_field(rows, column);
    *cell = (struct cell){kinds[field.kind], field.integer, field.real, field.text, NULL, STYLE_PLAIN};
}

static bool is_in_unit(const char *column)
{
    static const char *const quantities[] = {"value", "mean",      "stddev",       "min",         "median",
                                             "max",   "candidate", "level_before", "level_after", "base"};
    for (size_t i = 0; i < COUNT_OF(quantities); i++) {
        if (strcmp(column, quantities[i]) == 0)
            return true;
    }
    return false;
}

static void make_readable(const struct rows *rows, const struct column *columns, struct cell *cells)
{
    const char *unit = rows_get(rows, "unit").text;
    for (size_t i = 0; i < rows_column_count(rows); i++) {
        if (cells[i].kind != CELL_REAL)
            continue;
        if (strcmp(columns[i].name, "time") == 0 || strcmp(columns[i].name, "git_commit_time") == 0)
            cells[i].kind = CELL_TIME;
        else if (is_in_unit(columns[i].name))
            cells[i].unit = unit;
    }
}

bool print_rows(struct rows *rows, FILE *out, enum format format, struct error *err)
{
    bool more = rows_next(rows);
    size_t count = rows_column_count(rows);
    struct column *columns = xcalloc(count, sizeof *columns);
    struct cell *cells = xcalloc(count, sizeof *cells);
    for (size_t i = 0; i < count; i++) {
        struct field first = rows_field(rows, i);
        columns[i].name = xstrdup(rows_column_name(rows, i));
        columns[i].shrinks = same_text(columns[i].name, "benchmark") || same_text(columns[i].name, "command");
        columns[i].is_masked = true;
        columns[i].right = first.kind == FIELD_INTEGER || first.kind == FIELD_REAL;
    }
    struct table *table = table_open(out, format, columns, count);
    for (; more && !ferror(out); more = rows_next(rows)) {
        for (size_t i = 0; i < count; i++)
            read_cell(rows, i, &cells[i]);
        if (format_is_for_people(format))
            make_readable(rows, columns, cells);
        table_add_row(table, cells);
    }
    table_close(table);
    for (size_t i = 0; i < count; i++)
        free((char *)columns[i].name);
    free(columns);
    free(cells);
    return rows_close(rows, err);
}

void json_columns(struct json *json, const struct rows *rows, size_t first)
{
    for (size_t i = first; i < rows_column_count(rows); i++) {
        struct cell cell;
        read_cell(rows, i, &cell);
        json_cell(json, rows_column_name(rows, i), &cell);
    }
}

bool json_rows(struct json *json, const char *key, struct rows *rows, struct error *err)
{
    json_begin_array(json, key);
    while (rows_next(rows)) {
        json_begin_object(json, NULL);
        json_columns(json, rows, 0);
        json_end_object(json);
    }
    json_end_array(json);
    return rows_close(rows, err);
}

#include "formats/table/wide.h"

#include "formats/perf/row.h"
#include "formats/text.h"

static const char *const time_titles[] = {"",        "time",      "wall",    "wall-time",    "walltime",
                                          "real",    "real-time", "elapsed", "elapsed-time", "duration",
                                          "runtime", "run-time",  NULL};
static const char *const parameter_titles[] = {"threads", "workers", "jobs",  "procs",      "concurrency", "clients",
                                               "size",    "n",       "level", "batch-size", NULL};
static const char *const unused_titles[] = {"rep",  "repeat", "trial",   "iteration", "id",
                                            "note", "notes",  "comment", NULL};

static bool is_among(const char *const *titles, const char *title)
{
    char *dashed = xstrdup(title);
    for (char *gap = dashed; (gap = strpbrk(gap, "_ "));)
        *gap = '-';
    bool is_there = name_index(titles, dashed, -1) >= 0;
    free(dashed);
    return is_there;
}

/* The unit that an identifier ends with, as it is written elsewhere: "kb" is kB, "ops_per_sec" is ops/sec. NULL if it
 * is none. A "min" there is more often a minimum than minutes. The caller frees it. */
static char *unit_in_identifier(const char *text)
{
    static const char *const sizes[] = {"kB", "MB", "GB", "KiB", "MiB", "GiB", NULL};
    size_t length = strcspn(text, "_ /");
    const char *per = text[length] == '/' ? text + length + 1
                      : strncasecmp(text + length, "_per_", 5) == 0 || strncasecmp(text + length, " per ", 5) == 0
                          ? text + length + 5
                          : NULL;
    if ((text[length] && !per) || strcasecmp(text, "min") == 0)
        return NULL;
    char *amount = xstrndup(text, length);
    int size = name_index(sizes, amount, -1);
    char *unit = xasprintf("%s%s%s", size >= 0 ? sizes[size] : amount, per ? "/" : "", per ? per : "");
    free(amount);
    if (!unit_parse(unit).is_known)
        replace_text(&unit, NULL);
    return unit;
}

/* "time (ms)", "memory [MiB]", "time_ms" and "ops/s". */
static void split_title(struct wide_column *column)
{
    const char *title = column->title, *end = strpbrk(title, "([");
    if (end) {
        char *inside = xstrndup(end + 1, strcspn(end + 1, ")]"));
        column->unit = unit_in_identifier(inside);
        if (!column->unit)
            column->unit = xstrdup(inside);
        free(inside);
    } else {
        for (end = title; *end && !(column->unit = unit_in_identifier(end + (end > title)));)
            end += 1 + strcspn(end + 1, "_ ");
    }
    char *name = xstrndup(title, end - title);
    column->name = xstrdup(trim(name));
    free(name);
    if (!column->unit)
        column->unit = xstrdup("");
}

static void add_column(struct wide_table *table, size_t index)
{
    struct wide_column *column = PUSH(table->columns);
    *column = (struct wide_column){index, .title = table->header->titles.items[index]};
    split_title(column);
    if (strcasecmp(column->unit, "parameter") == 0 || is_among(parameter_titles, column->title))
        column->role = WIDE_PARAMETER;
    else if (is_among(unused_titles, column->title))
        column->role = WIDE_UNUSED;
    else if (*column->unit || perf_is_surely_event(column->name))
        column->role = WIDE_METRIC;
    if (strcasecmp(column->unit, "count") == 0)
        *column->unit = '\0';
}

void wide_begin(struct wide_table *table, struct table_header *header)
{
    *table = (struct wide_table){.header = header};
    for (size_t i = 0; i < header->width; i++) {
        /* `time` is a date, or how long it took. */
        if (strings_contain(&header->unknown, header->titles.items[i]) ||
            (i == header->index[COLUMN_TIME] && is_among(time_titles, header->titles.items[i])))
            add_column(table, i);
    }
    strings_free(&header->unknown);
}

const char *wide_benchmark_name(struct wide_table *table, const char *const *cells, const struct fields *fields)
{
    buffer_set_length(&table->name, 0);
    buffer_add_text(&table->name, cells[COLUMN_BENCHMARK]);
    for (size_t i = 0; *cells[COLUMN_BENCHMARK] && i < table->columns.count; i++) {
        const struct wide_column *column = &table->columns.items[i];
        if (column->role == WIDE_PARAMETER && *table_cell(fields, column->index))
            buffer_printf(&table->name, " %s=%s", column->name, table_cell(fields, column->index));
    }
    return buffer_text(&table->name);
}

static void learn_cell(struct wide_column *column, const char *cell, struct conventions *conventions)
{
    const double least_unix_time = 1e9;
    size_t length = number_length(cell);
    const char *unit = skip_blanks(cell + length);
    bool has_unit = length && *unit && unit_parse(unit).is_known, is_number = length && (!*unit || has_unit);
    column->has_numbers |= is_number;
    column->has_units |= has_unit;
    column->has_text |= !is_number;
    column->has_dates |=
        !has_unit && (!is_number || strtod(cell, NULL) >= least_unix_time || strchr(cell, '.') != strrchr(cell, '.'));
    if (is_number && column->role != WIDE_PARAMETER && column->role != WIDE_UNUSED) {
        char *number = xstrndup(cell, length);
        conventions_learn_number(conventions, number);
        free(number);
    }
}

void wide_learn(struct wide_table *table, const char *const *cells, const struct fields *fields,
                struct conventions *conventions)
{
    wide_benchmark_name(table, cells, fields);
    buffer_printf(&table->name, "\n%s\n%s\n%s", cells[COLUMN_RUN], cells[COLUMN_COMMIT], cells[COLUMN_MACHINE]);
    size_t first = name_set_add(&table->benchmarks, table->name.data) * table->columns.count;
    for (size_t i = 0; i < table->columns.count; i++) {
        struct wide_column *column = &table->columns.items[i];
        const char *cell = table_cell(fields, column->index);
        uint64_t hash = XXH3_64bits(cell, strlen(cell));
        if (first + i == table->first_cells.count)
            *PUSH(table->first_cells) = hash;
        column->varies |= table->first_cells.items[first + i] != hash;
        if (!table_is_gap(cell))
            learn_cell(column, cell, conventions);
    }
}

static bool settle_column(struct wide_table *table, struct wide_column *column, struct error *err)
{
    struct table_header *header = table->header;
    bool is_time = is_among(time_titles, column->name);
    if (column->index == header->index[COLUMN_TIME]) {
        if (column->has_dates && !column->has_units) {
            column->role = WIDE_UNUSED;
            return true;
        }
        header->index[COLUMN_TIME] = NAME_ABSENT;
    }
    if (column->role == WIDE_UNSURE) {
        bool has_unit = column->has_units || (column->has_numbers && table_has(header, COLUMN_UNIT));
        if (is_time && column->has_numbers && !has_unit)
            return error_input(err, "the column '%.80s' has no unit; call it '%.80s (ms)' or the like", column->title,
                               column->title);
        if (column->varies && !has_unit && table->columns.count > 1)
            return error_input(err,
                               "rows of one benchmark differ in the column '%.80s'. If they are not repetitions, call "
                               "it '%.80s (parameter)'; if it is measured, add its unit, or '(count)'",
                               column->title, column->title);
        column->role = has_unit || (column->has_numbers && !column->has_text) ? WIDE_METRIC : WIDE_UNUSED;
    }
    if (column->role == WIDE_UNUSED)
        strings_add(&header->unknown, column->title);
    struct quantity by_unit = quantity_named_by_unit(column->unit);
    if (column->role == WIDE_METRIC && is_time)
        replace_text(&column->name, !*column->unit || unit_is_time(&by_unit.unit) ? metric_wall_time.name
                                    : by_unit.unit.direction == DIRECTION_HIGHER  ? by_unit.name
                                                                                  : column->title);
    return true;
}

bool wide_settle(struct wide_table *table, struct error *err)
{
    struct name_set metrics = {0};
    size_t count = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < table->columns.count; i++) {
        struct wide_column *column = &table->columns.items[i];
        ok = settle_column(table, column, err) &&
             (column->role != WIDE_METRIC || name_set_add(&metrics, column->name) == count++ ||
              error_input(err, "two columns hold the metric '%.80s'; rename one", column->name));
    }
    name_set_free(&metrics);
    return ok && (count || error_input(err, "the table has no column value, and no other column of numbers"));
}

void wide_free(struct wide_table *table)
{
    for (size_t i = 0; i < table->columns.count; i++) {
        free(table->columns.items[i].name);
        free(table->columns.items[i].unit);
    }
    free(table->columns.items);
    free(table->first_cells.items);
    name_set_free(&table->benchmarks);
    buffer_free(&table->name);
}

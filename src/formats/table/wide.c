#include "formats/table/wide.h"

#include <ctype.h>

#include "formats/perf/row.h"
#include "formats/text.h"

static const char *const time_titles[] = {"",        "time",      "wall",    "wall-time",    "walltime",
                                          "real",    "real-time", "elapsed", "elapsed-time", "duration",
                                          "runtime", "run-time",  NULL};
static const char *const parameter_titles[] = {"threads", "workers", "jobs",  "procs",      "concurrency", "clients",
                                               "size",    "n",       "level", "batch-size", NULL};
static const char *const unused_titles[] = {"rep",  "repeat", "trial",   "iteration", "id",
                                            "note", "notes",  "comment", NULL};

/* Words of a title. */
static const char *const memory_words[] = {"memory", "mem",   "rss",    "maxrss",    "ram",  "heap",
                                           "peak",   "alloc", "allocs", "allocated", "used", NULL};
static const char *const setting_words[] = {"timeout", "delay",  "interval", "period",
                                            "limit",   "target", "offered",  NULL};
static const char *const count_words[] = {"allocs", "allocations", "iterations", "iters",  "samples", "runs",
                                          "rounds", "count",       "calls",      "errors", NULL};
static const char *const statistic_words[] = {"mean",       "average", "avg",   "median", "min",    "max",
                                              "stddev",     "stdev",   "error", "score",  "result", "latency",
                                              "throughput", "p50",     "p90",   "p95",    "p99",    NULL};

static bool has_word(const char *const *words, const char *name)
{
    char *copy = xstrdup(name);
    bool is_there = false;
    for (char *rest = copy; rest && !is_there;)
        is_there = name_index(words, strsep(&rest, "_- "), -1) >= 0;
    free(copy);
    return is_there;
}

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

/* Letter case in a header makes no difference, but perf's events have their own. The caller frees it. */
static char *plain_name(const char *title, size_t length)
{
    char *copy = xstrndup(title, length), *name = xstrdup(trim(copy));
    bool is_event = perf_is_surely_event(name);
    for (char *c = name; !is_event && *c; c++)
        *c = (char)tolower((unsigned char)*c);
    free(copy);
    return name;
}

/* "time (ms)", "memory [MiB]", "time_ms" and "ops/s". */
static void split_title(struct wide_column *column, const char *title)
{
    const char *end = strpbrk(title, "([");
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
    column->name = plain_name(title, (size_t)(end - title));
    if (!column->unit)
        column->unit = xstrdup("");
}

/* Cuts "(WORD)" or "[WORD]" off the end of the title, if it is there. */
static bool cut_declaration(char *title, const char *word)
{
    size_t length = strlen(word) + 2;
    char *bracket = strlen(title) >= length ? title + strlen(title) - length : NULL;
    if (!bracket || !strchr("([", *bracket) || strncasecmp(bracket + 1, word, strlen(word)) != 0)
        return false;
    *bracket = '\0';
    trim(title);
    return true;
}

static void free_column(struct wide_column *column)
{
    free(column->name);
    free(column->unit);
}

static struct wide_column read_title(const struct table_header *header, size_t index)
{
    struct wide_column column = {index, .title = header->titles.items[index]};
    char *title = xstrdup(column.title);
    table_make_brackets_plain(title);
    bool is_parameter = cut_declaration(title, "parameter");
    column.is_count = cut_declaration(title, "count");
    column.is_declared = is_parameter || column.is_count || cut_declaration(title, "metric");
    split_title(&column, title);
    if (is_parameter && *column.unit) /* its values are kept as they are, so its name keeps the unit */
        replace_text(&column.name, title);
    if (is_parameter || (!column.is_declared && is_among(parameter_titles, title)))
        column.role = WIDE_PARAMETER;
    else if (!column.is_declared && is_among(unused_titles, title))
        column.role = WIDE_UNUSED;
    else if (column.is_declared || *column.unit || perf_is_surely_event(column.name))
        column.role = WIDE_METRIC;
    if (column.is_count || strcasecmp(column.unit, "count") == 0)
        *column.unit = '\0';
    column.is_count |= !*column.unit && (perf_is_surely_event(column.name) || has_word(count_words, column.name));
    free(title);
    return column;
}

void wide_begin(struct wide_table *table, struct table_header *header)
{
    *table = (struct wide_table){.header = header};
    bool is_wide = !table_has(header, COLUMN_VALUE);
    struct strings unknown = header->unknown;
    header->unknown = (struct strings){0};
    for (size_t i = 0; i < header->width; i++) {
        const char *title = header->titles.items[i];
        /* `time` is a date, or how long it took. */
        if (!strings_contain(&unknown, title) &&
            !(is_wide && i == header->index[COLUMN_TIME] && is_among(time_titles, title)))
            continue;
        struct wide_column column = read_title(header, i);
        if (is_wide || column.role == WIDE_PARAMETER) {
            *PUSH(table->columns) = column;
        } else {
            strings_add(&header->unknown, title);
            free_column(&column);
        }
    }
    strings_free(&unknown);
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
    const char *unit = table_unit_after(cell + length);
    bool has_unit = false;
    if (length && *unit) {
        struct unit parsed = unit_parse(unit);
        has_unit = parsed.is_known;
        column->has_sizes |= unit_is_size(&parsed);
    }
    bool is_number = length && (!*unit || has_unit);
    column->has_numbers |= is_number;
    column->has_units |= has_unit;
    column->has_bare_numbers |= is_number && !has_unit;
    column->has_text |= !is_number;
    column->has_dates |= !has_unit && (!is_number || strtod(cell, NULL) >= least_unix_time ||
                                       memchr(cell, '.', length) != memrchr(cell, '.', length));
    if (is_number && column->role != WIDE_PARAMETER && column->role != WIDE_UNUSED) {
        char *number = xstrndup(cell, length);
        conventions_learn_number(conventions, number);
        free(number);
    }
}

void wide_learn(struct wide_table *table, const char *const *cells, const struct fields *fields,
                struct conventions *conventions)
{
    bool is_wide = !table_has(table->header, COLUMN_VALUE);
    if (is_wide) {
        wide_benchmark_name(table, cells, fields);
    } else {
        buffer_set_length(&table->name, 0);
        buffer_printf(&table->name, "%s\n%s", cells[COLUMN_BENCHMARK], cells[COLUMN_METRIC]);
    }
    buffer_printf(&table->name, "\n%s\n%s\n%s", cells[COLUMN_RUN], cells[COLUMN_COMMIT], cells[COLUMN_MACHINE]);
    size_t first = name_set_add(&table->benchmarks, table->name.data) * table->columns.count;
    for (size_t i = 0; i < table->columns.count; i++) {
        struct wide_column *column = &table->columns.items[i];
        const char *cell = table_cell(fields, column->index);
        uint64_t hash = XXH3_64bits(cell, strlen(cell));
        if (first + i == table->first_cells.count)
            *PUSH(table->first_cells) = hash;
        column->varies |= table->first_cells.items[first + i] != hash;
        if (is_wide && !table_is_gap(cell))
            learn_cell(column, cell, conventions);
    }
}

static bool is_alone(const struct wide_table *table, const struct wide_column *column)
{
    for (size_t i = 0; i < table->columns.count; i++) {
        const struct wide_column *other = &table->columns.items[i];
        bool is_date = other->index == table->header->index[COLUMN_TIME] && other->has_dates && !other->has_units;
        if (other != column && other->has_numbers && !is_date && other->role != WIDE_PARAMETER &&
            other->role != WIDE_UNUSED)
            return false;
    }
    return true;
}

/* A unit does not show that a column was measured: the size of a buffer has one too. */
static bool may_be_parameter(const struct wide_column *column, bool has_unit)
{
    struct unit unit = unit_parse(column->unit);
    bool is_size = column->has_sizes || unit_is_size(&unit);
    return (column->role == WIDE_UNSURE && !has_unit) || has_word(setting_words, column->name) ||
           (is_size && !has_word(memory_words, column->name));
}

/* The column unit is that of the only numbers, or of times and statistics; never that of a count. */
static bool settle_row_unit(const struct wide_table *table, struct wide_column *column, struct error *err)
{
    if (!table_has(table->header, COLUMN_UNIT) || *column->unit || !column->has_numbers ||
        column->role == WIDE_PARAMETER || column->role == WIDE_UNUSED || (column->is_count && column->is_declared))
        return true;
    column->takes_row_unit =
        is_alone(table, column) ||
        (!column->is_count && (is_among(time_titles, column->name) || has_word(statistic_words, column->name)));
    return column->takes_row_unit || column->is_count || column->has_units ||
           error_input(err,
                       "the column unit may or may not be that of '%.80s'; add its unit to its title, or '(count)'",
                       column->title);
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
    if (!settle_row_unit(table, column, err))
        return false;
    bool has_unit = *column->unit || column->has_units || column->takes_row_unit;
    bool is_unsure = column->role == WIDE_UNSURE;
    bool may_be_metric = is_unsure || column->role == WIDE_METRIC;
    if (may_be_metric && column->has_units && column->has_bare_numbers && !*column->unit && !column->takes_row_unit)
        return error_input(err,
                           "only some cells of the column '%.80s' have a unit; put that of the others in its title",
                           column->title);
    if (may_be_metric && is_time && column->has_numbers && !has_unit)
        return error_input(err, "the column '%.80s' has no unit; call it '%.80s (ms)' or the like", column->title,
                           column->name);
    if (may_be_metric && !column->is_declared && column->varies && !is_alone(table, column) &&
        may_be_parameter(column, has_unit))
        return error_input(err,
                           "rows of one benchmark differ in the column '%.80s'. If they are not repetitions, call it "
                           "'%.80s (parameter)'; if it is measured, add %s",
                           column->title, column->title, has_unit ? "'(metric)'" : "its unit, or '(count)'");
    if (is_unsure)
        column->role = has_unit || (column->has_numbers && !column->has_text) ? WIDE_METRIC : WIDE_UNUSED;
    if (column->role == WIDE_UNUSED)
        strings_add(&header->unknown, column->title);
    struct quantity by_unit = quantity_named_by_unit(column->unit);
    if (column->role == WIDE_METRIC && is_time)
        replace_text(&column->name, !*column->unit || unit_is_time(&by_unit.unit) ? metric_wall_time.name
                                    : by_unit.unit.direction == DIRECTION_HIGHER  ? by_unit.name
                                                                                  : column->title);
    return true;
}

/* Beside a column value, one that tells no rows apart is left out, as any other is: the names may spell it already. */
static void settle_parameters(struct wide_table *table)
{
    size_t kept = 0;
    for (size_t i = 0; i < table->columns.count; i++) {
        struct wide_column *column = &table->columns.items[i];
        if (column->varies || column->is_declared) {
            table->columns.items[kept++] = *column;
        } else {
            strings_add(&table->header->unknown, column->title);
            free_column(column);
        }
    }
    table->columns.count = kept;
}

bool wide_settle(struct wide_table *table, struct error *err)
{
    if (table_has(table->header, COLUMN_VALUE)) {
        settle_parameters(table);
        return true;
    }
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
    for (size_t i = 0; i < table->columns.count; i++)
        free_column(&table->columns.items[i]);
    free(table->columns.items);
    free(table->first_cells.items);
    name_set_free(&table->benchmarks);
    buffer_free(&table->name);
}

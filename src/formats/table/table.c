/* table.c: a table with a value in each row or a column for each metric, as people type it and as `export samples`
 * writes it. */
#include <math.h>

#include "base/number.h"
#include "formats/format.h"
#include "formats/perf/row.h"
#include "formats/table/passes.h"
#include "formats/table/total.h"
#include "formats/table/wide.h"
#include "formats/text.h"

struct table_run {
    struct run *run; /* NULL until it has a value */
    double time;     /* 0 until a row gives it */
    char *time_text; /* of its latest row, since a date is slow to read */
    size_t rows_left;
};

struct table_file {
    struct import *import;
    struct table_header header;
    struct conventions conventions;
    struct buffer key;
    struct name_set run_keys, execution_keys;
    ARRAY(struct table_run) runs; /* numbered as their keys are */
    size_t row_run;               /* the number of the current row's */
    struct table_rows surveyed;
    struct table_passes passes;
    bool has_begun_run;
    ARRAY(uint32_t) executions;
    bool is_wide, has_total;
    struct wide_table wide;
    struct column_sum *sums; /* for each column */
    const char *row_name;    /* without the parameters of a wide table */
    size_t gaps;
    char *first_gap;        /* its benchmark */
    struct buffer number;   /* a cell without its unit */
    bool has_several_times; /* in one run */

    /* Successive rows mostly agree in this, which is slow to read. */
    char *unit_text;
    struct quantity by_unit;
};

/* The number of a cell such as "12.5 ms" or "12.5 ± 0.3". *unit is "" if the cell has none. */
static const char *split_unit(struct table_file *file, const char *cell, const char **unit)
{
    const char *stop = strchrnul(cell, *"±");
    size_t length = *stop || (*cell && !is_digit(stop[-1])) ? number_length(cell) : 0;
    *unit = length ? table_unit_after(cell + length) : "";
    if (!length || (**unit && !unit_parse(*unit).is_known)) {
        *unit = "";
        return cell;
    }
    buffer_set_length(&file->number, 0);
    buffer_add(&file->number, cell, length);
    return file->number.data;
}

/* NULL without a column that names the runs. */
static const char *run_name(const struct table_file *file, const char *const *cells)
{
    return table_has(&file->header, COLUMN_RUN)      ? cells[COLUMN_RUN]
           : table_has(&file->header, COLUMN_RUN_ID) ? cells[COLUMN_RUN_ID]
                                                     : NULL;
}

/* Without names, each commit and machine is a run, since their values must not be pooled. */
static struct table_run *enter_row(struct table_file *file, const char *const *cells)
{
    const char *name = run_name(file, cells);
    file->key.length = 0;
    buffer_add_text(&file->key, name ? name : cells[COLUMN_COMMIT]);
    buffer_add_char(&file->key, '\n');
    buffer_add_text(&file->key, name ? "" : cells[COLUMN_MACHINE]);
    file->row_run = name_set_add(&file->run_keys, file->key.data);
    if (file->row_run == file->runs.count)
        *PUSH(file->runs) = (struct table_run){0};
    return &file->runs.items[file->row_run];
}

static bool survey_row(void *context, const char *const cells[COLUMN_COUNT], const struct fields *fields,
                       struct error *err)
{
    (void)err;
    struct table_file *file = context;
    const char *unit;
    enter_row(file, cells)->rows_left++;
    table_passes_note_row(&file->passes, file->surveyed.start, file->row_run);
    if (file->wide.columns.count)
        wide_learn(&file->wide, cells, fields, &file->conventions);
    conventions_learn_number(&file->conventions, split_unit(file, cells[COLUMN_VALUE], &unit));
    conventions_learn_number(&file->conventions, cells[COLUMN_INTERVAL]);
    conventions_learn_date(&file->conventions, cells[COLUMN_TIME]);
    return true;
}

static bool set_once(char **field, const char *column, const char *text, struct error *err)
{
    if (!*text || (*field && strcmp(*field, text) == 0))
        return true;
    if (*field)
        return error_input(err, "this row's %s is '%.80s', but an earlier row of its run has '%.80s'", column, text,
                           *field);
    *field = xstrdup(text);
    return check_utf8(text, err);
}

static bool read_time(struct table_file *file, struct table_run *run, const char *text, struct error *err)
{
    if (!*text || same_text(run->time_text, text))
        return true;
    double time;
    if (!conventions_read_date(&file->conventions, text, &time, err))
        return false;
    replace_text(&run->time_text, text);
    file->has_several_times |= run->time > 0 && run->time != time;
    if (run->time == 0 || time < run->time)
        run->run->time = run->time = time;
    return true;
}

static struct run *find_run(struct table_file *file, const char *const *cells, struct error *err)
{
    if (!file->import->sink)
        return import_run(file->import);
    const char *name = run_name(file, cells);
    struct table_run *run = &file->runs.items[file->row_run];
    if (!run->run) {
        if (name && !(*name ? check_utf8(name, err) : error_input(err, "the row does not name its run")))
            return NULL;
        run->run = file->has_begun_run || name ? import_new_run(file->import) : import_run(file->import);
        file->has_begun_run = true;
        if (table_has(&file->header, COLUMN_RUN))
            run->run->label = xasprintf("run-%s", name);
    }
    struct run *info = run->run;
    bool ok = read_time(file, run, cells[COLUMN_TIME], err) &&
              set_once(&info->git_commit, "commit", cells[COLUMN_COMMIT], err) &&
              set_once(&info->git_branch, "branch", cells[COLUMN_BRANCH], err) &&
              set_once(&info->machine, "machine", cells[COLUMN_MACHINE], err);
    return ok ? run->run : NULL;
}

static bool read_quantity(struct table_file *file, const char *const *cells, struct quantity *quantity,
                          struct error *err)
{
    const char *metric = cells[COLUMN_METRIC], *unit = cells[COLUMN_UNIT], *direction = cells[COLUMN_DIRECTION];
    bool is_wall_time = strcasecmp(metric, metric_wall_time.name) == 0;
    if (!*unit)
        unit = file->header.value_unit ? file->header.value_unit : is_wall_time || !*metric ? "s" : "";
    if (!file->unit_text || strcmp(file->unit_text, unit) != 0) {
        file->by_unit = quantity_named_by_unit(unit);
        replace_text(&file->unit_text, unit);
    }
    *quantity = file->by_unit;
    if (*metric)
        quantity->name = is_wall_time ? metric_wall_time.name : metric;
    if (is_wall_time && !unit_is_time(&quantity->unit))
        return error_input(err, "'%.80s' is not a unit of time, such as s, ms, us or ns", unit);
    if (*direction)
        return (int)(quantity->unit.direction = name_index(direction_names, direction, -1)) >= 0 ||
               error_input(err, "the direction '%.80s' is not lower, higher or none", direction);
    if (!*unit && perf_is_surely_event(metric))
        quantity->unit.direction = DIRECTION_LOWER;
    return true;
}

/* An empty cell gives 0. */
static bool read_whole_number(const char *text, const char *column, int64_t *value, struct error *err)
{
    *value = 0;
    return !*text || (parse_integer(text, value) && *value >= 0 && *value <= INT32_MAX) ||
           error_input(err, "the %s '%.80s' is not a whole number", column, text);
}

static bool find_execution(struct table_file *file, const char *const *cells, struct benchmark *benchmark,
                           uint32_t *execution, struct error *err)
{
    const char *id = cells[COLUMN_EXECUTION_ID];
    int64_t repetition;
    *execution = file->import->measured_execution;
    if (!read_whole_number(cells[COLUMN_REPETITION], "repetition", &repetition, err))
        return false;
    if (!file->import->sink || (!*id && !*cells[COLUMN_REPETITION]))
        return true;
    file->key.length = 0;
    buffer_printf(&file->key, "%zu %d %s", file->row_run, *id ? -1 : (int)repetition, *id ? id : benchmark->name);
    size_t number = name_set_add(&file->execution_keys, file->key.data);
    if (number == file->executions.count) {
        struct execution added = {benchmark, .group_index = 1, .repetition = (int)repetition,
                                  .state = EXECUTION_COMPLETE};
        *PUSH(file->executions) = run_add_execution(file->runs.items[file->row_run].run, &added);
    }
    *execution = file->executions.items[number];
    return true;
}

static bool read_status(const char *text, enum sample_status *status, struct error *err)
{
    static const char *const names[] = {"ok", "not_counted", "not_supported"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        *status = (enum sample_status)i;
        if (!*text || strcasecmp(text, names[i]) == 0)
            return true;
    }
    return error_input(err, "the status '%.80s' is not ok, not_counted or not_supported", text);
}

static bool read_sample(const struct table_file *file, const char *const *cells, struct sample *sample,
                        struct error *err)
{
    const struct conventions *conventions = &file->conventions;
    const char *in_stats = cells[COLUMN_IN_STATS];
    int64_t observation;
    if (!read_status(cells[COLUMN_STATUS], &sample->status, err) ||
        !read_whole_number(cells[COLUMN_OBSERVATION], "observation", &observation, err))
        return false;
    bool is_left_out = !strcmp(in_stats, "0") || !strcasecmp(in_stats, "false");
    if (*in_stats && !is_left_out && strcmp(in_stats, "1") != 0 && strcasecmp(in_stats, "true") != 0)
        return error_input(err, "in_stats is '%.80s', not 0 or 1", in_stats);
    sample->excluded = is_left_out && sample->status == SAMPLE_OK;
    sample->scope = *cells[COLUMN_SCOPE] ? cells[COLUMN_SCOPE] : NULL;
    sample->has_running_pct = *cells[COLUMN_RUNNING_PCT] != '\0';
    if (!observation && (sample->scope || *cells[COLUMN_INTERVAL]))
        observation = sample->execution;
    sample->part_of = observation ? (file->import->file_count << 32) + (uint64_t)observation : 0;
    return (sample->status != SAMPLE_OK ||
            conventions_read_number(conventions, cells[COLUMN_VALUE], &sample->value, err)) &&
           (!*cells[COLUMN_INTERVAL] ||
            conventions_read_number(conventions, cells[COLUMN_INTERVAL], &sample->interval_s, err)) &&
           (!sample->has_running_pct ||
            conventions_read_number(conventions, cells[COLUMN_RUNNING_PCT], &sample->running_pct, err));
}

/* A spreadsheet's last row, which is no benchmark. */
static bool is_total(const struct table_file *file, const char *const *cells, const struct column_sum *sum)
{
    struct error ignored;
    double value;
    return (!*file->row_name || is_name_of_total(file->row_name)) && !table_has(&file->header, COLUMN_OBSERVATION) &&
           conventions_read_number(&file->conventions, cells[COLUMN_VALUE], &value, &ignored) &&
           column_adds_up_to(sum, value) && !file->import->options->name;
}

static bool is_gap(struct table_file *file, const char *const *cells)
{
    if (!table_is_gap(cells[COLUMN_VALUE]) || (*cells[COLUMN_STATUS] && strcasecmp(cells[COLUMN_STATUS], "ok") != 0))
        return false;
    if (!file->gaps++)
        file->first_gap = xstrdup(cells[COLUMN_BENCHMARK]);
    return true;
}

/* *found is the benchmark, unless the value is left out. */
static bool read_value(struct table_file *file, const char *const *cells, struct column_sum *sum,
                       struct benchmark **found, struct error *err)
{
    if (is_total(file, cells, sum))
        return file->has_total = true;
    if (is_gap(file, cells))
        return true;
    const char *name = import_benchmark_name(file->import, cells[COLUMN_BENCHMARK], err);
    struct run *run = name ? find_run(file, cells, err) : NULL;
    if (!run)
        return false;
    struct benchmark *process = file->import->process;
    struct benchmark *benchmark = *found =
        process ? benchmark_part(process, BENCHMARK_CASE, name) : run_benchmark(run, BENCHMARK_CASE, name);
    struct quantity quantity;
    struct sample sample = {0};
    if (!read_quantity(file, cells, &quantity, err) ||
        !find_execution(file, cells, benchmark, &sample.execution, err) || !read_sample(file, cells, &sample, err))
        return false;
    sum->sum += sample.value;
    sum->rows++;
    sample.value = unit_to_base(&quantity.unit, sample.value);
    if (!isfinite(sample.value))
        return error_input(err, "'%.80s' is too large", cells[COLUMN_VALUE]);
    struct series *series = import_series(file->import, benchmark, &quantity, err);
    if (series)
        series_add_sample(series, &sample);
    return series != NULL;
}

/* The cell's own unit has the say, if it measures the same thing as that of its row or column. */
static bool read_cell(struct table_file *file, const char **cells, size_t column, struct benchmark **found,
                      struct error *err)
{
    const char *unit,
        *outer = *cells[COLUMN_UNIT] || !file->header.value_unit ? cells[COLUMN_UNIT] : file->header.value_unit;
    const char *number = split_unit(file, cells[COLUMN_VALUE], &unit);
    if (*unit && *outer && strcmp(unit_parse(unit).base, unit_parse(outer).base) != 0)
        return error_input(err, "'%.80s' is not in the unit of its row or column, %.80s", cells[COLUMN_VALUE], outer);
    cells[COLUMN_VALUE] = number;
    cells[COLUMN_UNIT] = *unit ? unit : cells[COLUMN_UNIT];
    return read_value(file, cells, &file->sums[column], found, err);
}

static bool read_cells(struct table_file *file, const char *const given[COLUMN_COUNT], const struct fields *fields,
                       struct error *err)
{
    struct benchmark *benchmark = NULL;
    const char *cells[COLUMN_COUNT];
    memcpy(cells, given, sizeof cells);
    file->row_name = given[COLUMN_BENCHMARK];
    if (file->wide.columns.count)
        cells[COLUMN_BENCHMARK] = wide_benchmark_name(&file->wide, given, fields);
    if (!file->is_wide && !read_cell(file, cells, 0, &benchmark, err))
        return false;
    const struct wide_column *columns = file->wide.columns.items;
    for (size_t i = 0; i < file->wide.columns.count; i++) {
        cells[COLUMN_METRIC] = columns[i].name;
        cells[COLUMN_UNIT] = columns[i].takes_row_unit ? given[COLUMN_UNIT] : columns[i].unit;
        cells[COLUMN_VALUE] = table_cell(fields, columns[i].index);
        if (columns[i].role == WIDE_METRIC && !read_cell(file, cells, i, &benchmark, err))
            return error_prefix(err, "column '%.80s'", columns[i].title);
    }
    for (size_t i = 0; benchmark && i < file->wide.columns.count; i++) {
        if (columns[i].role == WIDE_PARAMETER && *table_cell(fields, columns[i].index))
            benchmark_set_parameter(benchmark, columns[i].name, table_cell(fields, columns[i].index));
    }
    return true;
}

static bool read_row(void *context, const char *const cells[COLUMN_COUNT], const struct fields *fields,
                     struct error *err)
{
    struct table_file *file = context;
    struct table_run *run = enter_row(file, cells);
    if (!run->rows_left--)
        return error_input(err, "the file changed while it was being read");
    if (!read_cells(file, cells, fields, err))
        return false;
    /* Another file may add to the import's own run. */
    if (!run->rows_left && run->run && run->run != file->import->run)
        run_seal(run->run);
    return true;
}

static void add_notes(const struct table_file *file)
{
    struct import *import = file->import;
    for (size_t i = 0; i < file->header.unknown.count; i++)
        import_note(import, "the column '%s' is not used; if it is a parameter, call it '%s (parameter)'",
                    file->header.unknown.items[i], file->header.unknown.items[i]);
    for (size_t i = 0; !file->is_wide && i < file->wide.columns.count; i++) {
        const struct wide_column *column = &file->wide.columns.items[i];
        if (column->role == WIDE_PARAMETER && !column->is_declared)
            import_note(import,
                        "the column '%s' differs between one benchmark's rows, so it is taken for a parameter; to pool "
                        "those rows, give it another title",
                        column->title);
    }
    if (file->has_total)
        import_note(import, TOTAL_NOTE);
    if (file->gaps == 1)
        import_note(import, "'%.200s' has no value in one place, which is left out", file->first_gap);
    else if (file->gaps)
        import_note(import, "%zu places without a value are left out; the first is of '%.200s'", file->gaps,
                    file->first_gap);
    if (file->has_several_times && !table_has(&file->header, COLUMN_RUN))
        import_note(import, "rows of different times are pooled in one run; a `run` column keeps them apart");
}

static bool read_rows(struct table_file *file, struct input *input, struct error *err)
{
    const struct import_options *options = file->import->options;
    struct conventions *conventions = &file->conventions;
    if (file->header.repeated)
        return error_input(err, "line %zu: two columns are called %s", input->line_number, file->header.repeated);
    if (!table_has(&file->header, COLUMN_BENCHMARK) && !options->name)
        return error_input(err, "line %zu: the table has no column benchmark; add one, or use --name",
                           input->line_number);
    struct input_place first_row = input_tell(input);
    conventions->separator = file->header.separator;
    file->surveyed = (struct table_rows){first_row, UINT64_MAX};
    if (!table_read_rows(input, &file->header, &file->surveyed, survey_row, file, err))
        return false;
    if (!wide_settle(&file->wide, err))
        return error_prefix(err, "line %zu", first_row.line);
    if (options->decimal_mark) {
        conventions->shows_dot = options->decimal_mark == '.';
        conventions->shows_comma = !conventions->shows_dot;
    }
    if (options->date_order) {
        conventions->shows_day_first = options->date_order == DATE_DAY_FIRST;
        conventions->shows_month_first = !conventions->shows_day_first;
    }
    uint64_t earlier_results = file->import->result_count;
    return table_passes_read(&file->passes, input, &file->header, input_tell(input).offset, read_row, file, err) &&
           (!file->gaps || file->import->result_count > earlier_results ||
            error_input(err, "line %zu: the row has no value, nor has any after it", first_row.line + 1));
}

static bool find_header(struct table_file *file, struct input *input)
{
    input_seek(input, (struct input_place){0});
    while (input_next_line(input)) {
        if (table_header_parse(input->line.data, input->line_number, file->is_wide, &file->header))
            return true;
    }
    return false;
}

static bool table_read(struct import *import, struct input *input, struct error *err)
{
    struct table_file file = {.import = import};
    file.is_wide = !find_header(&file, input);
    if (file.is_wide && !find_header(&file, input))
        return input_check(input, err);
    wide_begin(&file.wide, &file.header);
    file.sums = xcalloc(file.header.width, sizeof *file.sums);
    bool ok = read_rows(&file, input, err);
    add_notes(&file);
    wide_free(&file.wide);
    table_passes_free(&file.passes);
    free(file.sums);
    free(file.first_gap);
    buffer_free(&file.number);
    table_header_free(&file.header);
    buffer_free(&file.key);
    name_set_free(&file.run_keys);
    name_set_free(&file.execution_keys);
    for (size_t i = 0; i < file.runs.count; i++)
        free(file.runs.items[i].time_text);
    free(file.runs.items);
    free(file.executions.items);
    free(file.unit_text);
    return ok;
}

static bool table_recognises(const char *line, size_t number)
{
    struct table_header header;
    if (!table_header_parse(line, number, false, &header))
        return false;
    /* A workload may well print "name,value". Such a table is read only if the file holds nothing else. */
    bool is_sure = table_has(&header, COLUMN_BENCHMARK) && strcasestr(line, "benchmark");
    table_header_free(&header);
    return is_sure;
}

const struct result_format format_table = {
    .name = "table",
    .title = "table",
    .recognises_line = table_recognises,
    .read_lines = table_read,
};

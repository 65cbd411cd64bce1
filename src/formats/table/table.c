/* table.c: a table with a value in each row, as people type it and as `export samples` writes it. */
#include <math.h>

#include "base/number.h"
#include "formats/format.h"
#include "formats/perf/row.h"
#include "formats/table/conventions.h"
#include "formats/table/records.h"
#include "formats/text.h"

struct table_run {
    struct run *run;
    double time; /* 0 until a row gives it */
};

struct table_file {
    struct import *import;
    struct table_header header;
    struct conventions conventions;
    struct buffer key;
    struct name_set run_keys, execution_keys;
    ARRAY(struct table_run) runs;
    ARRAY(uint32_t) executions;
    size_t summed_rows;
    double sum;             /* of the values as typed */
    bool has_several_times; /* in one run */

    /* Successive rows mostly agree in these, which are slow to read. */
    char *date_text, *unit_text;
    double date;
    struct quantity by_unit;
};

static bool learn_conventions(void *context, const char *const cells[COLUMN_COUNT], struct error *err)
{
    (void)err;
    struct table_file *file = context;
    conventions_learn_number(&file->conventions, cells[COLUMN_VALUE]);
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
    if (!*text)
        return true;
    if (!file->date_text || strcmp(file->date_text, text) != 0) {
        if (!conventions_read_date(&file->conventions, text, &file->date, err))
            return false;
        replace_text(&file->date_text, text);
    }
    file->has_several_times |= run->time > 0 && run->time != file->date;
    if (run->time == 0 || file->date < run->time)
        run->run->time = run->time = file->date;
    return true;
}

/* Without a column that names the runs, each commit and machine is one, since their values must not be pooled. */
static struct run *find_run(struct table_file *file, const char *const *cells, size_t *number, struct error *err)
{
    bool is_labelled = table_has(&file->header, COLUMN_RUN);
    bool is_named = is_labelled || table_has(&file->header, COLUMN_RUN_ID);
    const char *name = cells[is_labelled ? COLUMN_RUN : COLUMN_RUN_ID];
    *number = 0;
    if (!file->import->sink)
        return import_run(file->import);
    bool has_name = !is_named || *name || error_input(err, "the row does not name its run");
    if (!has_name || !check_utf8(name, err))
        return NULL;
    file->key.length = 0;
    buffer_add_text(&file->key, is_named ? name : cells[COLUMN_COMMIT]);
    buffer_add_char(&file->key, '\n');
    buffer_add_text(&file->key, is_named ? "" : cells[COLUMN_MACHINE]);
    *number = name_set_add(&file->run_keys, file->key.data);
    if (*number == file->runs.count) {
        struct run *run = *number || is_named ? import_new_run(file->import) : import_run(file->import);
        *PUSH(file->runs) = (struct table_run){run, 0};
        if (is_labelled)
            run->label = xasprintf("run-%s", name);
    }
    struct table_run *run = &file->runs.items[*number];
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

static bool find_execution(struct table_file *file, const char *const *cells, size_t run_number,
                           struct benchmark *benchmark, uint32_t *execution, struct error *err)
{
    const char *id = cells[COLUMN_EXECUTION_ID];
    int64_t repetition;
    *execution = file->import->measured_execution;
    if (!read_whole_number(cells[COLUMN_REPETITION], "repetition", &repetition, err))
        return false;
    if (!file->import->sink || (!*id && !*cells[COLUMN_REPETITION]))
        return true;
    file->key.length = 0;
    buffer_printf(&file->key, "%zu %d %s", run_number, *id ? -1 : (int)repetition, *id ? id : benchmark->name);
    size_t number = name_set_add(&file->execution_keys, file->key.data);
    if (number == file->executions.count) {
        struct execution added = {benchmark, .group_index = 1, .repetition = (int)repetition,
                                  .state = EXECUTION_COMPLETE};
        *PUSH(file->executions) = run_add_execution(file->runs.items[run_number].run, &added);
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
    if (sample->status == SAMPLE_OK && !*cells[COLUMN_VALUE])
        return error_input(err, "the row has no value");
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
static bool is_total(const struct table_file *file, const char *const *cells)
{
    const char *name = cells[COLUMN_BENCHMARK];
    struct error ignored;
    double value;
    return (!*name || !strcasecmp(name, "total") || !strcasecmp(name, "sum")) && file->summed_rows > 1 &&
           !table_has(&file->header, COLUMN_OBSERVATION) &&
           conventions_read_number(&file->conventions, cells[COLUMN_VALUE], &value, &ignored) &&
           fabs(value - file->sum) < 1e-6 * file->sum && !file->import->options->name;
}

static bool read_row(void *context, const char *const cells[COLUMN_COUNT], struct error *err)
{
    struct table_file *file = context;
    size_t run_number;
    if (is_total(file, cells)) {
        strings_add(&file->import->notes, "the row with the total of the others is left out");
        return true;
    }
    const char *name = import_benchmark_name(file->import, cells[COLUMN_BENCHMARK], err);
    struct run *run = name ? find_run(file, cells, &run_number, err) : NULL;
    if (!run)
        return false;
    struct benchmark *benchmark = run_benchmark(run, BENCHMARK_CASE, name);
    struct quantity quantity;
    struct sample sample = {0};
    if (!read_quantity(file, cells, &quantity, err) ||
        !find_execution(file, cells, run_number, benchmark, &sample.execution, err) ||
        !read_sample(file, cells, &sample, err))
        return false;
    file->sum += sample.value;
    file->summed_rows++;
    sample.value = unit_to_base(&quantity.unit, sample.value);
    if (!isfinite(sample.value))
        return error_input(err, "'%.80s' is too large", cells[COLUMN_VALUE]);
    struct series *series = import_series(file->import, benchmark, &quantity, err);
    if (series)
        series_add_sample(series, &sample);
    return series != NULL;
}

static void add_notes(const struct table_file *file)
{
    struct buffer note = {0};
    for (size_t i = 0; i < file->header.unknown.count; i++) {
        note.length = 0;
        buffer_printf(&note, "the column '%s' is not used; if it is a parameter, make it part of the benchmark's name",
                      file->header.unknown.items[i]);
        strings_add(&file->import->notes, note.data);
    }
    if (file->has_several_times && !table_has(&file->header, COLUMN_RUN))
        strings_add(&file->import->notes,
                    "rows of different times are pooled in one run; a `run` column keeps them apart");
    buffer_free(&note);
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
    if (!table_read_rows(input, &file->header, learn_conventions, file, err))
        return false;
    if (options->decimal_mark) {
        conventions->shows_dot = options->decimal_mark == '.';
        conventions->shows_comma = !conventions->shows_dot;
    }
    if (options->date_order) {
        conventions->shows_day_first = options->date_order == DATE_DAY_FIRST;
        conventions->shows_month_first = !conventions->shows_day_first;
    }
    input_seek(input, first_row);
    return table_read_rows(input, &file->header, read_row, file, err);
}

static bool table_read(struct import *import, struct input *input, struct error *err)
{
    struct table_file file = {.import = import};
    do {
        if (!input_next_line(input))
            return input_check(input, err);
    } while (!table_header_parse(input->line.data, input->line_number, &file.header));
    bool ok = read_rows(&file, input, err);
    add_notes(&file);
    table_header_free(&file.header);
    buffer_free(&file.key);
    name_set_free(&file.run_keys);
    name_set_free(&file.execution_keys);
    free(file.runs.items);
    free(file.executions.items);
    free(file.date_text);
    free(file.unit_text);
    return ok;
}

static bool table_recognises(const char *line, size_t number)
{
    struct table_header header;
    if (!table_header_parse(line, number, &header))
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

/* stat.c: a file of perf stat's outputs, in any of its three forms, with the workloads' own output in between. */
#include <ctype.h>
#include <math.h>
#include <signal.h>

#include "formats/format.h"
#include "formats/perf/csv.h"
#include "formats/perf/object.h"
#include "formats/perf/outputs.h"

#define INTERRUPT_ECHO "^C" /* a terminal shows it before the rows that it brings out */

enum form { FORM_NONE, FORM_CSV, FORM_JSON, FORM_PLAIN };

struct line_parsers {
    struct perf_csv csv;
    struct perf_object object;
    struct perf_plain plain;
    enum form form; /* of the last count */
};

struct perf_file {
    struct input *input;
    struct line_parsers parsers;
    struct perf_outputs outputs;
    char *event; /* renamed */
    size_t counts_read;
    bool has_late_defaults;
    size_t heading_line;    /* of the block that still lacks its footer, or 0 */
    bool has_footer;        /* the output has ended, but for its user and system time */
    bool has_table;         /* its runs' times were listed one by one */
    bool follows_count;     /* so that a line of metrics belongs to it */
    bool follows_plain_row; /* or the column titles of -I */
};

static void free_parsers(struct line_parsers *parsers)
{
    perf_csv_free(&parsers->csv);
    perf_object_free(&parsers->object);
    perf_plain_free(&parsers->plain);
}

/* For a line that is not a row of the CSV form, with the separator as it is known. */
static enum perf_line parse_other_forms(struct line_parsers *parsers, const char *line, bool in_block,
                                        struct perf_row *row, enum form *form)
{
    enum perf_line kind = perf_object_parse(&parsers->object, line, row);
    *form = FORM_JSON;
    if (kind != PERF_LINE_OTHER)
        return kind;
    *form = FORM_CSV;
    if (!in_block && perf_csv_find_separator(&parsers->csv, line, strlen(line), row))
        return PERF_LINE_COUNT;
    *form = FORM_PLAIN;
    return perf_plain_parse(&parsers->plain, line, in_block, row);
}

/* Before any row has shown the separator. */
static bool is_damaged_csv(const char *line)
{
    bool is_damaged = false;
    for (const char *separator = ",;"; *separator && !is_damaged; separator++) {
        struct perf_csv csv;
        struct perf_row row;
        if (!strchr(line, *separator))
            continue;
        perf_csv_init(&csv, *separator);
        is_damaged = perf_csv_parse(&csv, line, strlen(line), &row) == PERF_LINE_DAMAGED;
        perf_csv_free(&csv);
    }
    return is_damaged;
}

static bool is_metric_only_header(const char *line)
{
    line = skip_blanks(line);
    return !is_digit(*line) && (strstr(line, ",insn per cycle,") || strstr(line, ";insn per cycle;"));
}

static bool perf_recognises(const char *line, size_t number)
{
    (void)number;
    line += after_prefix(line, INTERRUPT_ECHO) ? strlen(INTERRUPT_ECHO) : 0;
    if (strstr(line, PERF_HEADING) || is_metric_only_header(line))
        return true;
    struct line_parsers parsers = {0};
    struct perf_row row;
    enum form form;
    perf_csv_init(&parsers.csv, 0);
    enum perf_line kind = parse_other_forms(&parsers, line, false, &row, &form);
    free_parsers(&parsers);
    return kind == PERF_LINE_COUNT || kind == PERF_LINE_DAMAGED || (strstr(line, ",,") && is_damaged_csv(line));
}

static bool check_block_ended(const struct perf_file *file, struct error *err)
{
    return !file->heading_line ||
           error_input(err, "the output that starts on line %zu is cut off: its \"seconds time elapsed\" is missing",
                       file->heading_line);
}

static bool end_output_after_footer(struct perf_file *file, struct error *err)
{
    bool had_footer = file->has_footer;
    file->has_footer = file->has_table = false;
    return !had_footer || perf_outputs_end(&file->outputs, err);
}

static bool read_heading(struct perf_file *file, const char *text, struct error *err)
{
    if (!check_block_ended(file, err) || !end_output_after_footer(file, err))
        return false;
    struct buffer whole = {0};
    struct perf_heading heading;
    file->heading_line = file->input->line_number;
    buffer_add_text(&whole, text);
    bool is_complete = perf_plain_heading(whole.data, &heading);
    while (!is_complete && whole.length < 65536 && input_next_line(file->input)) {
        buffer_printf(&whole, "\n%s", buffer_text(&file->input->line));
        is_complete = perf_plain_heading(whole.data, &heading);
    }
    buffer_free(&whole);
    return is_complete ? perf_outputs_heading(&file->outputs, &heading, err) : check_block_ended(file, err);
}

static bool read_footer(struct perf_file *file, const struct perf_time *time, struct error *err)
{
    bool is_elapsed = time->metric == &metric_wall_time;
    if (is_elapsed && file->has_footer && !end_output_after_footer(file, err))
        return false;
    bool is_mean = is_elapsed && (file->outputs.output.runs || !isnan(time->standard_error));
    if (!(is_elapsed && file->has_table) && !perf_outputs_add_time(&file->outputs, time, is_mean, err))
        return false;
    perf_outputs_add_remark(&file->outputs, &file->input->line, NULL);
    file->heading_line = 0;
    file->has_footer = true;
    file->follows_plain_row = false;
    return true;
}

/* A log may show the command line, which is all that says -a in the CSV form. */
static void read_command_line(struct perf_file *file, const char *line)
{
    const char *options = strstr(line, "perf stat ");
    if (!options)
        return;
    const char *end = strstr(options, " -- "), *all = strstr(options, " -a ");
    file->outputs.command_line_said_all_cpus = all && (!end || all < end);
}

/* Whether a last line, which has no line break and cannot be read, is the start of a row. */
static bool starts_like_row(const struct perf_file *file, const char *line)
{
    line = skip_blanks(line);
    if (file->parsers.form == FORM_JSON)
        return *line == '{';
    static const char *const starts[] = {"CPU", "S0", "S1", "N0", "summary", "<not ", PERF_HEADING, "# started on "};
    bool starts_alike = is_digit(*line) || (*line && *line == *file->parsers.csv.separator);
    for (size_t i = 0; *line && i < COUNT_OF(starts); i++)
        starts_alike |= after_prefix(line, starts[i]) || after_prefix(starts[i], line);
    return starts_alike;
}

static bool error_damaged_row(const char *line, struct error *err)
{
    return error_input(err,
                       "this row of perf stat is damaged, or its number could be read two ways: %.200s\n"
                       "If the workload's own output has run into it, `perf stat -o FILE` keeps them apart.",
                       skip_blanks(line));
}

/* "app: Segmentation fault" is all that shows a killed workload: perf prints its rows as usual. Else 0. */
static int reported_signal(const char *line)
{
    const char *blank = strchr(line, ' ');
    if (!blank || blank - line < 2 || blank[-1] != ':')
        return 0;
    for (int signal = 1; signal <= SIGSYS; signal++) {
        if (strcmp(blank + 1, strsignal(signal)) == 0)
            return signal;
    }
    return 0;
}

static bool read_other_line(struct perf_file *file, const char *line, struct error *err)
{
    if (is_metric_only_header(line))
        return error_input(err, "perf stat's --metric-only prints no counts; measure without it");
    if (file->parsers.form != FORM_CSV && is_damaged_csv(line))
        return file->input->line_is_unended ? error_cut_off(err) : error_damaged_row(line, err);
    const char *text = skip_blanks(line);
    int signal = reported_signal(text);
    if (signal)
        return end_output_after_footer(file, err) && perf_outputs_signalled(&file->outputs, signal, err);
    if (*text == '#' && after_prefix(skip_blanks(text + 1), "time ") && strstr(text, "counts")) {
        file->follows_plain_row = true;
    } else if (*text && !after_prefix(text, "failed to read counter")) {
        file->outputs.was_interrupted = true;
        file->outputs.import->passed_over_text = true;
        read_command_line(file, line);
    }
    return true;
}

/* perf ends every line, but a paste may not. So a last line without a break passes only if it looks whole. */
static bool is_cut_off(const struct perf_file *file, enum perf_line kind, enum form form, const struct perf_row *row)
{
    const char *line = file->input->line.data;
    if (!file->input->line_is_unended)
        return false;
    if (kind == PERF_LINE_OTHER)
        return starts_like_row(file, line);
    if (kind == PERF_LINE_DAMAGED)
        return true;
    if (form == FORM_PLAIN)
        return kind == PERF_LINE_COUNT && !perf_is_surely_event(row->event) && !strpbrk(line, "#)");
    return form == FORM_CSV ? !perf_csv_ends_whole(&file->parsers.csv) : !strchr(line, '}');
}

/* Late versions call the default event `cycles` by its other name. An event that the user named keeps that name. */
static void rename_cycles(struct perf_file *file, struct perf_row *row)
{
    enum { MOST_DEFAULT_COUNTERS = 4 }; /* before one that has a metric */
    if (file->counts_read++ < MOST_DEFAULT_COUNTERS)
        file->has_late_defaults |= perf_names_late_metric(file->input->line.data);
    char *usual = file->has_late_defaults && strstr(row->event, "cpu-cycles") ? metric_other_name(row->event) : NULL;
    if (!usual)
        return;
    free(file->event);
    row->event = file->event = usual;
}

static bool read_count(struct perf_file *file, struct perf_row *row, enum form form, struct error *err)
{
    rename_cycles(file, row);
    file->parsers.form = form;
    file->follows_count = true;
    file->follows_plain_row = form == FORM_PLAIN;
    return end_output_after_footer(file, err) && perf_outputs_add_row(&file->outputs, row, &file->input->line, err);
}

/* Between intervals the workload prints too, so there only a line with a time is expected to be a row. */
static bool expects_plain_row(const struct perf_file *file)
{
    const char *text = skip_blanks(file->input->line.data);
    if (file->heading_line || !file->follows_plain_row)
        return file->heading_line != 0;
    if (!file->outputs.has_intervals)
        return !file->outputs.was_interrupted;
    for (const char *dot = text; (dot = strchr(dot, '.')); dot++) {
        if (count_digits(dot + 1) == 9)
            return true;
    }
    return *text == '#';
}

/* Reads the lines around the rows. Sets *was_frame if this is one. */
static bool read_frame(struct perf_file *file, const char *line, bool *was_frame, struct error *err)
{
    const char *text;
    struct perf_time time = {&metric_wall_time, 0, NAN};
    *was_frame = true;
    if ((text = after_prefix(skip_blanks(line), "# started on "))) {
        file->has_footer = file->has_table = false;
        return check_block_ended(file, err) &&
               (file->input->line_is_unended ? error_cut_off(err) : perf_outputs_started_on(&file->outputs, text, err));
    }
    if ((text = strstr(line, PERF_HEADING)))
        return read_heading(file, text + strlen(PERF_HEADING), err);
    if (file->heading_line && perf_plain_table_line(line, &time.seconds)) {
        file->has_table = true;
        return perf_outputs_add_time(&file->outputs, &time, false, err);
    }
    if ((file->heading_line || file->has_footer || file->follows_plain_row) && perf_plain_footer(line, &time))
        return read_footer(file, &time, err);
    *was_frame = false;
    return true;
}

/* As "TopdownL1  # 31.2 % tma_backend_bound" does, whose running share is not that of the count above it. */
static bool names_metric_group(const char *line)
{
    for (; *line && *line != '#'; line++) {
        if (islower((unsigned char)*line))
            return true;
    }
    return false;
}

static bool read_line(struct perf_file *file, struct error *err)
{
    struct buffer *line = &file->input->line;
    struct line_parsers *parsers = &file->parsers;
    struct perf_row row;
    enum form form = FORM_CSV;
    if (after_prefix(line->data, INTERRUPT_ECHO))
        memset(line->data, ' ', strlen(INTERRUPT_ECHO));
    enum perf_line kind =
        file->heading_line ? PERF_LINE_OTHER : perf_csv_parse(&parsers->csv, line->data, line->length, &row);
    if (kind == PERF_LINE_OTHER) {
        bool was_frame;
        if (!read_frame(file, line->data, &was_frame, err))
            return false;
        if (was_frame)
            return true;
        kind = parse_other_forms(parsers, line->data, expects_plain_row(file), &row, &form);
    }
    if (is_cut_off(file, kind, form, &row))
        return error_cut_off(err);
    if (kind == PERF_LINE_COUNT)
        return read_count(file, &row, form, err);
    if (kind == PERF_LINE_OTHER)
        return read_other_line(file, line->data, err);
    if (kind == PERF_LINE_METRIC) {
        file->follows_count &= !names_metric_group(line->data);
        perf_outputs_add_remark(&file->outputs, line, form == FORM_PLAIN && file->follows_count ? &row : NULL);
        return true;
    }
    return error_damaged_row(line->data, err);
}

static bool perf_read(struct import *import, struct input *input, struct error *err)
{
    struct perf_file file = {.input = input, .outputs = {.import = import}};
    bool ok = true;
    perf_csv_init(&file.parsers.csv, 0);
    while (ok && input_next_line(input))
        ok = read_line(&file, err);
    ok = (ok && check_block_ended(&file, err) && perf_outputs_end(&file.outputs, err)) || input_blame_line(input, err);
    free_parsers(&file.parsers);
    perf_outputs_free(&file.outputs);
    free(file.event);
    return input_check(input, err) && ok;
}

const struct result_format format_perf = {
    .name = "perf",
    .title = "perf stat",
    .measures_processes = true,
    .recognises_line = perf_recognises,
    .read_lines = perf_read,
};

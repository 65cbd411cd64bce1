#include "formats/perf_capture.h"

#include <math.h>

#include "formats/perf/counts.h"
#include "formats/perf/csv.h"
#include "formats/text.h"

struct perf_capture {
    struct run *run;
    bool system_wide;
    struct perf_csv csv;
    struct perf_counts counts;
    struct buffer raw_row;
};

struct perf_capture *perf_capture_new(struct run *run, char separator, bool system_wide)
{
    struct perf_capture *capture = xcalloc(1, sizeof *capture);
    capture->run = run;
    capture->system_wide = system_wide;
    perf_csv_init(&capture->csv, separator);
    return capture;
}

void perf_capture_free(struct perf_capture *capture)
{
    if (!capture)
        return;
    perf_csv_free(&capture->csv);
    perf_counts_free(&capture->counts);
    buffer_free(&capture->raw_row);
    free(capture);
}

static void keep_raw_row(struct perf_capture *capture, uint32_t execution, const char *line, size_t length)
{
    capture->raw_row.length = 0;
    buffer_add(&capture->raw_row, line, length);
    for (char *c = capture->raw_row.data; (c = strchr(c, *capture->csv.separator)); c++)
        *c = ',';
    run_add_raw_row(capture->run, execution, capture->raw_row.data, length);
}

/* perf rounds task-clock to 10 us, but its run time is the same quantity in nanoseconds. */
static void sharpen_task_clock(struct perf_row *row)
{
    bool is_rounded = strcmp(row->unit, "msec") == 0 && fabs(row->value * 100 - rint(row->value * 100)) < 1e-6;
    if (is_rounded && metric_is_variant(row->event, "task-clock") && fabs(row->run_ns / 1e6 - row->value) <= 0.005)
        row->value = row->run_ns / 1e6;
}

bool perf_capture_read(struct perf_capture *capture, const char *text, size_t length, struct benchmark *benchmark,
                       uint32_t execution, bool keep_raw_rows, size_t *counter_rows, struct error *err)
{
    *counter_rows = capture->counts.waiting.count = 0;
    if (length > PERF_CAPTURE_LIMIT)
        return error_input(err, "perf wrote more than the limit of 64 MiB for one execution");
    struct perf_output output = {capture->run, benchmark, execution, .system_wide = capture->system_wide};
    for (size_t at = 0, number = 1; at < length; number++) {
        const char *line = text + at, *end = memchr(line, '\n', length - at);
        size_t size = end ? (size_t)(end - line) : length - at;
        at += size + 1;
        if (size > LINE_LIMIT)
            return error_input(err, "line %zu of perf's output is over the limit of 1 MiB", number);
        struct perf_row row;
        enum perf_line kind = perf_csv_parse(&capture->csv, line, size, &row);
        if (kind == PERF_LINE_DAMAGED)
            return error_input(err, "line %zu of perf's output cannot be read: %.*s", number, (int)size, line);
        if (kind != PERF_LINE_OTHER && keep_raw_rows)
            keep_raw_row(capture, execution, line, size);
        if (kind != PERF_LINE_COUNT)
            continue;
        sharpen_task_clock(&row);
        if (!perf_counts_add(&capture->counts, &row, err))
            return false;
    }
    *counter_rows = capture->counts.waiting.count;
    return perf_counts_record(&capture->counts, 0, *counter_rows, &output, err);
}

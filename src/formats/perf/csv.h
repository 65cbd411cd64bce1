/* csv.h: the rows of `perf stat -x SEPARATOR`:
 *
 *     [time] [scope [cpus]] value unit event [cgroup] [noise%] run_ns running_pct [metric metric_unit]
 *
 * Nothing is quoted, so an event's terms and a decimal comma may be split like fields, and are joined again. */
#ifndef BENCHDB_FORMATS_PERF_CSV_H
#define BENCHDB_FORMATS_PERF_CSV_H

#include "formats/fields.h"
#include "formats/perf/row.h"

struct perf_csv {
    struct fields fields;
    char separator[12];     /* empty until a row has shown it */
    struct buffer narrowed; /* the line, with one byte for a longer separator */
    bool has_run_times;     /* a row had them, so one without is cut short and not from an old perf */
    bool has_metrics;       /* a row had fields after its running share */
    size_t end;             /* the field after the running share in the last count, or 0 for any other line */
};

/* The separator is 0 if it has to be found. Release with perf_csv_free. */
void perf_csv_init(struct perf_csv *csv, char separator);
void perf_csv_free(struct perf_csv *csv);
/* Reads a line with the separator as it is known. */
enum perf_line perf_csv_parse(struct perf_csv *csv, const char *line, size_t length, struct perf_row *row);
/* Whether the line just read, which has no line break, ends as a whole row does. */
bool perf_csv_ends_whole(const struct perf_csv *csv);
/* Looks for a separator that makes the line a count, and keeps it if there is one. The line ends with a NUL. */
bool perf_csv_find_separator(struct perf_csv *csv, const char *line, size_t length, struct perf_row *row);

#endif

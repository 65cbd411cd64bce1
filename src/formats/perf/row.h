/* row.h: one row of perf stat's output, whichever of its three forms it was printed in. */
#ifndef BENCHDB_FORMATS_PERF_ROW_H
#define BENCHDB_FORMATS_PERF_ROW_H

#include <stddef.h>

#include "model/sink.h"

/* What perf derived from a count of -r, as "93.456 K/sec". */
struct perf_rate {
    float per_second; /* 0 for none */
    float rounding;
    bool is_of_late_version; /* it is named as only versions after 6.17 name it */
    bool is_in_wide_column;  /* of the text form since 6.2 */
};

/* Its strings are never NULL, and last until their parser's next line. */
struct perf_row {
    const char *event, *unit, *scope, *cgroup;
    enum sample_status status;
    double value;      /* as printed */
    bool has_decimals; /* tells a clock in milliseconds from one in nanoseconds, where there is no unit */
    bool is_summary;   /* labelled as the total of the intervals */
    double interval_s; /* 0 for none */
    double noise_pct, run_ns, running_pct; /* NaN for none */
    struct perf_rate rate;
};

enum perf_line {
    PERF_LINE_OTHER,   /* not perf's: the workload's output, a warning */
    PERF_LINE_COUNT,   /* the row was filled */
    PERF_LINE_METRIC,  /* perf's, but only a figure that it derived from the counts */
    PERF_LINE_DAMAGED, /* looks like a count, and cannot be read */
};

struct perf_row perf_row_empty(void);
/* Reads "<not counted>" or "<not supported>" at the start of the text. Returns its length, or 0. */
size_t perf_read_marker(const char *text, enum sample_status *status);
/* Reads a number without digit groups, whose decimal mark is a dot or a comma. */
bool perf_read_decimal(const char *text, size_t length, double *value);
/* Whether it has a metric of the default events of the versions after 6.17. */
bool perf_names_late_metric(const char *text);
/* Reads a row's derived figure and the unit that follows it. */
struct perf_rate perf_read_rate(const char *number, const char *unit);
/* The length of the interval's end, "12.000123456", at the start of the text, or 0. */
size_t perf_timestamp_length(const char *text);

enum perf_scope { PERF_SCOPE_NONE, PERF_SCOPE_CPU, PERF_SCOPE_CPU_SET, PERF_SCOPE_THREAD };

/* "CPU3" is a CPU, "S0-D0-C1" and "N0" are sets of them, "name-123" is a thread. */
enum perf_scope perf_scope_kind(const char *text, size_t length);
/* Whether the word can hardly be anything but an event: a generic name, pmu/terms/, a raw code. */
bool perf_is_surely_event(const char *word);
bool perf_is_unit(const char *word);

#endif

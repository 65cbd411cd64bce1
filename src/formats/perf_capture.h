/* perf_capture.h: the CSV rows of one execution, as a collector has them in memory.
 *
 * A row is `value SEP unit SEP event SEP run_ns SEP running_pct SEP SEP`, with any number of decimals. Values become
 * base units ("msec" and "ns" give s, "Joules" J, "MiB" B). The lesser row of an event named twice is excluded, a
 * hybrid CPU's rows get one combined metric, and a cgroup becomes a benchmark. Lines that are not rows are skipped. */
#ifndef BENCHDB_FORMATS_PERF_CAPTURE_H
#define BENCHDB_FORMATS_PERF_CAPTURE_H

#include <stddef.h>

#include "model/sink.h"

/* Asking perf for this separator keeps `pmu/a=1,b=2/` in one field. Raw rows are stored with commas all the same. */
#define PERF_CAPTURE_SEPARATOR '\x1f'
#define PERF_CAPTURE_LIMIT ((size_t)64 << 20)

struct perf_capture;

/* A reader for all of one run's executions; it remembers their series. Release with perf_capture_free. */
struct perf_capture *perf_capture_new(struct run *run, char separator, bool system_wide);
/* Adds the rows to this benchmark and execution, and counts in *counter_rows those that name an event, counted or not.
 * Fails, as bad input, on a malformed row or a capture over PERF_CAPTURE_LIMIT. Raises no system_wide_scope caveat. */
bool perf_capture_read(struct perf_capture *capture, const char *text, size_t length, struct benchmark *benchmark,
                       uint32_t execution, bool keep_raw_rows, size_t *counter_rows, struct error *err);
/* Accepts NULL. */
void perf_capture_free(struct perf_capture *capture);

#endif

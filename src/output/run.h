/* run.h: a run that was read with its statistics, as `show` prints it. */
#ifndef BENCHDB_OUTPUT_RUN_H
#define BENCHDB_OUTPUT_RUN_H

#include "output/table.h"
#include "store/store.h"

/* Reads it, or only one of its benchmarks, and prints it on stdout. People get a scan or a suite
 * with a row for each benchmark, unless `every_metric` is set. */
bool print_run(struct store *store, int64_t run_id, const char *only, enum format format, bool every_metric,
               struct error *err);

#endif

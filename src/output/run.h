/* run.h: a run that was read with its statistics, as `show` prints it. */
#ifndef BENCHDB_OUTPUT_RUN_H
#define BENCHDB_OUTPUT_RUN_H

#include "output/table.h"
#include "store/store.h"

/* Reads it, or only one of its benchmarks, and prints it on stdout. */
bool print_run(struct store *store, int64_t run_id, const char *only, enum format format, struct error *err);

#endif

/* run_document.h: a stored run for programs. Call these inside a reading transaction. */
#ifndef BENCHDB_OUTPUT_RUN_DOCUMENT_H
#define BENCHDB_OUTPUT_RUN_DOCUMENT_H

#include <stdio.h>

#include "store/store.h"

/* Those that have statistics, benchmark by benchmark, each led by its primary metric. The caller frees the array, which
 * ends with NULL. */
const struct series **series_to_show(const struct run *run);

void write_statistics_table(const struct run *run, FILE *out);
/* As JSON. `in_full` adds the event groups and every repetition's values. */
bool write_run_document(struct store *store, const struct run *run, bool in_full, FILE *out, struct error *err);
/* The full document of a run that has not been read yet. */
bool write_run_summary(struct store *store, int64_t run_id, FILE *out, struct error *err);

/* Writes perf.stat.csv, perf.stat.summary.json and the files for each group and repetition, making the folder. */
bool write_artifacts(struct store *store, int64_t run_id, const char *folder, struct error *err);

#endif

/* run_document.h: a stored run as one JSON document, and as files. Call these inside a reading transaction. */
#ifndef BENCHDB_RUN_DOCUMENT_H
#define BENCHDB_RUN_DOCUMENT_H

#include <stdio.h>

#include "store/store.h"

enum run_detail {
    RUN_STATISTICS, /* what `show` gives */
    RUN_SUMMARY,    /* also the event groups and every repetition's values */
};

bool write_run_document(struct store *store, int64_t run_id, enum run_detail detail, FILE *out, struct error *err);
/* Writes perf.stat.csv, perf.stat.summary.json and the files for each group and repetition, making the folder. */
bool write_artifacts(struct store *store, int64_t run_id, const char *folder, struct error *err);

#endif

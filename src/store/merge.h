/* merge.h: bringing in another file's runs. */
#ifndef BENCHDB_STORE_MERGE_H
#define BENCHDB_STORE_MERGE_H

#include "store/store.h"

struct merge_counts {
    int64_t added, known; /* runs */
};

/* Adds the runs and comparisons whose uuids are new, all or none. The source is only read, and is not trusted. */
bool store_merge_file(struct store *store, const char *path, struct merge_counts *counts, struct error *err);
/* Whether the path is a benchdb file that could be merged, judged by its header. */
bool store_check_source(const char *path, struct error *err);

#endif

/* merging.h: the steps of a merge, from the database attached as `source`. Private to src/store/. */
#ifndef BENCHDB_STORE_MERGING_H
#define BENCHDB_STORE_MERGING_H

#include "store/connection.h"
#include "store/merge.h"

/* A URI, or "" for an empty temporary database. */
bool source_attach(struct store *store, const char *name, struct error *err);
/* Puts an upgraded copy in the place of a source of an older format. */
bool source_upgrade(struct store *store, struct error *err);
/* Refuses a source that could mislead or hang the copying. */
bool source_check(struct store *store, struct error *err);
/* Copies the runs, without their comparisons. The bindings :only and :by_time choose one, and order them. Needs a
 * transaction, and sql_merge_end afterwards. */
bool source_copy_runs(struct store *store, const struct binding *bindings, struct error *err);
/* All of the steps after the upgrade. Needs a transaction. */
bool source_merge(struct store *store, const struct binding *bindings, struct merge_counts *counts, struct error *err);
/* Makes it bad input where the last failure was the source's fault. */
void source_blame(const struct store *store, struct error *err);

#endif

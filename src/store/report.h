/* report.h: reads what the report shows beside the series. Call these inside a transaction. */
#ifndef BENCHDB_STORE_REPORT_H
#define BENCHDB_STORE_REPORT_H

#include "model/comparison.h"
#include "model/newest_result.h"
#include "store/store.h"

/* Gives each recent run the facts that describe its machine. */
bool store_read_setups(struct store *store, struct history *history, struct error *err);
/* The same for one run. */
bool store_read_setup(struct store *store, struct run *run, struct error *err);

/* Gives recent runs their caveats: all those that are a series' newest, and the latest others up to a limit. */
bool store_read_run_caveats(struct store *store, struct history *history, struct error *err);
/* One for each series; only primary and short series get values. Release with newest_results_free even on failure. */
bool store_read_newest_results(struct store *store, const struct history *history, struct newest_result **results,
                               struct error *err);
void newest_results_free(struct newest_result *results, size_t count);

/* Appends the newest comparisons that a recent run of the history took part in, as many as a report can hold, and says
 * whether it left any out. A benchmark_id other than 0 keeps only that benchmark's results. */
bool store_read_comparisons(struct store *store, const struct history *history, int64_t benchmark_id,
                            struct comparisons *comparisons, bool *has_older, struct error *err);

#endif

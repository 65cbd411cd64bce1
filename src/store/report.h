/* report.h: reads what the report shows beside the series. Call these inside a transaction. */
#ifndef BENCHDB_STORE_REPORT_H
#define BENCHDB_STORE_REPORT_H

#include "model/history.h"
#include "model/comparison.h"
#include "store/store.h"

/* Fills in the setup of each recent run. */
bool store_read_setups(struct store *store, struct history *history, struct error *err);

/* The newest comparisons that a recent run of the history took part in, as many as a report can hold. A benchmark_id
 * other than 0 keeps only that benchmark's results. Release them with past_comparisons_free even on failure. */
bool store_read_past_comparisons(struct store *store, const struct history *history, int64_t benchmark_id,
                                 struct past_comparisons *comparisons, struct error *err);

#endif

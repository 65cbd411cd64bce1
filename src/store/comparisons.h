/* comparisons.h: what a comparison needs from the file, and keeping the verdicts that were given. */
#ifndef BENCHDB_STORE_COMPARISONS_H
#define BENCHDB_STORE_COMPARISONS_H

#include "model/comparison.h"
#include "store/store.h"

/* Gives each result of a matched comparison its history: at most so many complete runs of the base's machine, none of
 * them compared or a side of the same `ab` as another. Call it inside a transaction. */
bool store_read_histories(struct store *store, struct comparison *comparison, size_t most, struct error *err);

/* Stores it, unless the last comparison of the same runs had the same settings and results. */
bool store_save_comparison(struct store *store, struct comparison *comparison, struct error *err);

#endif

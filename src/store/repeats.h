/* repeats.h: takes out of an imported run what earlier runs have already. Private to src/store/. */
#ifndef BENCHDB_STORE_REPEATS_H
#define BENCHDB_STORE_REPEATS_H

#include "store/store.h"

/* For a run that was written and closed, or merged, in the same transaction. If it has nothing new, it stays as it is
 * and *earlier becomes the run that stands for it. */
bool store_drop_repeats(struct store *store, struct run *run, enum repeats repeats, struct strings *left_out,
                        int64_t *earlier, struct error *err);

#endif

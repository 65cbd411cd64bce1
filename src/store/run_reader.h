/* snapshots.h: reads what a comparison needs. The work does not grow with the rest of the file. */
#ifndef BENCHDB_SNAPSHOTS_H
#define BENCHDB_SNAPSHOTS_H

#include "model/run.h"
#include "store/store.h"

/* Release the run with snapshot_free, even after a failure. */
bool store_load_snapshot(struct store *store, int64_t run_id, struct snapshot *run, struct error *err);

#endif

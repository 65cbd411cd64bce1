/* snapshots.h: reads what a comparison needs. The work does not grow with the rest of the file. */
#ifndef BENCHDB_SNAPSHOTS_H
#define BENCHDB_SNAPSHOTS_H

#include "record/snapshot.h"
#include "store/store.h"

/* Release the run with snapshot_free, even after a failure. */
bool store_load_snapshot(struct store *store, int64_t run_id, struct snapshot *run, struct error *err);

struct drift_query {
    int64_t benchmark_id, metric_id;
    const char *machine;
    const char *left_out; /* a JSON array of run ids; the other sides of their `ab` are left out too */
    size_t most;
};

/* Puts the medians of the latest complete runs into `medians`, which has room for `most`. One `ab` gives one. They are
 * in order of time, except that the runs of one command and executable stand together, so that going back and forth
 * between two builds does not pass for drift. */
bool store_load_medians(struct store *store, const struct drift_query *query, double *medians, size_t *count,
                        struct error *err);

#endif

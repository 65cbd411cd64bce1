/* profiles.h: profiles, to and from the file. Call these inside a transaction. */
#ifndef BENCHDB_STORE_PROFILES_H
#define BENCHDB_STORE_PROFILES_H

#include "model/history.h"
#include "store/store.h"

/* Those of the run's benchmarks that have one. They and the run have their ids. */
bool store_write_profiles(struct store *store, const struct run *run, struct error *err);
/* Gives the run's benchmarks theirs. */
bool store_read_profiles(struct store *store, struct run *run, struct error *err);

/* Each run holds one benchmark, with its profile. Start from {0}. */
struct profiled_runs {
    ARRAY(struct run *) list;
};

/* For each benchmark of the history, the newest of its recent runs that has a profile, as far as a report can hold. */
bool store_read_newest_profiles(struct store *store, const struct history *history, struct profiled_runs *runs,
                                struct error *err);
void profiled_runs_free(struct profiled_runs *runs);

#endif

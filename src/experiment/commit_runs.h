/* commit_runs.h: which of a commit's runs stand for it in a comparison. */
#ifndef BENCHDB_EXPERIMENT_COMMIT_RUNS_H
#define BENCHDB_EXPERIMENT_COMMIT_RUNS_H

#include "experiment/references.h"
#include "store/runs.h"

struct named_side {
    struct chosen_runs *chosen;     /* the runs that were named one by one */
    ARRAY(struct contents) commits; /* one for each git:REV */
};

/* Adds the latest run of each of the commits' benchmarks, on one machine. Against runs that were named one by one,
 * only their machine and their benchmarks count. */
bool choose_commit_runs(struct store *store, struct named_side sides[2], const char *machine, struct error *err);

#endif

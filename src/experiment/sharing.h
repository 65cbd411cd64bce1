/* sharing.h: runs to and from a git remote. */
#ifndef BENCHDB_EXPERIMENT_SHARING_H
#define BENCHDB_EXPERIMENT_SHARING_H

#include "experiment/references.h"

struct shared_counts {
    size_t moved, known;
    size_t refused; /* each with a message; the others go all the same */
};

/* `only` is empty for all the runs that have ended. */
bool push_runs(struct store *store, const char *remote, const struct run_ids *only, struct shared_counts *counts,
               struct error *err);
bool pull_runs(struct store *store, const char *remote, struct shared_counts *counts, struct error *err);

#endif

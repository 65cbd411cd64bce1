/* references.h: from a user's name for a run to its id. */
#ifndef BENCHDB_EXPERIMENT_REFERENCES_H
#define BENCHDB_EXPERIMENT_REFERENCES_H

#include "store/store.h"

/* Finds the run for an id, a label, @, @~N or git:REV. If `benchmark` is not NULL, RUN:BENCHMARK is allowed too, and
 * *benchmark becomes that part of `reference`, checked to be in the run, or NULL. */
bool resolve_run(struct store *store, const char *reference, int64_t *run_id, const char **benchmark,
                 struct error *err);

struct run_ids {
    int64_t *items; /* the caller frees it */
    size_t count, capacity;
};

bool run_ids_have(const struct run_ids *ids, int64_t id);
/* Appends each run once. */
bool resolve_runs(struct store *store, char *const *references, size_t count, struct run_ids *ids, struct error *err);

struct chosen_runs {
    struct run_ids ids;
    const char *benchmark; /* NULL for all; must outlive the comparison */
};

/* The two sides of a comparison, each a list with commas, which is cut up in place. Here git:REV is as many runs as it
 * takes to have each of the commit's benchmarks. `machine` may be NULL. The caller frees the ids. */
bool resolve_sides(struct store *store, char *const lists[2], const char *machine, struct chosen_runs sides[2],
                   struct error *err);

#endif

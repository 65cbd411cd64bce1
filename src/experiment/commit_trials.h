/* commit_trials.h: bisect's steps: builds two commits, measures them in turns and stores the verdict. */
#ifndef BENCHDB_EXPERIMENT_COMMIT_TRIALS_H
#define BENCHDB_EXPERIMENT_COMMIT_TRIALS_H

#include "experiment/bisection_search.h"
#include "experiment/build.h"

/* Fill in the first two. Release with commit_trials_free, after the launcher has stopped. */
struct commit_trials {
    const struct experiment *experiment;
    struct side side; /* what is measured at each commit */
    struct bisection_record record;
    ARRAY(struct worktree) built; /* the most recently used last */
    struct error failure;         /* why the latest trial was skipped or stopped, unless that was an interruption */
    bool is_profiling;            /* only the last trial is */
};

/* A candidate that does not build or run is skipped; a base that does not stops the search. */
enum trial_result try_commits(struct commit_trials *trials, const char *base, const char *candidate, double resolution,
                              struct slowdown *found);
void commit_trials_free(struct commit_trials *trials);

#endif

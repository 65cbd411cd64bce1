/* commit_trials.h: bisect's steps: builds two commits, measures them in turns and stores the verdict. */
#ifndef BENCHDB_COMMIT_TRIALS_H
#define BENCHDB_COMMIT_TRIALS_H

#include "experiment/rounds.h"
#include "git/worktree.h"
#include "experiment/bisection_search.h"

struct commit_trial {
    char *base, *candidate;
    bool skipped;
    enum verdict verdict;
    struct interval ratio;
    int64_t run_ids[SIDE_COUNT];
};

/* Fill in the first six; release with commit_trials_free. */
struct commit_trials {
    struct invocation *call;
    const struct pairing_options *options;
    const struct strings *command;
    const char *build;
    struct launcher *launcher;
    struct store *store;

    ARRAY(struct commit_trial) done;
    ARRAY(struct worktree) built; /* the most recently used last */
    char *benchmark, *metric;     /* what the first trial found most worse; the others follow it */
    bool worse_is_lower;
    struct error failure; /* why the latest trial was skipped or stopped, unless that was an interruption */
};

/* A candidate that does not build or run is skipped; a base that does not stops the search. */
enum trial_result try_commits(struct commit_trials *trials, const char *base, const char *candidate, double resolution,
                              struct slowdown *found);
/* The ratio of the metric that a logarithm in a slowdown stands for. */
double slowdown_ratio(const struct commit_trials *trials, double logarithm);
void commit_trials_free(struct commit_trials *trials);

#endif

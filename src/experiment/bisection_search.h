/* bisection_search.h: finds where a line of commits became slower, from measurements that may mislead.
 *
 * A commit is slow if it is nearer to the slow end than to the fast one. An unclear step is measured again, and an
 * answer stands only once the commit is slower than the one before it when the two are measured directly. */
#ifndef BENCHDB_EXPERIMENT_BISECTION_SEARCH_H
#define BENCHDB_EXPERIMENT_BISECTION_SEARCH_H

#include "model/bisection.h"

enum trial_result { TRIAL_MEASURED, TRIAL_SKIPPED, TRIAL_STOP };

struct bisection {
    size_t count;     /* of commits; the first is the good one and the last the bad one */
    double threshold; /* the smallest slowdown that matters, as a logarithm */
    /* Compares two commits, for long enough to tell no change from `resolution`. Only the candidate is ever skipped. */
    enum trial_result (*measure)(void *context, size_t base, size_t candidate, double resolution,
                                 struct slowdown *found);
    void *context;
};

/* Of several slowdowns, finds the first that is at least a tenth of the total. */
struct culprit bisection_search(const struct bisection *bisection);

#endif

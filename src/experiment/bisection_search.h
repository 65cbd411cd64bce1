/* bisection.h: finds where a line of commits became slower, from measurements that may mislead.
 *
 * A commit is slow if it is nearer to the slow end than to the fast one. An unclear step is measured again, and an
 * answer stands only once the commit is slower than the one before it when the two are measured directly. */
#ifndef BENCHDB_BISECTION_H
#define BENCHDB_BISECTION_H

#include <stdbool.h>
#include <stddef.h>

/* Logarithms of a ratio, turned so that above 0 is worse. */
struct slowdown {
    double estimate, low, high;
    bool is_clear; /* the verdict was "worse" */
};

enum trial_result { TRIAL_MEASURED, TRIAL_SKIPPED, TRIAL_STOP };

struct bisection {
    size_t count;     /* of commits; the first is the good one and the last the bad one */
    double threshold; /* the smallest slowdown that matters, as a logarithm */
    /* Compares two commits, for long enough to tell no change from `resolution`. Only the candidate is ever skipped. */
    enum trial_result (*measure)(void *context, size_t base, size_t candidate, double resolution,
                                 struct slowdown *found);
    void *context;
};

struct culprit {
    enum {
        CULPRIT_FOUND,
        CULPRIT_UNCONFIRMED, /* the search ended at a commit that is not clearly slower than the one before */
        CULPRIT_NO_SLOWDOWN, /* the bad commit is not clearly slower than the good one */
        CULPRIT_STOPPED,
    } status;
    size_t last_fast, first_slow; /* those between were skipped, or if it was stopped, not reached */
    struct slowdown step;         /* between those two */
    struct slowdown total;        /* between the ends */
};

/* Of several slowdowns, finds the first that is at least a tenth of the total. */
struct culprit bisection_search(const struct bisection *bisection);

#endif

/* bisection.h: what a search through a line of commits found, and its steps. */
#ifndef BENCHDB_MODEL_BISECTION_H
#define BENCHDB_MODEL_BISECTION_H

#include <math.h>

#include "model/comparison.h"

#define LARGEST_LOG 20.0 /* stands for a change from or to 0 */

/* Logarithms of a ratio, turned so that above 0 is worse. */
struct slowdown {
    double estimate, low, high;
    bool is_clear; /* the verdict was "worse" */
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

struct commit_trial {
    char *base, *candidate;
    bool skipped;
    enum verdict verdict;
    struct interval ratio;
    int64_t run_ids[SIDE_COUNT];
};

struct bisection_record {
    struct strings commits; /* the culprit's numbers are indexes into these */
    struct culprit culprit;
    ARRAY(struct commit_trial) trials;
    char *benchmark, *metric; /* what the first trial found most worse; the others follow it */
    bool worse_is_lower;
    struct function_changes *functions; /* across the commit found, if that was profiled; without their profiles */
};

/* The ratio of the metric that a logarithm in a slowdown stands for. */
static inline double slowdown_ratio(const struct bisection_record *record, double logarithm)
{
    return fabs(logarithm) >= LARGEST_LOG ? NAN : exp(record->worse_is_lower ? -logarithm : logarithm);
}

#endif

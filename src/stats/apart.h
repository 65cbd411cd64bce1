/* apart.h: how far apart two sides may be, recorded at different times, when nothing has changed.
 *
 * Four errors add in squares, each as its 95% margin: the drift between runs, learned and shrunk towards what is
 * assumed of the metric; the shift that the rest of the suite shows; the sampling error inside the runs; and the
 * disturbance that the slower side's samples give away. The sum has the tails of Student's t. Beyond those a run
 * strays, as often as the suite's runs have, by twice what is assumed of the metric.
 *
 * bench/compare_replayed.py measures what a change of these constants does. */
#ifndef BENCHDB_STATS_APART_H
#define BENCHDB_STATS_APART_H

#include <stdbool.h>

#include "stats/drift.h"

/* Of the tails, where the drift is assumed and where it is learned. */
#define ASSUMED_FREEDOM 6.0
#define LEARNED_FREEDOM 8.0
/* As a multiple of the assumed drift. */
#define STRAY_SIZE 2.0

/* Everything is in the unit of the levels. A term that does not apply is 0. */
struct apart {
    double assumed;     /* the 95% margin between two runs of which nothing is known */
    double least;       /* what is left of that however much is known */
    struct drift drift; /* without the shifts that whole runs share, if `shift` is given */
    double shift;       /* the median change in the suite */
    double averaging;   /* the share of the drift that remains: 1 with one run a side */
    double sampling;    /* the standard error of the change that the samples alone give */
    double sampling_freedom;
    double disturbance; /* how far the slower side's median is from its best stretch */
};

/* Whether enough runs have been seen to trust their drift over the assumed one. */
bool drift_is_learned(struct drift drift);
/* The 95% margin between two runs, going by this drift alone. */
double drift_margin(struct drift drift);
/* The 95% margin that the drift and the shift need, */
double apart_drift_margin(const struct apart *apart);
/* and that all four errors do. */
double apart_margin(const struct apart *apart);

#endif

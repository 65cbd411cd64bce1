/* drift.h: how far a benchmark moves from run to run when nothing has changed. */
#ifndef BENCHDB_STATS_DRIFT_H
#define BENCHDB_STATS_DRIFT_H

#include <stddef.h>

/* Fewer runs than this say too little about the drift. */
#define DRIFT_MIN_RUNS 5
/* More than this add little, and describe a machine that may have changed since. */
#define DRIFT_MAX_RUNS 40

/* Two unchanged runs differ by less than student_critical(tail, freedom) * sqrt(2) * sigma. */
struct drift {
    double sigma;   /* the standard deviation of one run's level, in the unit of the levels; may be 0 */
    double freedom; /* how well it is known */
    double stray;   /* the farthest that a single run was out of line, far beyond sigma; 0 if none was */
};

/* `levels` has one value for each of at least DRIFT_MIN_RUNS runs, in order: the logarithm of its median, as a rule.
 * Real changes among them are recognised and left out. */
struct drift drift_learn(const double *levels, size_t count);

#endif

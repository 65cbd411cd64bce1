/* drift.h: how far a benchmark moves from run to run when nothing has changed. */
#ifndef BENCHDB_STATS_DRIFT_H
#define BENCHDB_STATS_DRIFT_H

#include <stddef.h>
#include <stdint.h>

/* Fewer runs than this say too little about the drift. */
#define DRIFT_MIN_RUNS 5
/* More than this add little, and describe a machine that may have changed since. */
#define DRIFT_MAX_RUNS 40

struct drift {
    double sigma;  /* the standard deviation of one run's level, in the unit of the levels; may be 0 */
    double steps;  /* from one run to the next, without the real changes: what sigma rests on. With none it is 0. */
    double strays; /* how many of those were far larger than the rest */
};

/* `levels` has one value for each run, in order: the logarithm of its median, as a rule. Sigma comes from the mean
 * distance between runs that are near in time. Real changes are left out, and an outlier counts in full only up to
 * `ordinary`, a distance that would surprise nobody. */
struct drift drift_learn(const double *levels, size_t count, double ordinary);
struct drift drift_pool(struct drift a, struct drift b);

/* A median over fewer benchmarks says more about them than about their run. */
#define SHIFT_MIN_BENCHMARKS 8

/* How far one run of one benchmark is from that benchmark's usual level. */
struct departure {
    int64_t run;
    double size;
};

/* Subtracts from each departure the median one of its run: the shift that all its benchmarks share. */
void remove_shared_shifts(struct departure *departures, size_t count);

#endif

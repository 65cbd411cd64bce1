/* noise.h: how far two runs of an unchanged program are expected to differ, going by what was measured. */
#ifndef BENCHDB_NOISE_H
#define BENCHDB_NOISE_H

#include "model/metric.h"

/* What even a count that does not depend on the machine's speed may move by. */
#define NOISE_FLOOR 0.005

struct noise {
    double relative; /* a fraction that 95% of such differences stay under */
    double absolute; /* in the metric's unit: its grain, which matters for small values */
};

/* `never_varied`: several samples were taken, and each run's were all equal. */
struct noise noise_expected(const struct metric *metric, bool never_varied);

#endif

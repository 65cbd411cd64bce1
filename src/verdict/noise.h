/* noise.h: how far two runs of an unchanged program are expected to differ, going by the metric's noise class. */
#ifndef BENCHDB_VERDICT_NOISE_H
#define BENCHDB_VERDICT_NOISE_H

#include "model/metric.h"

/* What even a count that does not depend on the machine's speed may move by. */
#define NOISE_FLOOR 0.005

/* A fraction that 95% of such differences stay under. `never_varied`: each run had several samples, all equal. */
static inline double expected_drift(const struct metric *metric, bool never_varied)
{
    if (metric->noise == NOISE_WORK || (never_varied && metric->noise != NOISE_SPEED && metric->grain == 0))
        return NOISE_FLOOR;
    /* A shared virtual machine's. Bare metal drifts less, and its history will show that. */
    return metric->noise == NOISE_FOOTPRINT ? 0.05 : 0.15;
}

#endif

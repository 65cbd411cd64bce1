/* repeatability.h: when a simulated count has been repeated enough. */
#ifndef BENCHDB_MODEL_REPEATABILITY_H
#define BENCHDB_MODEL_REPEATABILITY_H

#include "model/run.h"

/* The fraction within which a simulated count repeats. */
#define SIMULATED_NOISE 0.0001
/* What some 45 more variables cost glibc's loader. */
#define ENVIRONMENT_INSTRUCTIONS 20000.0

enum { LEAST_SIMULATED_ROUNDS = 2 };

/* Whether every benchmark of the run is judged on a simulated count. */
bool run_is_simulated(const struct run *run);
/* Whether it is, and each count repeats: two values lie within 0.01%, or more within a tenth of the threshold. That
 * says nothing about any difference, so stopping by it costs a verdict no confidence. */
bool run_counts_repeat(const struct run *run);

#endif

/* steadiness.h: whether a run's values are too few or too scattered to trust. */
#ifndef BENCHDB_MODEL_STEADINESS_H
#define BENCHDB_MODEL_STEADINESS_H

#include "model/run.h"

/* "unknown", "stable", "variable" or "unstable". */
const char *stability_name(const struct statistics *statistics);

/* For the series of a primary metric, whose observations are in rising order: `outliers` or `unstable`, if either. */
void find_scatter(const struct series *series, struct caveats *caveats);
void add_single_repetition(struct caveats *caveats);

#endif

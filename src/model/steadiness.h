/* steadiness.h: whether a run's values are too few or too scattered to trust. */
#ifndef BENCHDB_MODEL_STEADINESS_H
#define BENCHDB_MODEL_STEADINESS_H

#include "model/run.h"

/* "unknown", "stable", "variable" or "unstable". */
const char *stability_name(const struct statistics *statistics);

/* For a primary metric: `outliers` or `unstable`, if either. A summary has no values. */
void find_scatter(const struct metric *metric, const struct statistics *statistics, const double *sorted, size_t count,
                  struct caveats *caveats);
void add_single_repetition(struct caveats *caveats);

#endif

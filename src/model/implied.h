/* implied.h: a measured run stores no peak-memory for a single process, and no disk metric that is zero. */
#ifndef BENCHDB_MODEL_IMPLIED_H
#define BENCHDB_MODEL_IMPLIED_H

#include "model/run.h"

/* Where one of the runs has such a metric, or it is the one `asked` for (which may be NULL), gives it to the measured
 * processes of all, so that they can be compared. The runs have their observations, and must be released together. */
void add_implied_series(struct run *const *runs, size_t count, const char *asked);

#endif

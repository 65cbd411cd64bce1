/* rounds.h: measures several sides in turns until the verdict is clear. `ab` and `bisect` share it. */
#ifndef BENCHDB_EXPERIMENT_ROUNDS_H
#define BENCHDB_EXPERIMENT_ROUNDS_H

#include "experiment/experiment.h"

/* Records a run for each side, and judges the stored runs as `compare` would: it appends a comparison of each later
 * side with the first, even on failure. Nothing is printed, and the verdicts are not stored yet. After an interruption
 * they are those so far. */
bool measure_in_turns(const struct experiment *experiment, const struct side *sides, size_t side_count,
                      struct comparisons *comparisons, struct error *err);

#endif

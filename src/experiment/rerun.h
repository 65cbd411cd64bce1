/* rerun.h: stored runs measured again in turns, from their recipes and the executables that were kept. */
#ifndef BENCHDB_EXPERIMENT_RERUN_H
#define BENCHDB_EXPERIMENT_RERUN_H

#include "experiment/experiment.h"

/* Measures the processes that these comparisons of one base have matched, and goes on as measure_in_turns does.
 * Shows the commands first. Refuses, as bad input, what would not be the same or is not the user's own. */
bool measure_again(const struct experiment *experiment, const struct comparisons *stored, struct comparisons *fresh,
                   struct error *err);

#endif

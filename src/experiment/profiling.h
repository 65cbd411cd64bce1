/* profiling.h: the profiled rounds that follow the timed ones. */
#ifndef BENCHDB_EXPERIMENT_PROFILING_H
#define BENCHDB_EXPERIMENT_PROFILING_H

#include "experiment/experiment.h"

/* Several sides go on until the functions that changed are clear, or for as long as the timed rounds might have. */
bool execute_profiled_rounds(struct recording *recording, struct error *err);

#endif

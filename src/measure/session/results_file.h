/* results_file.h: the file that a harness writes its results to. Each execution must write it anew, or an earlier
 * one's results would pass for its own. The file is the user's, so it is never removed. */
#ifndef BENCHDB_MEASURE_SESSION_RESULTS_FILE_H
#define BENCHDB_MEASURE_SESSION_RESULTS_FILE_H

#include <time.h>

#include "measure/session/workload.h"
#include "model/sink.h"

/* Call before an execution. When the file last changed, or 0; a write from now on will show as a later time. */
struct timespec results_file_stamp(const struct workload *workload);
/* Reads the file as the execution's results. Fails, as bad input, if it still has that stamp. */
bool results_file_read(const struct workload *workload, struct timespec stamp, struct benchmark *process,
                       uint32_t execution, struct error *err);

#endif

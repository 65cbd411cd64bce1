/* results_file.h: the file that a harness writes its results to. Only what an execution itself wrote is read, or an
 * earlier one's results would pass for its own. The file is the user's, so it is never removed. */
#ifndef BENCHDB_MEASURE_SESSION_RESULTS_FILE_H
#define BENCHDB_MEASURE_SESSION_RESULTS_FILE_H

#include <time.h>

#include "measure/session/workload.h"
#include "model/sink.h"

/* All 0 if there is no file. */
struct results_stamp {
    struct timespec changed;
    uint64_t size, hash;
};

/* Call before an execution. A write from now on will show as a later time. */
struct results_stamp results_file_stamp(const struct workload *workload);
/* Reads the execution's results: what it appended to the file, or else all of it. Fails, as bad input, if the file has
 * not changed since the stamp. */
bool results_file_read(const struct workload *workload, const struct results_stamp *stamp, struct benchmark *process,
                       uint32_t execution, struct error *err);

#endif

/* batch.h: hands jobs to the launcher and reads what became of them. */
#ifndef BENCHDB_MEASURE_LAUNCH_BATCH_H
#define BENCHDB_MEASURE_LAUNCH_BATCH_H

#include "base/memory.h"
#include "measure/launch/job.h"

/* A line from the workload's channel. */
struct sent_line {
    const char *text;
    const struct totals *totals; /* if it starts a phase */
};

/* Valid until the next call of batch_next. */
struct job_report {
    struct job_result result;
    const struct totals *end;
    struct buffer output, stderr_tail, perf_rows, perf_messages, files;
    ARRAY(struct sent_line) lines;
};

/* Start from {0}; release with batch_free. */
struct batch {
    struct buffer jobs, replies;
    size_t read_to;
    struct job_report report;
};

void batch_add(struct batch *batch, const struct job *job);
/* After the launcher has executed them: the reports in the jobs' order, then NULL. The launcher may have stopped early.
 */
const struct job_report *batch_next(struct batch *batch);
void batch_free(struct batch *batch);

/* Fails with why the job, which ran `command`, did not succeed, and with the end of its stderr. `role` is "the
 * workload", "the setup command" or the like. */
bool job_error(const struct job_report *report, const struct job *job, const char *role, const char *command,
               struct error *err);

#endif

/* execute.h: one job inside the launcher, from opening its counters to its result. */
#ifndef BENCHDB_MEASURE_LAUNCH_EXECUTE_H
#define BENCHDB_MEASURE_LAUNCH_EXECUTE_H

#include "measure/launch/attached_perf.h"
#include "measure/launch/channel.h"
#include "measure/launch/drain.h"
#include "measure/launch/leftovers.h"
#include "measure/launch/peak_memory.h"

/* What executions share. It lasts as long as the launcher. */
struct executor {
    int control_fd, child_signal_fd, null_fd, gate_fd;
    struct replies replies;
    struct drain output, errors;
    struct channel channel;
    struct buffer counter_fds, totals;
    struct residents residents;
    struct spawn spawn;
    struct attached_perf perf;
    struct memory_watch memory;
};

/* Adds all of the job's replies, and returns its result too. */
struct job_result execute_job(struct executor *executor, const struct job *job);

#endif

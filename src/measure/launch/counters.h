/* counters.h: perf_event_open, for one execution at a time. */
#ifndef BENCHDB_MEASURE_LAUNCH_COUNTERS_H
#define BENCHDB_MEASURE_LAUNCH_COUNTERS_H

#include "measure/launch/job.h"

/* Opens a counter that is off. One with a cpu of -1 comes on in the next child to exec. -1 and errno on failure. */
int counter_open(const struct counter_spec *spec, int leader_fd);

/* Each execution needs fresh ones: reused, they give stale values without an error. One that fails to open reads as
 * never enabled. `fds` has room for the job's counters. */
void counters_open(const struct job *job, int *fds);
/* Switches those that are bound to a CPU. */
void counters_switch(const struct job *job, const int *fds, bool on);
void counters_read(const struct job *job, const int *fds, struct reading *readings);
void counters_close(const struct job *job, const int *fds);

#endif

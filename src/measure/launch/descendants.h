/* descendants.h: the processes below one, as /proc lists them. */
#ifndef BENCHDB_MEASURE_LAUNCH_DESCENDANTS_H
#define BENCHDB_MEASURE_LAUNCH_DESCENDANTS_H

#include <sys/types.h>

#include "measure/launch/job.h"

/* Visits the children of the process's main thread, and counts them. */
size_t visit_children(pid_t pid, void (*visit)(pid_t child, void *context), void *context);
/* Adds the CPU time so far of a process and all below it. The system part moves in clock ticks. */
void add_cpu_time(pid_t pid, struct totals *totals);
double cpu_seconds_below(pid_t pid);
/* Kills everything below this process, which must be a subreaper. */
void kill_descendants(void);
/* The same, and ends this process. */
_Noreturn void exit_with_descendants(void);

#endif

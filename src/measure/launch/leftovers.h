/* leftovers.h: the processes that a job leaves running. They become the launcher's children, as it is a subreaper. */
#ifndef BENCHDB_MEASURE_LAUNCH_LEFTOVERS_H
#define BENCHDB_MEASURE_LAUNCH_LEFTOVERS_H

#include <sys/types.h>

#include "base/memory.h"

/* Those that are no part of any execution, such as a server from the setup. Start from {0}. */
struct residents {
    pid_t *items;
    size_t count, capacity;
};

/* Makes residents of all present children. */
void residents_admit(struct residents *residents);
/* For a child that was reaped. Returns whether it was a resident. */
bool residents_forget(struct residents *residents, pid_t pid);

/* What tells the launcher's children that a workload started from the rest. */
struct workload_children {
    const struct residents *residents;
    pid_t leader; /* of its process group */
    pid_t other;  /* one more that is not its */
};

bool workload_started(struct workload_children workload, pid_t child);
bool workload_has_leftovers(struct workload_children workload);
/* Asks all that is below this process to end, and kills what has not after a second. */
void end_leftovers(struct residents *residents);

#endif

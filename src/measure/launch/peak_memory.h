/* peak_memory.h: the most that an execution's processes hold at one time, shared pages counted once.
 *
 * A glance at the kernel's counters gives a least value: each program's anonymous memory, what each fork has added to
 * what it inherited, and the largest set of mapped pages. Only a walk of the page tables sees the rest, so one follows
 * where the rest could matter. Each kind of look gets a fixed share of the time. */
#ifndef BENCHDB_MEASURE_LAUNCH_PEAK_MEMORY_H
#define BENCHDB_MEASURE_LAUNCH_PEAK_MEMORY_H

#include "measure/launch/process_tree.h"

/* Start from {0}; it lasts as long as the launcher. */
struct memory_watch {
    double next_glance; /* in steady seconds */
    int64_t peak;       /* bytes; 0 until several processes were seen at once */
    int64_t suspected;  /* what it may have been, if forks copied pages that no walk has seen */

    struct process_tree now, before;
    double started, walk_seconds;
    int64_t walked, unexplained_faults; /* the latest walk's bytes, and since then faults that added no page */
};

/* An execution begins; one that is not `wanted` is never looked at. */
void memory_watch_start(struct memory_watch *watch, bool wanted);
/* Call at next_glance. */
void memory_watch_glance(struct memory_watch *watch, struct workload_children workload);

#endif

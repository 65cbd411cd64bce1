/* process_tree.h: an execution's live processes, as /proc shows them. It is read while the workload is timed, and with
 * no printf, which would touch enough of the C library to raise every later workload's max-rss. */
#ifndef BENCHDB_MEASURE_LAUNCH_PROCESS_TREE_H
#define BENCHDB_MEASURE_LAUNCH_PROCESS_TREE_H

#include <stdint.h>
#include <sys/types.h>

#include "measure/launch/leftovers.h"

/* Sizes are in pages. */
struct tree_process {
    pid_t pid, parent;
    bool is_fork; /* it has not called exec */
    int64_t threads, faults;
    int64_t resident, mapped; /* the second is the part that files and shared memory back */

    /* For the caller. */
    int64_t most_resident, inherited;
};

/* A parent comes before its children. */
struct process_tree {
    struct tree_process *items;
    size_t count, capacity;
};

/* A workload's first process, what it has orphaned to this one, and all below those. */
void process_tree_read(struct process_tree *tree, struct workload_children workload);
/* NULL if it is not there. */
const struct tree_process *process_tree_find(const struct process_tree *tree, pid_t pid);
/* Reads `resident` and `mapped` again. They are 0 once it has ended. */
void process_read_size(struct tree_process *process);
/* Its resident bytes, with each page divided among those who share it. The kernel walks its page tables for this. */
int64_t process_proportional_bytes(pid_t pid);

#endif

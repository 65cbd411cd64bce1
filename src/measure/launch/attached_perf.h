/* attached_perf.h: a perf stat that counts a workload which the launcher holds just before its exec.
 *
 * Left to start the workload, perf would change its environment and sometimes lose its exit status. */
#ifndef BENCHDB_MEASURE_LAUNCH_ATTACHED_PERF_H
#define BENCHDB_MEASURE_LAUNCH_ATTACHED_PERF_H

#include "measure/launch/replies.h"
#include "measure/launch/spawn.h"

struct attached_perf {
    pid_t pid; /* 0 once the launcher has reaped it */
    int control_fd, rows_fd, messages_fd;
    struct spawn spawn;
    ARRAY(const char *) argv;
    char target[16];
};

/* Returns once perf counts or has given up, or `cancel_fd` becomes readable. Always follow with attached_perf_stop. */
void attached_perf_start(struct attached_perf *perf, const struct job *job, pid_t workload, int null_fd, int cancel_fd);
/* Ends perf, and adds its rows and its messages to the replies. */
void attached_perf_stop(struct attached_perf *perf, int cancel_fd, struct replies *replies);

#endif

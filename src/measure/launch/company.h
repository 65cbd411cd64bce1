/* company.h: jobs that run at the same moment. Each gets a copy of the launcher, with pipes and orphans of its own,
 * while the launcher passes signals on and looks at which of their threads want a CPU. */
#ifndef BENCHDB_MEASURE_LAUNCH_COMPANY_H
#define BENCHDB_MEASURE_LAUNCH_COMPANY_H

#include "measure/launch/execute.h"

struct companion {
    pid_t pid;
    int control_fd, replies_fd;
    double waiting_seconds, parallel_seconds;
};

/* Start from {0}. */
struct company {
    ARRAY(struct companion) members;
};

/* Starts the job, and returns at once. */
void company_start(struct company *company, struct executor *executor, const struct job *job);
/* Waits for all that were started, and adds their replies in that order. */
void company_finish(struct company *company, struct executor *executor);

#endif

/* drain.h: a pipe for workloads' output. It is emptied a few milliseconds apart, not at each write, since waking the
 * launcher costs the writer time. It outlives an execution, so a daemon that holds it delays nothing. */
#ifndef BENCHDB_MEASURE_LAUNCH_DRAIN_H
#define BENCHDB_MEASURE_LAUNCH_DRAIN_H

#include "measure/launch/replies.h"

enum { DRAIN_TAIL_BYTES = 2048 };

struct drain {
    int read_fd, write_fd;
    double rests_until; /* steady seconds; do not poll it before */
    size_t total;       /* since drain_reset */
    size_t head_limit;  /* this much of the beginning goes to the replies, as REPLY_OUTPUT */
    bool echoes;        /* to echo_fd */
    int echo_fd;
    size_t tail_length;
    char tail[DRAIN_TAIL_BYTES];
};

bool drain_open(struct drain *drain, int echo_fd);
void drain_reset(struct drain *drain, size_t head_limit);
/* Reads what the pipe holds. Never blocks. */
void drain_read(struct drain *drain, struct replies *replies);

#endif

/* channel.h: the launcher's end of $BENCHDB_FD. It cuts what arrives into lines and never blocks. */
#ifndef BENCHDB_MEASURE_LAUNCH_CHANNEL_H
#define BENCHDB_MEASURE_LAUNCH_CHANNEL_H

#include <stdbool.h>
#include <stddef.h>

#include "measure/launch/message.h"

struct channel {
    int fd, workload_fd;
    bool used, ended;
    size_t length;
    char line[MESSAGE_LIMIT + 2]; /* a longer line is cut to one byte over the limit */
};

/* Makes sure that nothing is left over from an earlier execution. Start from {.used = true} and fds of -1. */
bool channel_renew(struct channel *channel);
/* Hands over the lines that have arrived, a bounded amount at a time, and says whether there may be more. */
bool channel_read(struct channel *channel, void (*on_line)(void *context, const char *line), void *context);
/* Once the workload has ended: the remaining lines, and one that lacks its line break. */
void channel_finish(struct channel *channel, void (*on_line)(void *context, const char *line), void *context);
void channel_answer(const struct channel *channel);

#endif

/* pipe.h: output whose reader may leave, as `head` does. */
#ifndef BENCHDB_BASE_PIPE_H
#define BENCHDB_BASE_PIPE_H

#include <poll.h>
#include <stdbool.h>
#include <sys/stat.h>

static inline bool is_pipe(int fd)
{
    struct stat status;
    return fstat(fd, &status) == 0 && S_ISFIFO(status.st_mode);
}

static inline bool reader_has_left(int fd)
{
    struct pollfd state = {.fd = fd};
    return poll(&state, 1, 0) == 1 && (state.revents & (POLLERR | POLLHUP));
}

#endif

/* capture.h: the output of a tool that is not being measured, such as git. */
#ifndef BENCHDB_BASE_CAPTURE_H
#define BENCHDB_BASE_CAPTURE_H

#include <sys/types.h>

#include "base/buffer.h"

struct capture {
    pid_t pid;
    int start_errno; /* why it could not be started, or 0 */
    int out_fd, err_fd;
    struct buffer out, err; /* filled by capture_wait */
};

/* Starts argv, found on PATH, in the C locale and with an empty stdin. Follow with capture_wait and capture_free. */
struct capture capture_start(const char *const *argv);
/* The same, reading stdin from where this descriptor stands. */
struct capture capture_start_on(const char *const *argv, int input_fd);
/* Whether it ran and exited with 0. */
bool capture_wait(struct capture *capture);
void capture_free(struct capture *capture);

#endif

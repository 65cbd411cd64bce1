/* spawn.h: starts a program in a process group of its own, sharing the launcher's memory until its exec. */
#ifndef BENCHDB_MEASURE_LAUNCH_SPAWN_H
#define BENCHDB_MEASURE_LAUNCH_SPAWN_H

#include <stdalign.h>
#include <sys/resource.h>
#include <sys/types.h>
#include <time.h>

#include "base/memory.h"

/* Must stay untouched until the child has ended. */
struct spawn {
    const char *path, *folder;
    char *const *argv;
    ARRAY(char *) environment;
    int fds[4];                      /* stdin, stdout, stderr and CHANNEL_FD; -1 leaves one as it is */
    int gate;                        /* an eventfd that the child waits for before its exec; -1 for none */
    const struct rlimit *file_limit; /* to restore, or NULL */

    /* Written by the child. */
    struct timespec started;
    int exec_errno;
    alignas(16) char stack[1 << 15];
};

/* The inherited environment, overridden by `variables` (which end with NULL) and by `extra`, if that is not NULL.
 * Set the folder first: one that is not empty is another checkout, where git's repository variables do not hold. */
void spawn_set_environment(struct spawn *spawn, char *const *variables, const char *extra);
/* -1 and errno on failure. A failed exec shows in exec_errno once the child has ended. */
pid_t spawn_start(struct spawn *spawn);

#endif

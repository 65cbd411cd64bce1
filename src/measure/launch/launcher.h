/* launcher.h: the small process that starts, times and counts every workload.
 *
 * A child's peak memory starts at its parent's, so start the launcher before SQLite is opened. One serves any number
 * of sessions. If benchdb dies, the launcher ends everything that it started. */
#ifndef BENCHDB_MEASURE_LAUNCH_LAUNCHER_H
#define BENCHDB_MEASURE_LAUNCH_LAUNCHER_H

#include "base/error.h"

struct batch;

/* What a session needs of it. */
struct launcher {
    /* Executes and removes the batch's jobs; read the reports with batch_next. Stops after a job that fails, and
     * executes nothing if an interruption came since launcher_acknowledge. Calls on_wait, if not NULL, each second.
     * Fails only if the launcher is gone. */
    bool (*execute)(struct launcher *launcher, struct batch *batch, void (*on_wait)(void *context), void *context,
                    struct error *err);
    int acknowledged; /* interruptions */
    int pid;
};

/* From now on SIGINT, SIGTERM, SIGHUP and SIGQUIT end the workload, not benchdb: see launcher_interruption.
 * Returns NULL on failure. Release with launcher_stop. */
struct launcher *launcher_start(struct error *err);
/* Also ends all that jobs left running. Accepts NULL. */
void launcher_stop(struct launcher *launcher);

/* Lets jobs run again after an interruption, for cleaning up. */
void launcher_acknowledge(struct launcher *launcher);

/* The signal that asked benchdb to stop, or 0. Save, print, and then end with it. */
int launcher_interruption(void);

#endif

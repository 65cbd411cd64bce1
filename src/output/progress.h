/* progress.h: one line on stderr that follows a session, if that is a terminal. */
#ifndef BENCHDB_PROGRESS_H
#define BENCHDB_PROGRESS_H

#include "measure/session/session.h"

struct progress {
    char note[160];                 /* the caller's own text, such as the estimate so far; may change at any time */
    double expected_seconds;        /* for an open-ended plan: how long all of it should take; else 0 */
    void (*refresh)(void *context); /* if set, called before each drawing, to fill in the two above */
    void *context;
    double drawn; /* when, in steady seconds; 0 while the line is not visible */
};

/* Does nothing unless stderr is a terminal. */
struct session_observer progress_observer(struct progress *progress);
/* Call before printing anything else. The line comes back with the next update. */
void progress_clear(struct progress *progress);

#endif

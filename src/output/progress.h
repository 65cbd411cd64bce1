/* progress.h: one line on stderr that follows a session, if that is a terminal. */
#ifndef BENCHDB_OUTPUT_PROGRESS_H
#define BENCHDB_OUTPUT_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

struct progress {
    char note[160];                 /* the caller's own text, such as the estimate so far; may change at any time */
    double expected_seconds;        /* for an open-ended plan: how long all of it should take; else 0 */
    void (*refresh)(void *context); /* if set, called before each drawing, to fill in the two above */
    void *context;
    double drawn; /* when, in steady seconds; 0 while the line is not visible */
};

/* Whether stderr is a terminal that can redraw a line. */
bool progress_can_be_drawn(void);
/* Of executions and seconds; what is left may be NaN. */
void progress_draw(struct progress *progress, size_t done, size_t planned, double elapsed, double seconds_left);
/* Call before printing anything else. The line comes back with the next update. */
void progress_clear(struct progress *progress);

#endif

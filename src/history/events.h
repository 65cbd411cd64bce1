/* events.h: the changes that came with one range of commits on one machine. */
#ifndef BENCHDB_HISTORY_EVENTS_H
#define BENCHDB_HISTORY_EVENTS_H

#include "history/annotated.h"

struct history_event {
    const struct change_point *anchor;         /* the most surely placed of them, whose runs stand for all */
    ARRAY(const struct change_point *) points; /* biggest first, and all of one kind but for echoes */
    size_t together;                           /* the most benchmarks whose primary metric went the same way */
    size_t measured;                           /* the benchmarks that were measured there, if several moved */
    bool looks_like_machine;
    char *machine_change; /* "kernel: 6.1 to 6.5", if that was recorded; else NULL */
};

/* Fills the events of the change points, biggest first. */
void find_events(struct annotated_history *annotated);
/* Sets machine_change from the facts of the runs before and after it. */
void event_name_machine_change(struct history_event *event, const struct pairs *before, const struct pairs *after);
void events_free(struct annotated_history *annotated);

#endif

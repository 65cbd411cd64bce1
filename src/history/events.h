/* events.h: the changes that came with one range of commits on one machine. */
#ifndef BENCHDB_HISTORY_EVENTS_H
#define BENCHDB_HISTORY_EVENTS_H

#include "history/annotated.h"

struct history_event {
    const struct change_point *anchor;         /* the most surely placed of them, whose runs stand for all */
    ARRAY(const struct change_point *) points; /* in the order to show; of one kind but for echoes */
    size_t together;                           /* the most benchmarks whose primary metric went the same way */
    size_t measured;                           /* the benchmarks that were measured there, if several moved */
    bool most_got_worse;
    bool looks_like_machine;
    char *machine_change; /* "kernel: 6.1 to 6.5", if that was recorded; else NULL */
};

/* Fills the events of the change points: the biggest lasting change first, and those of one range side by side. */
void find_events(struct annotated_history *annotated);
/* Whether it is a step that went the way of an event that looks like a change of machine. */
bool change_point_went_with_machine(const struct annotated_history *annotated, const struct change_point *point);
/* Whether it was found at another range of commits than its event's. */
bool change_point_was_drawn_in(const struct annotated_history *annotated, const struct change_point *point);
/* "kernel: 6.1 to 6.5" for the facts that both runs have, or NULL if they agree. The caller frees it. */
char *machine_difference(const struct pairs *before, const struct pairs *after);
void events_free(struct annotated_history *annotated);

#endif

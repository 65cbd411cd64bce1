/* course.h: what is left of each step of a series today, and how far the series has come. */
#ifndef BENCHDB_HISTORY_COURSE_H
#define BENCHDB_HISTORY_COURSE_H

#include "history/changes.h"
#include "model/history.h"

enum fate {
    FATE_LASTING,
    FATE_UNDONE,      /* later steps took it back */
    FATE_UNDOING,     /* it only goes back towards an earlier level */
    FATE_UNCONFIRMED, /* the newest run is out of line */
};

extern const char *const fate_names[];

struct remainder {
    enum fate fate;
    double before, after; /* FATE_LASTING: the part of the step that is left; else all of it */
};

struct course {
    struct remainder *remainders; /* one for each change; the caller frees them */
    double threshold;
    bool has_moved;
    /* If so: to today's level from the best earlier one if that was better, else from the first. It is placed at the
     * step that left that level. */
    struct change net;
};

/* Only the steps at recent runs count. */
struct course course_of(const struct history_series *series, const struct series_changes *changes, double threshold);

#endif

/* standing.h: how each benchmark stands now, after all its changes, on every machine and in every metric. */
#ifndef BENCHDB_HISTORY_STANDING_H
#define BENCHDB_HISTORY_STANDING_H

#include "history/annotated.h"

enum fate {
    FATE_LASTING,
    FATE_UNDONE,      /* a later step took it back */
    FATE_UNDOING,     /* it only returns to an earlier level */
    FATE_UNCONFIRMED, /* the newest run is out of line */
};

/* The most pressing comes last. */
enum standing_kind {
    STANDING_UNJUDGED,
    STANDING_STEADY,
    STANDING_REVERTED,
    STANDING_OUT_OF_LINE,
    STANDING_VANISHED,
    STANDING_BETTER,
    STANDING_CHANGED,
    STANDING_WORSE,
    STANDING_FAILED,
};

extern const char *const fate_names[], *const standing_names[];

struct standing {
    enum standing_kind kind;
    const struct change_point *point; /* the change that says so, or NULL */
    const struct run *run;            /* where it failed or, whatever its kind, was missed; else NULL */
};

/* Release with standings_free. */
struct standings {
    struct name_set benchmarks;
    ARRAY(struct standing) of_benchmarks; /* numbered as the names are */
    enum fate *fates;                     /* one for each change point */
};

/* Of the benchmarks with a recent run. Failures are known only if the history was read with its attempts. */
struct standings standings_of(const struct annotated_history *annotated);
void standings_free(struct standings *standings);

/* Whether it is recent, and its machine has measured no later commit. */
bool failure_is_current(const struct annotated_history *annotated, const struct history_failure *failure);

#endif

/* standing.h: how each benchmark stands now, after all its changes, on every machine and in every metric. */
#ifndef BENCHDB_HISTORY_STANDING_H
#define BENCHDB_HISTORY_STANDING_H

#include "history/annotated.h"

/* The most pressing comes last. */
enum standing_kind {
    STANDING_ELSEWHERE, /* it is only on other branches than the main one */
    STANDING_RETIRED,
    STANDING_UNJUDGED,
    STANDING_STEADY,
    STANDING_REVERTED,
    STANDING_OUT_OF_LINE,
    STANDING_MACHINE, /* it has moved, but not without what looks like a change of machine */
    STANDING_BETTER,
    STANDING_CHANGED,
    STANDING_VANISHED,
    STANDING_WORSE,
    STANDING_FAILED,
};

extern const char *const standing_names[];

struct standing {
    enum standing_kind kind;
    const struct history_series *series; /* the one that has moved or is out of line, or NULL */
    struct change change;                /* of that series, up to today */
    const struct run *run;               /* where it failed or, whatever its kind, was missed; else NULL */
    bool has_failed;                     /* in that run */
};

/* Release with standings_free. */
struct standings {
    struct name_set benchmarks;
    ARRAY(struct standing) of_benchmarks; /* numbered as the names are */
};

/* Of the benchmarks with a recent run. Failures are known only if the history was read with its attempts. */
struct standings standings_of(const struct annotated_history *annotated);
void standings_free(struct standings *standings);

/* Whether it is recent, and its machine has measured no later commit. */
bool failure_is_current(const struct annotated_history *annotated, const struct history_failure *failure);

#endif

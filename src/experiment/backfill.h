/* backfill.h: `run --revs`, which measures the commits that a history lacks. */
#ifndef BENCHDB_EXPERIMENT_BACKFILL_H
#define BENCHDB_EXPERIMENT_BACKFILL_H

#include "experiment/build.h"

/* Start from {0} with the side; release with backfill_free, after the launcher has stopped. */
struct backfill {
    struct side side;
    struct strings commits; /* in the order of the work, the newest first */
    char *branch, *machine;
    struct name_set benchmarks;
    struct worktree worktree;
};

/* Picks every Nth commit of the range, counted from its end, and finds the faults of the side. */
bool backfill_plan(struct backfill *backfill, const struct experiment_settings *settings, const char *range,
                   int64_t every, struct error *err);
/* Prints a row for each commit. One that does not build or run is skipped, but if that is the newest, this fails in the
 * end. A dry run needs no launcher, and no store if there is no file. */
bool backfill_measure(struct backfill *backfill, const struct experiment *experiment, struct error *err);
void backfill_free(struct backfill *backfill);

#endif

/* ab.h: several commands, or one at several revisions, measured in turns. */
#ifndef BENCHDB_EXPERIMENT_AB_H
#define BENCHDB_EXPERIMENT_AB_H

#include "experiment/build.h"

#define MOST_SIDES 26 /* each is named by a letter */

/* Start from {0}; release with lineup_free, after the launcher has stopped. */
struct lineup {
    struct side sides[MOST_SIDES];
    struct recipe recipes[MOST_SIDES];
    size_t count;
    struct revisions revisions; /* one for each side, or none */
    struct worktree worktrees[MOST_SIDES];
};

/* Builds the revisions, and goes on as measure_in_turns does. */
bool measure_lineup(const struct experiment *experiment, struct lineup *lineup, struct comparisons *comparisons,
                    struct error *err);
void lineup_free(struct lineup *lineup);

#endif

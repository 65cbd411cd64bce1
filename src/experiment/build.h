/* build.h: a revision, checked out and built, as a side to measure. */
#ifndef BENCHDB_EXPERIMENT_BUILD_H
#define BENCHDB_EXPERIMENT_BUILD_H

#include "experiment/experiment.h"
#include "git/worktree.h"

/* Runs the build command, if there is one, in the side's folder. Fails as build_revision does. */
bool run_build(const struct experiment *experiment, const struct side *side, struct error *err);
/* Fails with EXIT_WORKLOAD if the build command does, which may be for an interruption: ask launcher_interruption.
 * Release the worktree with worktree_remove either way, after the launcher has stopped. */
bool build_revision(const struct experiment *experiment, const struct revision *revision, struct worktree *worktree,
                    struct error *err);
/* Sets the side's folder, variable and git facts, which the worktree keeps owning. */
void worktree_place_side(const struct worktree *worktree, struct side *side);

#endif

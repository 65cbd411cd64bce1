/* worktree.h: a revision checked out in a temporary git worktree, submodules included, and built there. The user's work
 * tree and index are only read. */
#ifndef BENCHDB_WORKTREE_H
#define BENCHDB_WORKTREE_H

#include "measure/launch/launcher.h"
#include "git/revisions.h"
#include "measure/session/side.h"

/* Start from {0}. Always release with worktree_remove. */
struct worktree {
    char *root;     /* the temporary folder */
    char *folder;   /* in it, the counterpart of the current folder */
    char *variable; /* BENCHDB_SOURCE=the top of the user's work tree */
    struct git_facts git;
    struct strings registered; /* pairs of a repository and its worktree here */
};

bool worktree_create(struct worktree *worktree, const struct revision *revision, struct error *err);
/* Runs a shell command in the worktree's folder. Fails with EXIT_WORKLOAD if that does not succeed, which may be for an
 * interruption: ask launcher_interruption. A NULL command only checks that the folder is there. */
bool worktree_build(const struct worktree *worktree, struct launcher *launcher, const char *command, bool show_output,
                    struct error *err);
/* Sets the side's folder, variable and git facts, which the worktree keeps owning. */
void worktree_place_side(const struct worktree *worktree, struct side *side);
/* Deletes it and makes git forget it. Leaves it {0}. */
void worktree_remove(struct worktree *worktree);

#endif

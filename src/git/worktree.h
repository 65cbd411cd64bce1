/* worktree.h: a revision checked out in a temporary git worktree, submodules included. The user's work
 * tree and index are only read. */
#ifndef BENCHDB_GIT_WORKTREE_H
#define BENCHDB_GIT_WORKTREE_H

#include "git/git.h"
#include "git/revisions.h"

/* Start from {0}. Always release with worktree_remove. */
struct worktree {
    char *root;     /* the temporary folder */
    char *folder;   /* in it, the counterpart of the current folder */
    char *variable; /* BENCHDB_SOURCE=the top of the user's work tree */
    struct git_facts git;
    struct strings registered; /* pairs of a repository and its worktree here */
};

bool worktree_create(struct worktree *worktree, const struct revision *revision, struct error *err);
/* Deletes it and makes git forget it. Leaves it {0}. */
void worktree_remove(struct worktree *worktree);

#endif

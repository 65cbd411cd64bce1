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
    /* May be set before worktree_create: what the builds of other revisions made. Uncommitted work goes without such
     * binaries, so that its own build must make them. */
    const struct name_set *products;
    time_t created;
};

bool worktree_create(struct worktree *worktree, const struct revision *revision, struct error *err);
/* Adds the paths, from its root, of the files that git does not track. */
bool worktree_list_products(const struct worktree *worktree, struct name_set *products, struct error *err);
/* Deletes it and makes git forget it. Leaves it {0}. */
void worktree_remove(struct worktree *worktree);

#endif

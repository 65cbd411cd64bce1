/* branches.h: which branch a commit belongs to. */
#ifndef BENCHDB_GIT_BRANCHES_H
#define BENCHDB_GIT_BRANCHES_H

/* For a commit that was not reached through a branch: the default branch if that holds it, else the holder whose tip
 * is oldest. Remote branches count, without the remote's name. "(detached)" if there are branches and none holds it;
 * NULL if there are none. The caller frees it. */
char *git_branch_holding(const char *folder, const char *commit);
/* The branch that a revision's name stands for, without a remote's name; else NULL. The caller frees it. */
char *git_branch_named(const char *name);

#endif

/* lineage.h: how commits are related, in the repository around the current folder. */
#ifndef BENCHDB_GIT_LINEAGE_H
#define BENCHDB_GIT_LINEAGE_H

#include "git/revisions.h"

/* Appends, oldest first, the first-parent commits of A..B, which are those after A, or the one commit that the text
 * names. `branch` gets the branch that they are on, or NULL; the caller frees it. */
bool commits_of_range(const char *text, struct strings *commits, char **branch, struct error *err);
/* Both are full hashes. A commit is its own ancestor. */
bool is_ancestor(const char *older, const char *newer);

#endif

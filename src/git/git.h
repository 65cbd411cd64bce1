/* git.h: what git says about a work tree. A NULL folder is the current one. */
#ifndef BENCHDB_GIT_GIT_H
#define BENCHDB_GIT_GIT_H

#include <stdio.h>

#include "base/buffer.h"
#include "base/names.h"
#include "model/sink.h"

struct git_facts {
    char *commit;       /* NULL outside a work tree, or before its first commit */
    char *branch;       /* when detached, the one that holds the commit */
    double commit_time; /* Unix seconds */
    bool dirty;         /* tracked files only, the database apart */
    char *failure;      /* why a work tree's facts are missing, in git's words; else NULL */
};

/* The top of the work tree around the folder, or NULL; found without starting git. The caller frees it. */
char *git_work_tree_root(const char *folder);

/* What cannot be found out stays empty. Release with git_facts_free. */
struct git_facts git_read_facts(const char *folder);
void git_record_facts(const struct git_facts *facts, struct run *run);
/* Gives the run a caveat if the facts hold a failure. */
void git_record_failure(const struct git_facts *facts, struct run *run);
void git_facts_free(struct git_facts *facts);

/* The full hash of the commit that a revision names; the caller frees it. NULL, as bad input, if there is none. */
char *git_resolve_commit(const char *folder, const char *revision, struct error *err);

/* Runs git with these arguments, which end with NULL. Returns its stdout without the last line break, which the caller
 * frees, or NULL with git's own message as bad input. */
char *git_output(const char *folder, const char *const *arguments, struct error *err);

/* The same for a command with -z: appends each entry of its output. */
bool git_entries(const char *folder, const char *const *arguments, struct strings *entries, struct error *err);
/* The same here, with all of a seekable file on stdin. Replaces `output` with its stdout. */
bool git_filter(const char *const *arguments, FILE *input, struct buffer *output, struct error *err);
/* Unix seconds, or 0 if unknown. Commits that share a second, as after a rebase, are put a millisecond apart, so that
 * their order does not depend on when they were measured. */
double git_commit_time(const char *folder, const char *commit);

#endif

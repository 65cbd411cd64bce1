/* revisions.h: the commits that a user names, in the repository around the current folder. All fail as bad input, and
 * in a shallow clone the message has the `git fetch` that would help. */
#ifndef BENCHDB_GIT_REVISIONS_H
#define BENCHDB_GIT_REVISIONS_H

#include "base/names.h"

struct revision {
    char *name; /* for people */
    char *commit;
    bool uncommitted; /* the work tree as it is, on top of that commit */
};

struct revisions {
    ARRAY(struct revision) list;
};

/* Appends one revision: anything that git takes, or "." for uncommitted work. "main" may stand for "origin/main". */
bool revisions_add(struct revisions *revisions, const char *name, struct error *err);
/* Appends each of a list with commas. "A...B" is two: the merge base of A and B, then B. */
bool revisions_parse(struct revisions *revisions, const char *text, struct error *err);
void revisions_free(struct revisions *revisions);

/* Appends the commits from `oldest` to `newest`, both included, along first parents. */
bool commits_between(const struct revision *oldest, const struct revision *newest, struct strings *commits,
                     struct error *err);

#endif

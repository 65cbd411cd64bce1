/* database.h: the commands' way to the store and to the runs that a user names. */
#ifndef BENCHDB_CLI_DATABASE_H
#define BENCHDB_CLI_DATABASE_H

#include "cli/command.h"
#include "experiment/references.h"

/* The path from --db (NULL if not given), $BENCHDB_DB or the git work tree, which is guarded from here on. The caller
 * frees it. */
bool locate_database(const char *option, char **path, struct error *err);
/* The path, if another command would not find it without --db; else NULL. */
const char *named_database(const struct invocation *call);
/* Opens the invocation's database; a long wait for a lock is announced, and git is made to ignore the default one.
 * Release with store_close. */
struct store *open_database(const struct invocation *call, enum store_access access, struct error *err);

/* Refuses a label that could be read as another kind of reference. */
bool check_label(const char *label, struct error *err);
/* Checks the key=value items of --tag. */
bool check_tags(const struct strings *tags, struct error *err);

#endif

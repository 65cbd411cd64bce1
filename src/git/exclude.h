/* exclude.h: makes git ignore a database, through the repository's info/exclude, which is never tracked. */
#ifndef BENCHDB_GIT_EXCLUDE_H
#define BENCHDB_GIT_EXCLUDE_H

#include "base/error.h"

/* Adds the file `name` at the top of the work tree `root`, and its side files, but for those that have a line there
 * already. Fails only if the database is left neither ignored nor tracked. */
bool git_exclude_database(const char *root, const char *name, struct error *err);

#endif

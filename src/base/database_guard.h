/* database_guard.h: keeps all but SQLite away from the database and its side files.
 *
 * Closing any descriptor of a file drops every POSIX lock that the process holds on it, and other writers then corrupt
 * it. So a file that a user names, or that is found in a user's folder, is opened through this guard. */
#ifndef BENCHDB_BASE_DATABASE_GUARD_H
#define BENCHDB_BASE_DATABASE_GUARD_H

#include "base/error.h"

/* What follows the database's name in its own file and in each side file. Ends with NULL. */
extern const char *const database_suffixes[];

/* Holds for the whole process, as the locks do. The file need not exist yet. */
void guard_database(const char *path);
/* Whether the path leads to one of those files by any name or link, or to the place where one would be made. */
bool is_database_file(const char *path);
/* Opens for reading, with these further flags; a NULL path is a copy of stdin. -1, as bad input, on failure. */
int open_users_file(const char *path, int flags, struct error *err);

#endif

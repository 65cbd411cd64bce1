/* folders.h: copying and deleting in a temporary folder. Symbolic links are never followed. */
#ifndef BENCHDB_GIT_FOLDERS_H
#define BENCHDB_GIT_FOLDERS_H

#include <time.h>

#include "base/error.h"

/* Deletes a file, or a folder with all in it, as far as it can. */
void remove_tree(const char *path);
/* Makes to/path like from/path, which is a file, a link, or absent. Anything else is left out. */
bool mirror_file(const char *from, const char *to, const char *path, struct error *err);
/* Gives to/path the time of from/path, or `latest` if that is earlier. */
void backdate_file(const char *from, const char *to, const char *path, time_t latest);
/* Whether it has a NUL near its start, which is git's test too. */
bool is_binary_file(const char *path);

#endif

/* path.h: questions about files. */
#ifndef BENCHDB_BASE_PATH_H
#define BENCHDB_BASE_PATH_H

#include <stdbool.h>
#include <sys/stat.h>

#include "base/memory.h"

/* Where `path` is, seen from outside `folder`, which may be NULL. The caller frees it. */
static inline char *path_from(const char *folder, const char *path)
{
    return folder && *path != '/' ? xasprintf("%s/%s", folder, path) : xstrdup(path);
}

static inline bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

#endif

/* path.h: questions about files. */
#ifndef BENCHDB_BASE_PATH_H
#define BENCHDB_BASE_PATH_H

#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"

/* Where `path` is, seen from outside `folder`, which may be NULL. The caller frees it. */
static inline char *path_from(const char *folder, const char *path)
{
    return folder && *path != '/' ? xasprintf("%s/%s", folder, path) : xstrdup(path);
}

/* Whether the path is the folder's or leads through it, by their spelling. */
static inline bool is_below(const char *folder, const char *path)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/');
}

/* When the file last changed, by a time that no tool sets back. Unix seconds. */
static inline double change_time_of(const struct stat *status)
{
    return (double)status->st_ctim.tv_sec + (double)status->st_ctim.tv_nsec / 1e9;
}

/* 0 if the file is not there. */
static inline double change_time(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? change_time_of(&status) : 0;
}

static inline bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

#endif

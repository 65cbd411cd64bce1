/* path.h: questions about files. */
#ifndef BENCHDB_PATH_H
#define BENCHDB_PATH_H

#include <stdbool.h>
#include <sys/stat.h>

static inline bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

#endif

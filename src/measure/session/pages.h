/* pages.h: gives files new pages of memory.
 *
 * Two files with the same bytes are not equally fast to run: how each entered the page cache, and which pages it got
 * there, is worth several percent for as long as it stays. */
#ifndef BENCHDB_MEASURE_SESSION_PAGES_H
#define BENCHDB_MEASURE_SESSION_PAGES_H

#include <stdbool.h>
#include <sys/stat.h>

#include "base/memory.h"

struct cached_file {
    char *path;
    struct stat status; /* when it was added */
    off_t length;       /* of the part to redraw */
    int fd;             /* while it is redrawn */
};

/* Starts from {0}. */
struct cached_files {
    ARRAY(struct cached_file) list;
};

/* Passes over what is no readable regular file, or is in the list under any name. A large data file is redrawn now, and
 * not again. */
void cached_files_add(struct cached_files *files, const char *path);
/* Drops the files from the page cache and reads them back, each time in a new order. Where memory is a file's only
 * home, as on tmpfs, the kernel moves its pages instead. Pages that a process has mapped stay, and so do those of a
 * file that has been written to since it was added. Returns a file on tmpfs that the kernel would not move, or NULL. */
const char *cached_files_redraw(struct cached_files *files);
void cached_files_free(struct cached_files *files);

#endif

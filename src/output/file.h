/* file.h: a file that appears whole or not at all. */
#ifndef BENCHDB_OUTPUT_FILE_H
#define BENCHDB_OUTPUT_FILE_H

#include <stdio.h>

#include "base/error.h"

struct output_file {
    FILE *stream;
    char *path, *temporary_path;
    bool replaces; /* then the new file must be on the disk before the old one goes */
};

/* A NULL path or "-" is stdout. Fails at once if the place cannot be written or is the database's; an existing file
 * stays as it is. */
bool output_file_open(struct output_file *file, const char *path, struct error *err);
/* With `keep`, puts the file in its place, or fails; without, discards it and returns false, leaving err alone. */
bool output_file_close(struct output_file *file, bool keep, struct error *err);

#endif

/* files.h: small files of the kernel's, and files in memory. */
#ifndef BENCHDB_BASE_FILES_H
#define BENCHDB_BASE_FILES_H

#include "base/buffer.h"
#include "base/names.h"

/* The first 8 KiB at most of the file at the formatted path, without white space at the end. The caller frees it.
 * NULL, with errno set, if it cannot be read. */
char *read_small_file(const char *format, ...) PRINTF_LIKE(1);
/* Appends the names in the folder at the formatted path, sorted, but for those that start with a dot. */
void list_folder(struct strings *names, const char *format, ...) PRINTF_LIKE(2);
/* Appends all that a seekable file holds, wherever its offset is. */
bool read_whole_file(int fd, struct buffer *out);

#endif

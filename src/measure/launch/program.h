/* program.h: the file behind a command's first word. */
#ifndef BENCHDB_PROGRAM_H
#define BENCHDB_PROGRAM_H

/* The path to execute from inside `folder` (NULL for the current one), looking through `search` (NULL for $PATH) unless
 * the name has a slash. Empty if there is none. The caller frees it. */
char *find_program(const char *name, const char *search, const char *folder);
/* Where `path` is, seen from outside `folder`. The caller frees it. */
char *path_from(const char *folder, const char *path);
/* A hash of a regular file's content in hexadecimal, or NULL, as for the database. The caller frees it. */
char *hash_file(const char *path);

#endif

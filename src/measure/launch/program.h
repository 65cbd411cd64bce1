/* program.h: the file behind a command's first word. */
#ifndef BENCHDB_MEASURE_LAUNCH_PROGRAM_H
#define BENCHDB_MEASURE_LAUNCH_PROGRAM_H

/* The path to execute from inside `folder` (NULL for the current one), looking through `search` (NULL for $PATH) unless
 * the name has a slash. Empty if there is none. The caller frees it. */
char *find_program(const char *name, const char *search, const char *folder);

#endif

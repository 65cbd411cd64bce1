/* own_files.h: each revision must run its own code, not one file that all share. */
#ifndef BENCHDB_MEASURE_SESSION_OWN_FILES_H
#define BENCHDB_MEASURE_SESSION_OWN_FILES_H

#include "measure/session/workload.h"

/* For a workload in a revision's worktree: fails as bad input if its code comes from the user's work tree, from a place
 * that every revision's build writes to, or from PATH although the revision has that program. */
bool check_runs_own_files(const struct workload *workload, const struct fingerprint *fingerprint, struct error *err);
/* That of a script or a library. */
bool has_extension_of_code(const char *path);
/* Whether the file, which is at `place`, is a program, a script or a library. */
bool is_code_file(const struct fingerprinted_file *file, const char *place);

#endif

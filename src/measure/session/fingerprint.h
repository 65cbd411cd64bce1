/* fingerprint.h: finds and hashes the files that a workload runs. */
#ifndef BENCHDB_MEASURE_SESSION_FINGERPRINT_H
#define BENCHDB_MEASURE_SESSION_FINGERPRINT_H

#include "measure/session/workload.h"

/* What was found out, for the many workloads of a scan that share their files. Start from {0}, and clear it whenever
 * they may have changed. */
struct file_memo {
    struct name_set questions;
    struct strings answers;
};

void file_memo_clear(struct file_memo *memo);

/* Empty unless it is a regular file that can be read. The caller frees it. */
char *hash_file(const char *place);

/* Its executables, the shared libraries that they load from outside the system's folders, and the regular files that
 * its words or its input name. */
struct fingerprint take_fingerprint(const struct workload *workload, struct file_memo *memo);

#endif

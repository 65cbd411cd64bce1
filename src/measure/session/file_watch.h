/* file_watch.h: notices when a file that a session runs or reads is changed under it. */
#ifndef BENCHDB_MEASURE_SESSION_FILE_WATCH_H
#define BENCHDB_MEASURE_SESSION_FILE_WATCH_H

#include <sys/stat.h>

#include "measure/session/workload.h"

struct watched_file {
    char *hash;
    struct stat status;
    bool is_fixed;   /* a program that its session has no means to make */
    bool is_written; /* by the session itself, so it is no input */
};

/* Start from {0}. */
struct file_watch {
    struct name_set places;
    ARRAY(struct watched_file) files; /* in the order of the places */
};

enum writer { WRITER_NOBODY, WRITER_WORKLOAD, WRITER_FIXTURE };

void file_watch_add(struct file_watch *watch, const struct workload *workload, const struct fingerprint *fingerprint);
/* Fails, as the workload's fault, if a file's content changed since the last look, unless `writer` may have done that:
 * then it is watched no more. */
bool file_watch_look(struct file_watch *watch, enum writer writer, struct error *err);
/* A copy without the files that the session writes. Release with fingerprint_free. */
struct fingerprint file_watch_inputs(const struct file_watch *watch, const struct workload *workload,
                                     const struct fingerprint *fingerprint);
void file_watch_free(struct file_watch *watch);

#endif

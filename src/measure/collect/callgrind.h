/* callgrind.h: the files that valgrind's callgrind tool left of one execution. */
#ifndef BENCHDB_MEASURE_COLLECT_CALLGRIND_H
#define BENCHDB_MEASURE_COLLECT_CALLGRIND_H

#include <stdint.h>

#include "base/buffer.h"

/* Each is followed by a process id. */
#define CALLGRIND_COUNTS "counts."
#define CALLGRIND_LOG "log."

struct callgrind_file {
    const char *name, *text;
    const char *totals; /* its count, if it is a whole file of counts; else NULL */
};

/* Steps through a report's files; start from {0}. */
bool callgrind_next_file(const struct buffer *files, struct callgrind_file *file);

struct callgrind_totals {
    uint64_t instructions;
    size_t finished, unfinished;     /* processes */
    bool has_unseen_start;           /* of a process or a program: callgrind knows fork and exec only by their names */
    const char *log;                 /* the longest, or "" */
    const char *unknown_instruction; /* a log from where it complains of one, or NULL */
    bool died_of_it;
};

/* `files` is a report's; the totals point into it. */
struct callgrind_totals callgrind_add_up(const struct buffer *files);

#endif

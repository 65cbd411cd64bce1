/* backfill.h: what `run --revs` did with each commit. */
#ifndef BENCHDB_OUTPUT_BACKFILL_H
#define BENCHDB_OUTPUT_BACKFILL_H

#include <stddef.h>
#include <stdint.h>

#include "output/style.h"

struct filled_commit {
    char *commit;
    enum { FILL_PLANNED, FILL_KNOWN, FILL_MEASURED, FILL_SKIPPED, FILL_FAILED } outcome;
    int64_t run_id; /* 0 if no run was made */
};

/* People get only a count of those that were measured before. */
void print_backfill(const struct filled_commit *rows, size_t count, enum format format);

#endif

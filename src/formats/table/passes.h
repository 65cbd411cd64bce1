/* passes.h: the order in which to read a table's rows.
 *
 * A run's benchmarks stay in memory until its last row. Where many runs' rows are mixed, as in a history that is sorted
 * by benchmark, a few runs at a time are read in passes over the file. */
#ifndef BENCHDB_FORMATS_TABLE_PASSES_H
#define BENCHDB_FORMATS_TABLE_PASSES_H

#include "formats/table/records.h"

/* Successive rows of one run. */
struct stretch {
    struct input_place start;
    uint32_t run; /* its number, in order of appearance */
};

struct run_extent {
    uint32_t first_stretch, last_stretch, stretch_count, pass;
};

/* Start from {0}; release with table_passes_free. */
struct table_passes {
    ARRAY(struct stretch) stretches;
    ARRAY(struct run_extent) runs;
};

/* For every row, in the file's order. */
void table_passes_note_row(struct table_passes *passes, struct input_place start, size_t run);
/* Reads every row once, those of each run in their order. `end` is the offset after the last. */
bool table_passes_read(struct table_passes *passes, struct input *input, const struct table_header *header,
                       uint64_t end, table_row_reader *read, void *context, struct error *err);
void table_passes_free(struct table_passes *passes);

#endif

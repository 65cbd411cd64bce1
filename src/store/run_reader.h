/* run_reader.h: reads a run back. The work does not grow with the rest of the file. */
#ifndef BENCHDB_STORE_RUN_READER_H
#define BENCHDB_STORE_RUN_READER_H

#include "store/store.h"

/* Each includes those before it. */
enum run_detail {
    RUN_HEADER,     /* its own fields, but for those that describe its events */
    RUN_NOTES,      /* facts and tags */
    RUN_STATISTICS, /* caveats, benchmarks, series and ratios */
    RUN_OBSERVATIONS,
};

/* With `only`, it gets no other benchmark than that. NULL on failure. Release with run_free. */
struct run *store_read_run(struct store *store, int64_t run_id, enum run_detail detail, const char *only,
                           struct error *err);

#endif

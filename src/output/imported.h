/* imported.h: what `import` stored, on stdout. */
#ifndef BENCHDB_OUTPUT_IMPORTED_H
#define BENCHDB_OUTPUT_IMPORTED_H

#include "output/table.h"

struct imported_run {
    const char *file;
    char *format, *label, *machine, *commit;
    double time; /* of the commit, else of the run */
    int64_t id;
    uint64_t values;
    bool is_new;
};

struct imported_runs {
    struct imported_run *items;
    size_t count, capacity;
};

/* For people, many runs are summed up by machine. */
void print_imported_runs(const struct imported_runs *runs, enum format format);

#endif

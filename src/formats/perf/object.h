/* object.h: the lines of `perf stat -j`, each a JSON object. */
#ifndef BENCHDB_FORMATS_PERF_OBJECT_H
#define BENCHDB_FORMATS_PERF_OBJECT_H

#include "formats/document.h"
#include "formats/perf/row.h"

/* Start from {0}; release with perf_object_free. */
struct perf_object {
    struct json_tokener *tokener;
    struct json_object *parsed;
    struct buffer repaired, scope;
};

enum perf_line perf_object_parse(struct perf_object *object, const char *line, struct perf_row *row);
void perf_object_free(struct perf_object *object);

#endif

/* google_benchmark.h: Google Benchmark's rows, for a format that has copied them. */
#ifndef BENCHDB_FORMATS_GOOGLE_BENCHMARK_H
#define BENCHDB_FORMATS_GOOGLE_BENCHMARK_H

#include "formats/document.h"

/* The array is like "benchmarks" in its JSON. */
bool google_read_rows(struct import *import, struct json_object *array, struct error *err);

#endif

/* harness.h: the results that a benchmark harness printed on its stdout, with anything else around them. */
#ifndef BENCHDB_FORMATS_HARNESS_H
#define BENCHDB_FORMATS_HARNESS_H

#include <stddef.h>

#include "model/sink.h"

/* The harness's name for people ("Google Benchmark") if the text looks like its output, else NULL. The first few KiB
 * of the output are enough. */
const char *harness_recognise(const char *text, size_t length);

/* Adds the harness's benchmarks to the process, as its cases, with their values as samples of this execution; a harness
 * that repeats itself gives several. A benchmark that failed becomes a workload_failed caveat. The run's machine,
 * commit and time stay as they are. Fails, as bad input, if the text holds no results or is cut off. */
bool harness_read(const char *text, size_t length, struct benchmark *process, uint32_t execution, struct error *err);
/* Adds what the extractions, each METRIC[:UNIT]=REGEX, find in the text to the process itself. */
bool harness_extract(const char *text, size_t length, const struct strings *extractions, struct benchmark *process,
                     uint32_t execution, struct error *err);
/* Reads a file that it wrote, from this offset: with the extractions if there are any, else as harness_read does. */
bool harness_read_file(const char *path, uint64_t offset, const struct strings *extractions, struct benchmark *process,
                       uint32_t execution, struct error *err);

#endif

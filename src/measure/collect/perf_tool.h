/* perf_tool.h: the perf collector's trial of a plan's events. perf gives up on a whole expression for one event that
 * it cannot count, so those are found first. */
#ifndef BENCHDB_MEASURE_COLLECT_PERF_TOOL_H
#define BENCHDB_MEASURE_COLLECT_PERF_TOOL_H

#include "measure/collect/collector.h"

/* $BENCHDB_PERF, or "perf". */
const char *perf_program(void);

/* The first line of perf's messages that says something, or "it printed no rows". The caller frees it. */
char *perf_complaint(const char *messages);

#endif

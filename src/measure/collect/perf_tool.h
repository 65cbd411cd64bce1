/* perf_tool.h: the perf collector's trial of a plan's events. perf gives up on a whole expression for one event that
 * it cannot count, so those are found first. */
#ifndef BENCHDB_PERF_TOOL_H
#define BENCHDB_PERF_TOOL_H

#include "measure/collect/collector.h"

/* $BENCHDB_PERF, or "perf". */
const char *perf_program(void);

/* Fills the set with perf's command line and with rows for what is left out; or sets the collector's perf_problem.
 * Returns NULL, or an event that perf does not know either. */
const struct event *perf_prepare(struct collector *collector, const struct pmus *pmus, const struct event_group *group,
                                 struct counter_set *set);

/* The first line of perf's messages that says something, or "it printed no rows". The caller frees it. */
char *perf_complaint(const char *messages);

#endif

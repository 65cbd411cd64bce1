/* generic.h: the events that the kernel names alike on every machine: hardware, cache and software. */
#ifndef BENCHDB_MEASURE_COLLECT_GENERIC_H
#define BENCHDB_MEASURE_COLLECT_GENERIC_H

#include <linux/perf_event.h>

#include "base/names.h"

/* Sets type and config, also for rNNN. False for any other name. */
bool generic_event(const char *name, struct perf_event_attr *attr);
/* What Arm's PMUs call this generic event, the best first and ending with NULL; or NULL. */
const char *const *arm_aliases(const struct perf_event_attr *generic);
/* Appends their usual spellings. */
void generic_event_names(struct strings *names);

#endif

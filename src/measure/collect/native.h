/* native.h: the native collector's trial of a plan's events. */
#ifndef BENCHDB_NATIVE_H
#define BENCHDB_NATIVE_H

#include "measure/collect/collector.h"

/* Fills the set with the counters that open. Events of unknown kind are left out. */
void native_prepare(struct collector *collector, const struct pmus *pmus, const struct event_group *group,
                    struct counter_set *set);

#endif

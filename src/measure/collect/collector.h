/* collector.h: finds out once what this machine can count of a plan, and how. */
#ifndef BENCHDB_COLLECTOR_H
#define BENCHDB_COLLECTOR_H

#include "measure/collect/rows.h"
#include "measure/session/side.h"
#include "plan/plan.h"

struct collector {
    bool uses_perf;
    bool system_wide;         /* as asked */
    bool counts_whole_host;   /* that, or an event that knows no processes */
    struct counter_set *sets; /* one for each group of the plan */
    size_t set_count;
    struct strings denied; /* events left out for lack of permission */
    struct strings hidden; /* tracepoints left out, since tracefs cannot be read */
    char *perf_problem;    /* why perf was needed and could not be used, or NULL */
    bool perf_is_missing;
    ARRAY(int) held_fds;
};

/* Fails, as bad input, on an event that nobody knows. What cannot be counted is left out. Release with collector_free
 * either way. */
bool collector_open(struct collector *collector, const struct plan *plan, enum collector_choice choice,
                    bool system_wide, struct error *err);
void collector_free(struct collector *collector);

/* How to get the permission that was refused. The caller frees it. */
char *permission_advice(bool system_wide);

#endif

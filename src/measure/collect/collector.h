/* collector.h: finds out once what this machine can count of a plan, and how. */
#ifndef BENCHDB_MEASURE_COLLECT_COLLECTOR_H
#define BENCHDB_MEASURE_COLLECT_COLLECTOR_H

#include "measure/collect/rows.h"
#include "plan/plan.h"

struct collector;

/* A way to count. The rows of a set declare its metrics. */
struct collector_type {
    const char *name;
    /* Fills in what it can count of a group. Returns an event that it has never heard of, or NULL. */
    const struct event *(*prepare)(struct collector *collector, const struct pmus *pmus,
                                   const struct event_group *group, struct counter_set *set);
    /* Makes a workload's job count the set. */
    void (*equip)(const struct counter_set *set, struct job *job);
};

extern const struct collector_type native_collector, perf_collector;

struct collector {
    const struct collector_type *type;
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

/* The choice is a type's name, or NULL or "auto". Fails, as bad input, on an event that nobody knows. What cannot be
 * counted is left out. Release with collector_free either way. */
bool collector_open(struct collector *collector, const struct plan *plan, const char *choice, bool system_wide,
                    struct error *err);
void collector_free(struct collector *collector);

/* How to get the permission that was refused. The caller frees it. */
char *permission_advice(bool system_wide);

#endif

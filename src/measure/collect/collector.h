/* collector.h: finds out once what this machine can count of a plan, and how. */
#ifndef BENCHDB_MEASURE_COLLECT_COLLECTOR_H
#define BENCHDB_MEASURE_COLLECT_COLLECTOR_H

#include "measure/collect/rows.h"
#include "measure/launch/batch.h"
#include "model/profile.h"
#include "model/sink.h"
#include "plan/plan.h"

struct collector;

/* Runs the command on a CPU of its own making, so that the times and the memory are not the program's. */
struct simulator {
    const struct metric *metric; /* all that is stored */
    /* Checks the recipe, and sets the collector's wrapper, scratch and machine. */
    bool (*open)(struct collector *collector, const struct recipe *recipe, struct error *err);
    /* The value of an execution that has ended, and its caveats. Fails if the simulator did. */
    bool (*read)(const struct job_report *report, bool succeeded, struct benchmark *benchmark, double *value,
                 struct error *err);
    /* Adds that execution's counts by function. */
    void (*add_to_profile)(const struct buffer *files, struct profile *profile);
};

/* A way to count. The rows of a set declare its metrics. */
struct collector_type {
    const char *name;
    /* Fills in what it can count of a group. Returns an event that it has never heard of, or NULL. */
    const struct event *(*prepare)(struct collector *collector, const struct pmus *pmus,
                                   const struct event_group *group, struct counter_set *set);
    /* Makes a workload's job count the set. */
    void (*equip)(const struct counter_set *set, struct job *job);
    const struct simulator *simulator; /* in place of those two */
};

extern const struct collector_type native_collector, perf_collector, valgrind_collector;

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
    bool by_function;       /* a simulator is to make profiles too */
    struct strings wrapper; /* the words before the command; the first is a path */
    char *scratch;          /* the job's */
    char *machine;          /* the default name, in place of the host's */
};

/* That of the collector that the recipe names, or NULL. */
const struct simulator *recipe_simulator(const struct recipe *recipe);

/* The recipe names a type, or "auto", or none. Fails, as bad input, on an event that nobody knows. What cannot be
 * counted is left out. Release with collector_free either way. */
bool collector_open(struct collector *collector, const struct plan *plan, const struct recipe *recipe,
                    struct error *err);
void collector_free(struct collector *collector);

#endif

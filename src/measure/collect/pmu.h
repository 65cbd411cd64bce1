/* pmu.h: the counting units that sysfs describes. As for perf, $SYSFS_PATH stands in for /sys. */
#ifndef BENCHDB_MEASURE_COLLECT_PMU_H
#define BENCHDB_MEASURE_COLLECT_PMU_H

#include <linux/perf_event.h>
#include <sched.h>

#include "base/names.h"

const char *sysfs_root(void);
/* "0-3,8". False if malformed or empty. */
bool parse_cpu_list(const char *text, cpu_set_t *cpus);

struct pmu {
    char *name, *folder;
    uint32_t type;
    bool is_core;
    bool cpu_bound; /* counts a package or the like, through the CPUs in `cpus`, and never a process */
    cpu_set_t cpus; /* empty for all */
};

struct pmus {
    ARRAY(struct pmu) list;
    size_t core_count; /* above 1 on a hybrid CPU */
};

/* Release with pmus_free. */
struct pmus pmus_read(void);
void pmus_free(struct pmus *pmus);

/* Whether `pattern` names the PMU: exactly, as a glob, or without "uncore_" and the number of the unit. */
bool pmu_matches(const struct pmu *pmu, const char *pattern);
/* Puts a value into the bits that the PMU's format gives the term. False if there is no such term, or it does not fit.
 */
bool pmu_set_term(const struct pmu *pmu, const char *term, uint64_t value, struct perf_event_attr *attr);

#endif

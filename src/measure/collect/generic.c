#include "measure/collect/generic.h"

#include <string.h>

#include "model/metric.h"

#define HARDWARE(name) PERF_TYPE_HARDWARE, PERF_COUNT_HW_##name
#define SOFTWARE(name) PERF_TYPE_SOFTWARE, PERF_COUNT_SW_##name

static const struct {
    const char *name;
    uint32_t type, config;
} events[] = {
    {"cycles", HARDWARE(CPU_CYCLES)},
    {"instructions", HARDWARE(INSTRUCTIONS)},
    {"cache-references", HARDWARE(CACHE_REFERENCES)},
    {"cache-misses", HARDWARE(CACHE_MISSES)},
    {"branches", HARDWARE(BRANCH_INSTRUCTIONS)},
    {"branch-misses", HARDWARE(BRANCH_MISSES)},
    {"bus-cycles", HARDWARE(BUS_CYCLES)},
    {"stalled-cycles-frontend", HARDWARE(STALLED_CYCLES_FRONTEND)},
    {"stalled-cycles-backend", HARDWARE(STALLED_CYCLES_BACKEND)},
    {"ref-cycles", HARDWARE(REF_CPU_CYCLES)},
    {"cpu-clock", SOFTWARE(CPU_CLOCK)},
    {"task-clock", SOFTWARE(TASK_CLOCK)},
    {"page-faults", SOFTWARE(PAGE_FAULTS)},
    {"context-switches", SOFTWARE(CONTEXT_SWITCHES)},
    {"cpu-migrations", SOFTWARE(CPU_MIGRATIONS)},
    {"minor-faults", SOFTWARE(PAGE_FAULTS_MIN)},
    {"major-faults", SOFTWARE(PAGE_FAULTS_MAJ)},
    {"alignment-faults", SOFTWARE(ALIGNMENT_FAULTS)},
    {"emulation-faults", SOFTWARE(EMULATION_FAULTS)},
    {"dummy", SOFTWARE(DUMMY)},
    {"cgroup-switches", SOFTWARE(CGROUP_SWITCHES)},
};

/* Each in the order of the kernel's numbers. A cache event is "CACHE-ACCESSES" or "CACHE-OPERATION-misses". */
static const char *const caches[] = {"L1-dcache", "L1-icache", "LLC", "dTLB", "iTLB", "branch", "node"};
static const char *const operations[][2] = {
    {"loads", "load-misses"}, {"stores", "store-misses"}, {"prefetches", "prefetch-misses"}};

static bool cache_event(const char *name, __u64 *config)
{
    for (size_t cache = 0; cache < COUNT_OF(caches); cache++) {
        size_t length = strlen(caches[cache]);
        if (strncasecmp(name, caches[cache], length) != 0 || name[length] != '-')
            continue;
        for (size_t i = 0; i < 2 * COUNT_OF(operations); i++) {
            if (strcasecmp(name + length + 1, operations[i / 2][i % 2]) == 0) {
                *config = cache | i / 2 << 8 | i % 2 << 16;
                return true;
            }
        }
    }
    return false;
}

static bool raw_event(const char *name, __u64 *config)
{
    if (*name != 'r')
        return false;
    const char *digits = name + (strncmp(name, "r0x", 3) == 0 ? 3 : 1);
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (!length || length > 16 || digits[length])
        return false;
    *config = strtoull(digits, NULL, 16);
    return true;
}

bool generic_event(const char *name, struct perf_event_attr *attr)
{
    char *other = metric_other_name(name);
    size_t i = 0;
    while (i < COUNT_OF(events) && !same_text(name, events[i].name) && !same_text(other, events[i].name))
        i++;
    free(other);
    if (i < COUNT_OF(events)) {
        attr->type = events[i].type;
        attr->config = events[i].config;
        return true;
    }
    if (cache_event(name, &attr->config))
        attr->type = PERF_TYPE_HW_CACHE;
    else if (raw_event(name, &attr->config))
        attr->type = PERF_TYPE_RAW;
    else
        return false;
    return true;
}

void generic_event_names(struct strings *names)
{
    for (size_t i = 0; i < COUNT_OF(events); i++)
        strings_add(names, events[i].name);
    for (size_t cache = 0; cache < COUNT_OF(caches); cache++) {
        for (size_t i = 0; i < 2 * COUNT_OF(operations); i++) {
            char *name = xasprintf("%s-%s", caches[cache], operations[i / 2][i % 2]);
            strings_add(names, name);
            free(name);
        }
    }
}

const char *const *arm_aliases(const struct perf_event_attr *generic)
{
    static const char *const names[][4] = {{"cycles", "cpu_cycles", "cycles"},
                                           {"instructions", "inst_retired", "instructions"},
                                           {"branches", "br_retired", "pc_write_retired"},
                                           {"branch-misses", "br_mis_pred"},
                                           {"cache-references", "l1d_cache"},
                                           {"cache-misses", "l1d_cache_refill"},
                                           {"bus-cycles", "bus_cycles"},
                                           {"stalled-cycles-frontend", "stall_frontend"},
                                           {"stalled-cycles-backend", "stall_backend"},
                                           {"L1-dcache-loads", "l1d_cache"},
                                           {"L1-dcache-load-misses", "l1d_cache_refill"},
                                           {"L1-icache-loads", "l1i_cache"},
                                           {"L1-icache-load-misses", "l1i_cache_refill"},
                                           {"LLC-loads", "ll_cache_rd"},
                                           {"LLC-load-misses", "ll_cache_miss_rd"},
                                           {"dTLB-loads", "l1d_tlb"},
                                           {"dTLB-load-misses", "l1d_tlb_refill"},
                                           {"iTLB-loads", "l1i_tlb"},
                                           {"iTLB-load-misses", "l1i_tlb_refill"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct perf_event_attr attr = {0};
        if (generic_event(*names[i], &attr) && attr.type == generic->type && attr.config == generic->config)
            return names[i] + 1;
    }
    return NULL;
}

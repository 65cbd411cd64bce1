/* Counting with perf_event_open. */
#include "measure/collect/collector.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "measure/launch/counters.h"

#define MAX_HELD 64

/* The kernel groups events of one PMU only, so a {...} item becomes a kernel group for each PMU in it. */
struct kernel_group {
    const struct pmu *pmu; /* NULL for the CPU's own, with software events */
    int trial_fd;
    size_t first_counter; /* its leader on the first of its CPUs; the other CPUs follow */
};

struct event_trial {
    struct collector *collector;
    const struct pmus *pmus;
    struct counter_set *set;
    const struct event_item *item;
    size_t first_counter; /* of the item */
    size_t first_row;     /* of the event being tried */
    ARRAY(struct kernel_group) groups;
    ARRAY(int) fds;
    bool must_split;
};

/* Empty for an event that follows the workload. */
static cpu_set_t cpus_of(const struct event_trial *trial, const struct pmu *pmu)
{
    cpu_set_t cpus;
    CPU_ZERO(&cpus);
    if (pmu && (pmu->cpu_bound || trial->collector->system_wide))
        cpus = pmu->cpus;
    if (trial->collector->system_wide && !CPU_COUNT(&cpus)) {
        char *online = read_small_file("/sys/devices/system/cpu/online");
        if (!online || !parse_cpu_list(online, &cpus))
            CPU_SET(0, &cpus);
        free(online);
    }
    return cpus;
}

static int next_cpu(const cpu_set_t *cpus, int after)
{
    for (int cpu = after + 1; cpu < CPU_SETSIZE; cpu++) {
        if (CPU_ISSET(cpu, cpus))
            return cpu;
    }
    return -1;
}

static bool is_refusal(int error)
{
    return error == EACCES || error == EPERM;
}

/* As perf does, falls back to user mode and says so in the name. */
static int open_with_fallback(struct encoding *encoding, bool has_levels, int cpu, int leader_fd)
{
    struct counter_spec spec = {encoding->attr, cpu, -1};
    int fd = counter_open(&spec, leader_fd);
    if (fd >= 0 || !is_refusal(errno) || has_levels || cpu >= 0)
        return fd;
    spec.attr.exclude_kernel = spec.attr.exclude_hv = true;
    fd = counter_open(&spec, leader_fd);
    if (fd >= 0) {
        char *name = with_modifiers(encoding->name, "u");
        free(encoding->name);
        encoding->name = name;
        encoding->attr = spec.attr;
    } else if (errno == EINVAL && encoding->pmu && !encoding->pmu->is_core) {
        errno = EACCES; /* the PMU cannot tell the modes apart */
    }
    return fd;
}

/* The kernel patches its own code when the first counter of a kind is opened and the last is closed. Holding one open,
 * switched off, spares every execution that. A tracepoint would slow the executions that do not count it. */
static void hold(struct collector *collector, const struct encoding *encoding, int fd)
{
    if (collector->held_fds.count < MAX_HELD &&
        (encoding->attr.type != PERF_TYPE_TRACEPOINT || collector->set_count == 1))
        *PUSH(collector->held_fds) = fcntl(fd, F_DUPFD_CLOEXEC, 0);
}

static struct kernel_group *find_group(struct event_trial *trial, const struct pmu *pmu)
{
    for (size_t i = 0; i < trial->groups.count; i++) {
        if (trial->groups.items[i].pmu == pmu)
            return &trial->groups.items[i];
    }
    struct kernel_group *group = PUSH(trial->groups);
    *group = (struct kernel_group){.pmu = pmu, .trial_fd = -1};
    return group;
}

/* The units of an uncore PMU share a row. */
static struct counter_row *row_for(struct counter_set *set, size_t first_row, const struct encoding *encoding)
{
    struct counter_row *row = set->rows.count > first_row ? &set->rows.items[set->rows.count - 1] : NULL;
    if (row && strcmp(row->name, encoding->name) == 0)
        return row;
    row = counter_set_add_row(set, encoding->name, EVENT_ABSENT);
    replace_text(&row->unit, encoding->unit);
    row->scale = encoding->scale;
    return row;
}

static void try_encoding(struct event_trial *trial, struct encoding *encoding, bool has_levels)
{
    struct counter_set *set = trial->set;
    const struct pmu *pmu = encoding->pmu;
    if (pmu && ((pmu->is_core && trial->pmus->core_count == 1) || strcmp(pmu->name, "software") == 0))
        pmu = NULL;
    struct kernel_group *group = find_group(trial, pmu);
    cpu_set_t cpus = cpus_of(trial, pmu);
    int cpu = next_cpu(&cpus, -1);
    bool leads = group->trial_fd < 0, fits = true;
    int fd = open_with_fallback(encoding, has_levels, cpu, group->trial_fd);
    if (fd < 0 && !leads) {
        fd = open_with_fallback(encoding, has_levels, cpu, -1);
        fits = fd < 0;
    }
    if (fd < 0 && is_refusal(errno)) {
        strings_add(&trial->collector->denied, encoding->name);
        return;
    }
    struct counter_row *row = row_for(set, trial->first_row, encoding);
    if (fd < 0)
        return;
    row->kind = EVENT_ENCODED;
    *PUSH(trial->fds) = fd;
    hold(trial->collector, encoding, fd);
    trial->must_split |= !fits && trial->item->weak;
    if (!fits && !trial->item->weak)
        return;
    if (leads)
        *group = (struct kernel_group){pmu, fd, set->counters.count};
    trial->collector->counts_whole_host |= cpu >= 0;
    int leader = (int)group->first_counter;
    do {
        *PUSH(set->counters) = (struct counter_spec){encoding->attr, cpu, leads ? -1 : leader++};
        row->counters++;
    } while (cpu >= 0 && (cpu = next_cpu(&cpus, cpu)) >= 0);
}

static void try_item(struct event_trial *trial)
{
    struct counter_set *set = trial->set;
    for (size_t e = 0; e < trial->item->events.count; e++) {
        struct encoded_event encoded = encode_event(trial->pmus, trial->item, &trial->item->events.items[e]);
        trial->first_row = set->rows.count;
        if (encoded.kind == EVENT_HIDDEN)
            strings_add(&trial->collector->hidden, encoded.text);
        else if (encoded.kind != EVENT_ENCODED && encoded.kind != EVENT_UNKNOWN)
            counter_set_add_row(set, encoded.text, encoded.kind);
        for (size_t i = 0; encoded.kind == EVENT_ENCODED && i < encoded.encodings.count; i++)
            try_encoding(trial, &encoded.encodings.items[i], encoded.has_levels);
        encoded_event_free(&encoded);
    }
    for (size_t i = trial->first_counter; trial->must_split && i < set->counters.count; i++)
        set->counters.items[i].leader = -1;
}

static const struct event *prepare(struct collector *collector, const struct pmus *pmus,
                                   const struct event_group *group, struct counter_set *set)
{
    for (size_t i = 0; i < group->count; i++) {
        struct event_trial trial = {collector, pmus, set, &group->items[i], .first_counter = set->counters.count};
        try_item(&trial);
        while (trial.fds.count)
            close(trial.fds.items[--trial.fds.count]);
        free(trial.fds.items);
        free(trial.groups.items);
    }
    return NULL;
}

static void equip(const struct counter_set *set, struct job *job)
{
    job->counters = set->counters.items;
    job->counter_count = set->counters.count;
}

const struct collector_type native_collector = {"native", .prepare = prepare, .equip = equip};

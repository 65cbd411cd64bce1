#include "model/metric.h"

#include <sys/param.h>
#include <unistd.h>

/* The kernel divides CPU time between user and system by sampling at its tick. */
#define TICK_SECONDS 0.004
/* It counts resident pages in per-CPU batches. This is the grain of a machine with up to 16 CPUs. */
#define RESIDENT_BATCH_BYTES 262144.0
/* A file system adds blocks of its own, and reads ahead. */
#define STRAY_DISK_BYTES 65536.0
/* Address randomisation and scheduling add or save a few. */
#define STRAY_EVENTS 3.0

const struct metric metric_wall_time = {"wall-time", "s", DIRECTION_LOWER, NOISE_SPEED, 0};
const struct metric metric_user_time = {"user-time", "s", DIRECTION_LOWER, NOISE_SPEED, TICK_SECONDS};
const struct metric metric_system_time = {"system-time", "s", DIRECTION_LOWER, NOISE_SPEED, TICK_SECONDS};
const struct metric metric_max_rss = {"max-rss", "B", DIRECTION_LOWER, NOISE_FOOTPRINT, RESIDENT_BATCH_BYTES};
const struct metric metric_peak_memory = {"peak-memory", "B", DIRECTION_LOWER, NOISE_FOOTPRINT, RESIDENT_BATCH_BYTES};
const struct metric metric_disk_read = {"disk-read", "B", DIRECTION_LOWER, NOISE_FOOTPRINT, STRAY_DISK_BYTES};
const struct metric metric_disk_written = {"disk-written", "B", DIRECTION_LOWER, NOISE_FOOTPRINT, STRAY_DISK_BYTES};
const struct metric metric_simulated_instructions = {"simulated-instructions", "", DIRECTION_LOWER, NOISE_WORK, 0};

const char *const direction_names[] = {"lower", "higher", "none", NULL};
const char *const direction_choices[] = {"lower", "higher", NULL};
const char *const noise_class_names[] = {"unknown", "speed", "footprint", "work", NULL};

static const struct {
    const char *names, *unit; /* each name between spaces */
    enum noise_class noise;
    double grain;
} catalogue[] = {
    {" user-time system-time ", "s", NOISE_SPEED, TICK_SECONDS},
    {" max-rss max-rss-bound ", "B", NOISE_FOOTPRINT, RESIDENT_BATCH_BYTES},
    {" rss memory heap peak-memory max_bytes_used ", "B", NOISE_FOOTPRINT, 0},
    {" context-switches cpu-migrations major-faults ", "", NOISE_SPEED, STRAY_EVENTS},
    {" page-faults minor-faults ", "", NOISE_WORK, STRAY_EVENTS},
    {" instructions branches L1-dcache-loads L1-dcache-stores allocs allocations allocs/op ", "", NOISE_WORK, 0},
};

/* The events that perf knows by two names. */
static const char *const event_aliases[][2] = {
    {"cycles", "cpu-cycles"},
    {"branches", "branch-instructions"},
    {"page-faults", "faults"},
    {"context-switches", "cs"},
    {"cpu-migrations", "migrations"},
    {"stalled-cycles-frontend", "idle-cycles-frontend"},
    {"stalled-cycles-backend", "idle-cycles-backend"},
};

const struct ratio_rule ratio_rules[] = {
    {"ipc", "instructions", "cycles", 1, false, NULL},
    {"branch-miss-rate", "branch-misses", "branches", 1, false, "branch miss rate"},
    {"cache-miss-rate", "cache-misses", "cache-references", 1, false, "cache miss rate"},
    {"l1d-miss-rate", "L1-dcache-load-misses", "L1-dcache-loads", 1, false, "L1 data miss rate"},
    {"llc-miss-rate", "LLC-load-misses", "LLC-loads", 1, false, "LLC miss rate"},
    {"dtlb-miss-rate", "dTLB-load-misses", "dTLB-loads", 1, false, "data TLB miss rate"},
    {"ghz", "cycles", "task-clock", 1e-9, true, NULL},
    {"ghz", "cycles", "cpu-clock", 1e-9, true, NULL},
    {"cpus-used", "task-clock", "wall-time", 1, true, NULL},
    {"cpus-used", "cpu-clock", "wall-time", 1, true, NULL},
    {"cpus-used", "task-clock", "duration_time", 1, true, NULL},
    {"watts", "power/energy-pkg/", "duration_time", 1, true, NULL},
    {"watts", "power/energy-pkg/", "wall-time", 1, true, NULL},
    {0},
};

/* One batch of anonymous pages and one of mapped ones. */
double memory_grain_here(void)
{
    long cpus = sysconf(_SC_NPROCESSORS_ONLN);
    return (double)(2 * MAX(32, 2 * cpus) * sysconf(_SC_PAGESIZE));
}

bool metric_is_variant(const char *name, const char *bare)
{
    size_t length = strlen(bare);
    if (!length || strncmp(name, bare, length) != 0)
        return false;
    const char *rest = name + length;
    if (*rest == ':')
        rest++;
    else if (*rest && bare[length - 1] != '/')
        return false;
    return !rest[strspn(rest, EVENT_MODIFIERS)];
}

char *metric_bare_name(const char *name)
{
    const char *colon = strrchr(name, ':'), *slash = strrchr(name, '/');
    char *bare = xstrndup(name, colon ? (size_t)(colon - name) : slash ? (size_t)(slash - name) + 1 : strlen(name));
    if (!metric_is_variant(name, bare))
        replace_text(&bare, name);
    return bare;
}

char *metric_other_name(const char *name)
{
    const char *slash = strchr(name, '/'), *event = slash && strchr(slash + 1, '/') ? slash + 1 : name;
    size_t length = strcspn(event, event == name ? ":" : ":/");
    if (event == name && strstr(name, " [") && (size_t)(strstr(name, " [") - name) < length)
        length = (size_t)(strstr(name, " [") - name); /* "cycles [cpu]" */
    for (size_t i = 0; i < 2 * COUNT_OF(event_aliases); i++) {
        const char *alias = event_aliases[i / 2][i % 2];
        if (strncmp(event, alias, length) == 0 && !alias[length])
            return xasprintf("%.*s%s%s", (int)(event - name), name, event_aliases[i / 2][!(i % 2)], event + length);
    }
    return NULL;
}

/* The catalogue's row for a name, with or without a PMU and modifiers; COUNT_OF(catalogue) if there is none. */
static size_t catalogue_row(const char *name, const char *unit)
{
    char *bare = metric_bare_name(name), *slash = strchr(bare, '/');
    const char *event = slash && bare[strlen(bare) - 1] == '/' ? slash + 1 : bare; /* of pmu/event/ */
    char *key = xasprintf(" %.*s ", (int)(event == bare ? strlen(bare) : strcspn(event, "/:")), event);
    size_t row = strchr(bare, ' ') ? COUNT_OF(catalogue) : 0;
    while (row < COUNT_OF(catalogue) && !(same_text(unit, catalogue[row].unit) && strstr(catalogue[row].names, key)))
        row++;
    free(key);
    free(bare);
    return row;
}

struct metric metric_catalogued(struct metric metric)
{
    if (metric.noise != NOISE_UNKNOWN)
        return metric;
    bool is_timed = same_text(metric.unit, "s") || strstr(metric.unit, "/s");
    metric.noise = is_timed ? NOISE_SPEED : same_text(metric.unit, "B") ? NOISE_WORK : NOISE_UNKNOWN;

    size_t row = catalogue_row(metric.name, metric.unit);
    char *other = row < COUNT_OF(catalogue) ? NULL : metric_other_name(metric.name);
    if (other)
        row = catalogue_row(other, metric.unit);
    if (row < COUNT_OF(catalogue)) {
        metric.noise = catalogue[row].noise;
        metric.grain = catalogue[row].grain;
    }
    free(other);
    return metric;
}

static struct strings variants_known(const char *asked, const struct name_set *known)
{
    struct strings meant = {0};
    bool is_known = name_set_find(known, asked) != NAME_ABSENT;
    if (is_known)
        strings_add(&meant, asked);
    for (size_t i = 0; !is_known && i < known->names.count; i++)
        if (metric_is_variant(known->names.items[i], asked))
            strings_add(&meant, known->names.items[i]);
    return meant;
}

struct strings metrics_meant(const char *asked, const struct name_set *known)
{
    struct strings meant = variants_known(asked, known);
    char *other = meant.count ? NULL : metric_other_name(asked);
    if (other)
        meant = variants_known(other, known);
    free(other);
    return meant;
}

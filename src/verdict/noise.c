#include "verdict/noise.h"

#include <string.h>

#include "base/memory.h"

/* A shared virtual machine's. Bare metal drifts less, and its history will show that. */
#define SPEED_DRIFT 0.15
#define FOOTPRINT_DRIFT 0.05
/* The kernel divides CPU time between user and system by sampling at its tick. */
#define TICK_SECONDS 0.004
/* It counts resident pages in per-CPU batches. */
#define RESIDENT_BATCH_BYTES 262144.0
/* Address randomisation and scheduling add or save a few. */
#define STRAY_EVENTS 3.0

static bool mentions(const struct metric *metric, const char *const *words)
{
    for (; *words; words++)
        if (strcasestr(metric->name, *words))
            return true;
    return false;
}

#define MENTIONS(metric, ...) mentions(metric, (const char *const[]){__VA_ARGS__, NULL})

static struct noise noise_of_count(const struct metric *metric, bool never_varied)
{
    if (MENTIONS(metric, "switches", "migrations", "major-faults"))
        return (struct noise){SPEED_DRIFT, STRAY_EVENTS};
    if (MENTIONS(metric, "faults"))
        return (struct noise){NOISE_FLOOR, STRAY_EVENTS};
    bool counts_work = MENTIONS(metric, "instructions", "branches", "alloc", "dcache-loads", "dcache-stores") &&
                       !MENTIONS(metric, "per", "rate");
    return (struct noise){counts_work || never_varied ? NOISE_FLOOR : SPEED_DRIFT, 0};
}

struct noise noise_expected(const struct metric *metric, bool never_varied)
{
    if (strcmp(metric->unit, "") == 0)
        return noise_of_count(metric, never_varied);
    if (strcmp(metric->name, metric_max_rss.name) == 0)
        return (struct noise){FOOTPRINT_DRIFT, RESIDENT_BATCH_BYTES};
    if (strcmp(metric->name, metric_user_time.name) == 0 || strcmp(metric->name, metric_system_time.name) == 0)
        return (struct noise){SPEED_DRIFT, TICK_SECONDS};
    if (strcmp(metric->unit, "B") == 0) {
        bool is_footprint = !never_varied && MENTIONS(metric, "rss", "mem", "heap", "peak");
        return (struct noise){is_footprint ? FOOTPRINT_DRIFT : NOISE_FLOOR, 0};
    }
    /* A time or a rate that never varied was read from a coarse clock. */
    bool is_timed = strcmp(metric->unit, "s") == 0 || strstr(metric->unit, "/s");
    return (struct noise){never_varied && !is_timed ? NOISE_FLOOR : SPEED_DRIFT, 0};
}

#include "measure/session/resources.h"

#include <sys/param.h>

#include "base/number.h"

#define NOTABLE_DOUBT 1.15

static const struct metric *const metrics[] = {[RESOURCE_MEMORY] = &metric_peak_memory,
                                               [RESOURCE_READ] = &metric_disk_read,
                                               [RESOURCE_WRITTEN] = &metric_disk_written};

static bool store_held(struct held_resource *held, const struct metric *metric, struct error *err)
{
    bool ok = true;
    for (const struct held_value *at = held->values.items; ok && at < held->values.items + held->values.count; at++)
        ok = record_value(at->benchmark, metric, at->execution, at->value, err);
    held->values.count = 0;
    return ok;
}

bool record_resources(struct resources *resources, const struct measured *measured, bool counts, struct error *err)
{
    const struct job_result *result = &measured->report->result;
    struct benchmark *benchmark = measured->benchmark;
    /* A single process's peak is known exactly, and no tree holds less than its largest process. */
    const double values[] = {(double)MAX(result->peak_memory, result->max_rss), (double)result->disk_read,
                             (double)result->disk_written};
    for (size_t i = 0; i < RESOURCE_COUNT; i++) {
        struct held_resource *held = &resources->of[i];
        bool shows = counts && (i == RESOURCE_MEMORY ? result->peak_memory > 0 : values[i] > 0);
        /* Any program may be charged once for a block of the file system's, as when a file's access time changes. */
        held->is_stored |= shows && (i == RESOURCE_MEMORY || held->was_seen || values[i] >= metrics[i]->grain);
        held->is_stored |= same_text(benchmark->primary_metric, metrics[i]->name);
        held->was_seen |= shows;
        *PUSH(held->values) = (struct held_value){benchmark, values[i], measured->number};
        if (held->is_stored && !store_held(held, metrics[i], err))
            return false;
    }
    if (counts && (double)result->suspected_memory > NOTABLE_DOUBT * values[RESOURCE_MEMORY])
        run_add_caveat(benchmark->run, CAVEAT_MEMORY_UNCERTAIN, benchmark, metric_peak_memory.name,
                       "peak-memory may be up to %s: forks may have copied pages that they shared, and checking would "
                       "have slowed them; let the command run longer",
                       scaled_number((double)result->suspected_memory, "B").text);
    return true;
}

void resources_free(struct resources *resources)
{
    for (size_t i = 0; i < RESOURCE_COUNT; i++)
        free(resources->of[i].values.items);
}

/* resources.h: peak-memory, disk-read and disk-written. For most commands they say nothing, so their values are held
 * back until they do, and from then on are stored for every execution of every side. */
#ifndef BENCHDB_MEASURE_SESSION_RESOURCES_H
#define BENCHDB_MEASURE_SESSION_RESOURCES_H

#include "measure/session/recorder.h"

enum { RESOURCE_MEMORY, RESOURCE_READ, RESOURCE_WRITTEN, RESOURCE_COUNT };

/* Of one benchmark on all sides. Start from {0}; release with resources_free. */
struct resources {
    struct held_resource {
        bool is_stored, was_seen;
        ARRAY(struct held_value {
            struct benchmark *benchmark;
            double value;
            uint32_t execution;
        })
        values;
    } of[RESOURCE_COUNT];
};

/* `counts`: the execution enters the statistics. */
bool record_resources(struct resources *resources, const struct measured *measured, bool counts, struct error *err);
void resources_free(struct resources *resources);

#endif

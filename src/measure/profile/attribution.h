/* attribution.h: turns the kernel's records of one execution after another into the costs and stacks of a profile. */
#ifndef BENCHDB_MEASURE_PROFILE_ATTRIBUTION_H
#define BENCHDB_MEASURE_PROFILE_ATTRIBUTION_H

#include "measure/profile/rings.h"
#include "measure/profile/unwinder.h"
#include "model/profile.h"

/* A record that waits for its turn. */
struct held_record {
    uint64_t time;
    struct object *object; /* of a mapping */
    struct perf_event_header *record;
};

/* Start with attribution_init, and do not move it. */
struct attribution {
    struct objects objects;
    struct unwinder unwinder;
    struct processes processes;
    ARRAY(struct held_record) held;
    size_t held_bytes;
    unsigned batch;

    struct profile *profile;
    uint64_t quanta_per_sample;
    double started; /* Unix seconds */
    int64_t samples, lost;
    const struct object *busiest; /* the program with most samples, by a running vote */
    int64_t lead;
};

void attribution_init(struct attribution *attribution);
void attribution_free(struct attribution *attribution);

void attribution_begin(struct attribution *attribution, struct profile *profile, uint64_t quanta_per_sample);
/* Empties the rings. To leave the workload in peace, records are only worked through once many are waiting. */
void attribution_collect(struct attribution *attribution, struct rings *rings);
/* Works through all that is left. */
void attribution_end(struct attribution *attribution, struct rings *rings);

#endif

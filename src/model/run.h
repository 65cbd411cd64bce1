/* snapshot.h: a run as plain data, read back for a comparison. It owns all that it points to; start from {0}. */
#ifndef BENCHDB_SNAPSHOT_H
#define BENCHDB_SNAPSHOT_H

#include <stdint.h>

#include "base/names.h"
#include "model/metric.h"

/* A value that is in the statistics, its parts added up. */
struct snapshot_value {
    double value;
    int64_t execution; /* 0 if it has none */
    int64_t round;     /* its execution's repetition, or 0 */
};

struct snapshot_series {
    int64_t metric_id;
    struct metric metric;
    ARRAY(struct snapshot_value) values;
    /* Stands in where the source gave no samples. What it lacks is NaN, or 0 for n. */
    bool is_summary;
    int64_t n;
    double mean, stddev, median;
};

struct snapshot_benchmark {
    int64_t id;
    char *parameters; /* "key=value key=value", or NULL */
    bool is_process;  /* a whole execution, rather than a phase or a harness's benchmark */
    ARRAY(struct snapshot_series) series;
};

struct snapshot_note {
    char *key, *text;
    char *benchmark, *metric; /* what a caveat is about, or NULL */
};

struct snapshot {
    int64_t id;
    double time;
    char *label, *state, *source, *command, *machine, *git_commit;
    bool git_dirty;
    char *pairing_uuid;
    int64_t side_count; /* of its `ab` */
    int64_t fixed_rounds;
    struct name_set names; /* of the benchmarks, in their order */
    ARRAY(struct snapshot_benchmark) benchmarks;
    ARRAY(struct snapshot_note) facts, caveats;
};

/* Finds or adds. The pointer is valid until the next benchmark is added. */
struct snapshot_benchmark *snapshot_benchmark(struct snapshot *run, const char *name);
/* Copies the metric. The pointer is valid until the benchmark's next series is added. */
struct snapshot_series *snapshot_add_series(struct snapshot_benchmark *benchmark, const struct metric *metric);

/* Each is NULL if there is none. */
const struct snapshot_benchmark *snapshot_find_benchmark(const struct snapshot *run, const char *name);
const struct snapshot_series *snapshot_find_series(const struct snapshot_benchmark *benchmark, const char *metric);
const char *snapshot_fact(const struct snapshot *run, const char *key);

/* False for an event that was not counted. */
bool snapshot_series_has_data(const struct snapshot_series *series);

void snapshot_free(struct snapshot *run);

#endif

/* history.h: each benchmark's series from run to run. It owns all that it points to; start from {0}. */
#ifndef BENCHDB_MODEL_HISTORY_H
#define BENCHDB_MODEL_HISTORY_H

#include "model/run.h"

struct history_point {
    const struct run *run;
    double value;        /* the run's median, or its mean where the source gave no median */
    double mean, stddev; /* stddev may be NaN */
    int64_t n;           /* 0 if unknown */
};

/* One metric of one benchmark on one machine. */
struct history_series {
    int64_t benchmark_id, metric_id, machine_id;
    const char *benchmark, *machine;
    struct metric metric;
    ARRAY(struct history_point) points; /* at least one */
};

struct history {
    ARRAY(struct run *) runs; /* without their benchmarks */
    ARRAY(struct history_series) series;
    struct name_set texts; /* of the series */
};

/* Puts runs and points in commit order, and series in order of benchmark, machine and metric, wall time first. */
void history_sort(struct history *history);
/* The series' values in order. The caller frees the array. */
double *history_values(const struct history_series *series);
const struct run *history_newest_run(const struct history_series *series);
bool history_has_recent_run(const struct history_series *series);
bool history_has_one_machine(const struct history *history);
void history_free(struct history *history);

#endif

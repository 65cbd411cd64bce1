/* history.h: series of complete runs, read back as plain data. It owns all that it points to; start from {0}. */
#ifndef BENCHDB_HISTORY_H
#define BENCHDB_HISTORY_H

#include <stdint.h>

#include "base/names.h"
#include "base/uuid.h"
#include "model/metric.h"

/* When a run was made. Its uuid breaks ties, as its id would differ from one merged file to the next. */
struct moment {
    double time;
    struct uuid uuid;
};

struct history_run {
    int64_t id, machine_id;
    struct moment made;
    char *label, *machine, *commit, *branch; /* all but the machine may be NULL */
    char *setup; /* lines of "key: value" about the host, or NULL; only the report reads it */
    bool is_dirty;
    double commit_time;         /* NaN if no run of the commit knows it */
    struct moment commit_first; /* the first run of its commit; without a commit, itself */
    size_t order;               /* its index in history.runs */
    bool is_selected;           /* its values were wanted */
    bool is_recent;             /* inside what the user asked to see; earlier runs are there to judge it by */
};

struct history_point {
    const struct history_run *run;
    double value;        /* the run's median, or its mean where the source gave no median */
    double mean, stddev; /* stddev may be NaN */
    int64_t n;           /* 0 if unknown */
};

/* One metric of one benchmark on one machine. */
struct history_series {
    int64_t benchmark_id, metric_id, machine_id;
    char *benchmark;
    const char *machine;
    struct metric metric;
    ARRAY(struct history_point) points; /* at least one */
};

struct history {
    ARRAY(struct history_run *) runs;
    ARRAY(struct history_series) series;
};

/* Puts runs and points in commit order, and series in order of benchmark, machine and metric, wall time first. */
void history_sort(struct history *history);
/* The series' values in order. The caller frees the array. */
double *history_values(const struct history_series *series);
const struct history_run *history_newest_run(const struct history_series *series);
bool history_has_recent_run(const struct history_series *series);
bool history_has_one_machine(const struct history *history);
void history_free(struct history *history);

#endif

/* history.h: each benchmark's series from run to run. It owns all that it points to; start from {0}. */
#ifndef BENCHDB_MODEL_HISTORY_H
#define BENCHDB_MODEL_HISTORY_H

#include "model/run.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* What a run says about a benchmark. Runs that say the same share one. */
struct history_setup {
    struct recipe recipe; /* its own or its process's; without a command if there is none */
    const char *primary_metric;
    double threshold; /* 0 if it has none */
    bool has_cases;
};

struct history_point {
    const struct run *run;
    double value;        /* the run's median, or its mean where the source gave no median */
    double mean, stddev; /* stddev may be NaN */
    int64_t n;           /* 0 if unknown */

    /* Only in a series. */
    const struct history_setup *setup; /* NULL if the run says nothing */
    bool has_new_recipe;
};

/* One metric of one benchmark on one machine, in runs that are alike. */
struct history_series {
    int64_t benchmark_id, metric_id, machine_id;
    const char *benchmark, *machine;
    struct metric metric;
    ARRAY(struct history_point) points; /* at least one */
    const char *branch;                 /* NULL if unknown */
    const char *line;  /* what sets it apart from the benchmark's main series, such as "branch fix"; else "" */
    const char *where; /* its machine, and its line in brackets if it has one */
    bool is_aside;     /* its runs are not mainline, so it is shown but never judged */
    bool is_primary;   /* it comes first among the metrics of its line */
};

/* A benchmark that was tried, and gave no value. */
struct history_failure {
    const struct run *run;
    const char *benchmark;
};

struct history {
    ARRAY(struct run *) runs; /* without their benchmarks */
    ARRAY(struct history_series) series;
    ARRAY(struct history_setup *) setups;
    ARRAY(struct history_failure) failures;
    const char *main_branch; /* NULL if no run knows its branch, or if branches are not told apart */
    struct name_set texts;   /* of the series */
};

/* Puts runs and points in commit order. */
void history_sort(struct history *history);
/* By benchmark, machine, line and metric, the primary one first. */
void history_sort_series(struct history *history);
/* Whether two series differ only in their metric. */
bool history_same_line(const struct history_series *a, const struct history_series *b);
const struct history_setup *history_newest_setup(const struct history_series *series);
/* Whether it is of the process around a harness, which sets its own duration. */
bool history_is_of_harness(const struct history_series *series);
bool is_usual_main_branch(const char *name);
/* The series' values in order. The caller frees the array. */
double *history_values(const struct history_series *series);
const struct run *history_newest_run(const struct history_series *series);
bool history_has_recent_run(const struct history_series *series);
void history_free(struct history *history);

#endif

/* past_comparison.h: stored comparisons, read back as plain data. A list owns all that it points to; start from {0}. */
#ifndef BENCHDB_PAST_COMPARISON_H
#define BENCHDB_PAST_COMPARISON_H

#include <stdint.h>

#include "base/names.h"

enum { PAST_BASE, PAST_CANDIDATE, PAST_SIDES };

struct past_side {
    int64_t benchmark_id;
    char *benchmark;
    double median;
    int64_t n;
    ARRAY(double) values; /* rising; of many, only evenly spaced quantiles; empty if not read or never stored */
};

struct past_result {
    int64_t metric_id;
    char *metric, *unit, *method, *verdict;
    double ratio, ratio_low, ratio_high;
    struct past_side sides[PAST_SIDES];
};

struct past_run {
    int side;
    int64_t id;
    char *label, *command, *commit, *machine;
};

struct past_caveat {
    char *kind, *message;
};

struct past_comparison {
    int64_t id;
    double time, threshold;
    char *deciding_metric, *summary;
    ARRAY(struct past_run) runs;
    ARRAY(struct past_result) results;
    ARRAY(struct past_caveat) caveats;
};

struct past_comparisons {
    ARRAY(struct past_comparison) list; /* newest first */
    bool has_older;                     /* more were left out */
};

void past_comparison_free(struct past_comparison *comparison);
void past_comparisons_free(struct past_comparisons *comparisons);

#endif

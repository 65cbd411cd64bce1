/* counts.h: turns perf's rows into samples. Rows wait here until all those of an interval, or of an output without
 * intervals, are known, since only then can duplicates be ranked and a hybrid CPU's rows combined. */
#ifndef BENCHDB_FORMATS_PERF_COUNTS_H
#define BENCHDB_FORMATS_PERF_COUNTS_H

#include "base/buffer.h"
#include "base/names.h"
#include "formats/perf/hybrid.h"
#include "formats/perf/row.h"
#include "formats/unit.h"

/* One event in one scope and cgroup. */
struct perf_counter {
    char *event, *scope, *cgroup; /* scope and cgroup are NULL for none */
    char *printed_unit;
    struct unit unit;
    bool is_clock, is_cpu_time; /* the second is task-clock or cpu-clock */
    bool is_of_one_kind_of_core;
    struct benchmark *benchmark; /* the one that `series` was looked up for */
    struct series *series;
    uint64_t batch; /* the last batch with a row of it */
    size_t best;    /* its longest-running row there */

    size_t combined;     /* a hybrid CPU's counter: the one that it goes into; else NAME_ABSENT */
    size_t hybrid_event; /* and that one's event, in hybrid_events */
    size_t pmu;          /* in hybrid_pmus */
};

struct perf_count {
    size_t counter;
    enum sample_status status;
    double value; /* in the base unit */
    double interval_s, noise_pct, run_ns, running_pct;
    struct perf_rate rate;
    size_t mark; /* the caller's own */
};

/* Start from {0}; release with perf_counts_free. */
struct perf_counts {
    struct name_set keys;
    ARRAY(struct perf_counter) counters; /* numbered like the keys */
    ARRAY(struct perf_count) waiting;
    struct buffer key;
    uint64_t batch;

    struct name_set hybrid_events, hybrid_pmus;
    ARRAY(uint64_t) pmus_of_event; /* a bit for each PMU that has counted the hybrid event */
    ARRAY(struct hybrid_sum) sums;
};

/* What the counts of -r are. */
struct perf_repeats {
    enum { REPEATS_MEANS, REPEATS_LAST_RUN, REPEATS_TOTALS, REPEATS_MAYBE_TOTALS, REPEATS_UNKNOWN } kind;
    double mean_clock; /* where they are the last run's, if it can be recovered; else 0 */
};

/* What a batch of rows belongs to. */
struct perf_output {
    struct run *run;
    struct benchmark *benchmark;
    uint32_t execution;
    bool system_wide;         /* recording sets it too, where the rows show it */
    bool is_total;            /* the rows repeat the intervals' sums */
    int64_t runs;             /* N of `perf stat -r N`, or 0 */
    double elapsed_noise_pct; /* of its footer, or 0 */
    struct perf_repeats repeats;
    bool has_doubtful_counts; /* recording sets it: some counts of -r were not taken for means as they stood */
};

bool perf_counts_add(struct perf_counts *counts, const struct perf_row *row, struct error *err);
/* Records the waiting rows from first up to end. They keep waiting until the caller takes them out. */
bool perf_counts_record(struct perf_counts *counts, size_t first, size_t end, struct perf_output *output,
                        struct error *err);
void perf_counts_free(struct perf_counts *counts);

#endif

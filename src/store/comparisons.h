/* verdicts.h: keeps the verdicts that were given. */
#ifndef BENCHDB_VERDICTS_H
#define BENCHDB_VERDICTS_H

#include "store/store.h"

/* What is NaN or infinite is stored as NULL. */
struct stored_result {
    int64_t base_benchmark_id, benchmark_id, metric_id, n_base, n_candidate;
    double base, candidate, ratio, ratio_low, ratio_high;
    const char *method, *verdict;
};

struct stored_caveat {
    const char *kind, *message;
};

struct stored_comparison {
    const char *base_runs, *candidate_runs; /* JSON arrays of ids */
    const char *deciding_metric, *summary;
    double threshold, noise;
    const struct stored_result *results;
    size_t result_count;
    const struct stored_caveat *caveats;
    size_t caveat_count;
};

/* Stores it, unless the last comparison of the same runs had the same settings and results. */
bool store_save_comparison(struct store *store, const struct stored_comparison *comparison, struct error *err);

#endif

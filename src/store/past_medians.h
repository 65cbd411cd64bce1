/* past_medians.h: the medians of other runs, from which a comparison learns the drift. */
#ifndef BENCHDB_PAST_MEDIANS_H
#define BENCHDB_PAST_MEDIANS_H

#include "store/store.h"

/* Remembers each run that it meets, since all the series of a comparison come from the same few. */
struct past_runs;

/* The complete runs of `machine`, without those in the JSON array `left_out` and the other sides of their `ab`. Neither
 * text is copied. Use it within one transaction, and release it with past_runs_free. */
struct past_runs *past_runs_start(struct store *store, const char *machine, const char *left_out);
void past_runs_free(struct past_runs *past);

struct past_series {
    int64_t benchmark_id, metric_id;
    size_t most;
};

/* Puts the medians of the latest runs into `medians`, which has room for `most`. One `ab` gives one. They are in order
 * of time, except that the runs of one command and executable stand together, so that going back and forth between two
 * builds does not pass for drift. */
bool past_runs_medians(struct past_runs *past, const struct past_series *series, double *medians, size_t *count,
                       struct error *err);

#endif

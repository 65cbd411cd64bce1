/* hybrid.h: one count for an event that a hybrid CPU counts on each kind of core apart. */
#ifndef BENCHDB_FORMATS_PERF_HYBRID_H
#define BENCHDB_FORMATS_PERF_HYBRID_H

#include "base/buffer.h"
#include "model/sink.h"

/* Whether it names the PMU of one kind of core. */
bool hybrid_is_core_event(const char *event);
/* If the event is a core PMU's, as "cpu_atom/cycles/u" is, appends that PMU and its plain name, "cycles:u". */
bool hybrid_split_name(const char *event, struct buffer *pmu, struct buffer *plain_name);

/* Start from {0}. */
struct hybrid_sum {
    size_t counter;
    double interval_s;
    bool is_mean;
    int parts, counted_parts;
    bool any_supported;
    double total, weighted_total, weight;
    double total_pct, least_pct, pct_slack;
    double least_enabled, most_enabled; /* bounds on the enabled time, if all parts have the same */
};

/* run_ns and running_pct may be NaN. */
void hybrid_sum_add(struct hybrid_sum *sum, enum sample_status status, double value, double run_ns, double running_pct);
/* Whether the parts cannot be shares of one task's time. */
bool hybrid_sum_is_system_wide(const struct hybrid_sum *sum);
/* The status, value and running share of the whole. */
struct sample hybrid_sum_result(const struct hybrid_sum *sum, bool system_wide);

#endif

/* rows.h: what one execution counts, and its readings as rows of perf's CSV. */
#ifndef BENCHDB_MEASURE_COLLECT_ROWS_H
#define BENCHDB_MEASURE_COLLECT_ROWS_H

#include "measure/collect/encode.h"
#include "measure/launch/job.h"

struct counter_row {
    char *name, *unit;
    double scale;
    enum event_kind kind;           /* EVENT_ENCODED, a tool event, or EVENT_ABSENT for "not supported" */
    size_t first_counter, counters; /* it adds up these; with none it is "not counted" */
};

struct counter_set {
    ARRAY(struct counter_row) rows; /* those that benchdb writes itself */
    ARRAY(struct counter_spec) counters;
    struct strings perf_argv; /* empty unless perf writes more rows */
};

/* The row is for the counters that are added next. */
struct counter_row *counter_set_add_row(struct counter_set *set, const char *name, enum event_kind kind);
void counter_set_free(struct counter_set *set);

/* The times between two totals, in nanoseconds. A NULL `from` is the start of the execution. */
struct times {
    int64_t wall, user, system;
};
struct times times_between(const struct totals *from, const struct totals *to);
struct reading reading_since(const struct reading *before, const struct reading *now);

/* Appends the rows, scaled as perf scales them. */
void counter_set_print(const struct counter_set *set, const struct totals *totals, struct buffer *out);

#endif

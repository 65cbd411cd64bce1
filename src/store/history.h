/* history.h: reading series of runs, and storing where they changed. */
#ifndef BENCHDB_STORE_HISTORY_H
#define BENCHDB_STORE_HISTORY_H

#include "model/history.h"
#include "store/store.h"

/* What is NULL, empty or 0 selects everything. */
struct history_filter {
    const char *benchmark, *machine; /* a former name will do */
    const char *metric;              /* a bare name stands for its variants, unless it is a metric itself */
    const char *branch;
    struct strings tags;  /* key=value; a run must have them all */
    double before;        /* Unix seconds */
    int64_t extra_run_id; /* a run to put in history.runs whatever the rest says, to learn its place */
    bool with_attempts;   /* also the failures, and the runs that gave none of these values; reads every run */
};

/* Fills an empty history, in commit order, with a series for each benchmark, metric and machine. An unknown benchmark,
 * machine or metric is bad input. Call it inside a transaction, and release the history with history_free even on
 * failure. */
bool store_read_history(struct store *store, const struct history_filter *filter, struct history *history,
                        struct error *err);

struct change_point_row {
    const char *kind;
    int64_t run_id, previous_run_id;
    double level_before, level_after, ratio;
};

/* Both are for use inside a transaction. Clearing leaves other machines' series of the same benchmark alone. */
bool store_clear_change_points(struct store *store, const struct history_series *series, struct error *err);
bool store_add_change_point(struct store *store, const struct history_series *series,
                            const struct change_point_row *point, struct error *err);

#endif

/* histories.h: reads the series that `history`, `changes` and `report` show, and stores where they changed. */
#ifndef BENCHDB_EXPERIMENT_HISTORIES_H
#define BENCHDB_EXPERIMENT_HISTORIES_H

#include "history/annotated.h"
#include "store/history.h"

struct history_request {
    struct history_filter filter;
    const char *since, *until; /* as typed */
    double threshold;          /* NaN for each benchmark's own */
    enum direction direction;  /* for the metrics that have none */
    bool every_run;            /* unlike runs share a series */
};

/* Reads and analyses the series. Release them with annotated_history_free even on failure. */
bool examine_history(struct store *store, const struct history_request *request, struct annotated_history *annotated,
                     struct error *err);
/* Replaces the stored change points of those series, unless the request gave them others than they have by default. */
bool keep_change_points(struct store *store, const struct history_request *request,
                        const struct annotated_history *annotated, struct error *err);

/* Says so on stderr if the request left nothing to show. */
void notice_if_empty(const struct annotated_history *annotated);

#endif

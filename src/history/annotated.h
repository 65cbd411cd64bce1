/* annotated.h: a history with its changes, as `history`, `changes` and `report` show it. */
#ifndef BENCHDB_HISTORY_ANNOTATED_H
#define BENCHDB_HISTORY_ANNOTATED_H

#include "base/number.h"
#include "history/course.h"
#include "history/presence.h"

/* A change, with the series and the runs that it is about. */
struct change_point {
    const struct history_series *series;
    const struct change *change;
    const struct run *run, *previous_run;
    /* The rest is set only in an annotated history's list. */
    struct {
        const struct history_series *series;
        const struct change *change;
    } echoed;       /* the change of the primary metric that it only repeats, if any */
    bool is_folded; /* an echo, or of the process around a harness: people see it only if they ask */
    struct remainder left;
    size_t event;    /* its number, from 1 */
    bool stands_out; /* it went against most of its event, which must not hide it */
};

/* A change may have come anywhere after the first of these, up to the second. */
struct run_span {
    const struct run *before, *last;
};

/* Start from {0} and fill the history. Release with annotated_history_free. */
struct annotated_history {
    struct history history;
    struct presence presence;
    struct series_changes *changes;           /* one for each series */
    struct course *courses;                   /* likewise */
    ARRAY(struct change_point) change_points; /* those at recent runs, biggest first */
    ARRAY(struct history_event) events;
};

/* Fills all but the history, which has been split. A threshold of NaN stands for each benchmark's own. */
void history_annotate(struct annotated_history *annotated, double threshold);
void annotated_history_free(struct annotated_history *annotated);

bool history_can_judge(const struct history_series *series);
/* Whether it tells how things stand: it is of the main branch, and not retired. */
bool history_is_current(const struct annotated_history *annotated, const struct history_series *series);
/* For each series, whether people see it only if they ask: it is not what a benchmark is judged on, and has no change
 * of its own. The caller frees the array. */
bool *history_folded_series(const struct annotated_history *annotated);

struct change_point change_point_of(const struct history_series *series, const struct change *change);
struct run_span change_point_span(const struct change_point *point);
/* The number of a run's commit among those measured on its branch. */
size_t history_commit_number(const struct annotated_history *annotated, const struct run *run);
/* Whether it may have come with the commit at which the other was found; and whether either may have. */
bool change_point_may_lie_at(const struct annotated_history *annotated, const struct change_point *point,
                             const struct change_point *other);
bool change_points_may_coincide(const struct annotated_history *annotated, const struct change_point *a,
                                const struct change_point *b);
/* The change, cut down to the part of it that is left. */
struct change change_point_remainder(const struct change_point *point);
/* Whether the benchmark's recipe changed where it may lie. */
bool change_point_has_new_recipe(const struct change_point *point);
/* For a metric without a direction, whether it rose. */
bool change_point_is_worse(const struct change_point *point);
/* "better", "worse", or "changed" for a metric without a direction. */
const char *change_point_verdict(const struct change_point *point);
/* "+12.3%", or "from 0" and the like where there is no ratio. */
struct number_text change_point_size(const struct change_point *point);

#endif

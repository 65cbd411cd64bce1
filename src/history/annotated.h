/* survey.h: a history with its changes, as `history`, `changes` and `report` show it. */
#ifndef BENCHDB_SURVEY_H
#define BENCHDB_SURVEY_H

#include "history/changes.h"
#include "base/number.h"
#include "output/table.h"
#include "model/history.h"

/* A change, with the series and the runs that it is about. */
struct change_point {
    const struct history_series *series;
    const struct change *change;
    const struct history_run *run, *previous_run;
};

/* Start from {0} and fill the history. Release with survey_free. */
struct survey {
    struct history history;
    struct series_changes *changes;      /* one for each series */
    ARRAY(struct change_point) findings; /* those at recent runs, biggest first */
};

/* Fills the changes and the findings. */
void survey_analyse(struct survey *survey, double threshold);
void survey_free(struct survey *survey);

struct change_point change_point_of(const struct history_series *series, const struct change *change);
/* For a metric without a direction, whether it rose. */
bool change_point_is_worse(const struct change_point *finding);
/* "better", "worse", or "changed" for a metric without a direction. */
const char *change_point_verdict(const struct change_point *finding);
enum style change_point_style(const struct change_point *finding);
/* "+12.3%", or "from 0" and the like where there is no ratio. */
struct number_text change_point_size(const struct change_point *finding);
/* The commits that may have caused it, as git spells a range; empty if they are not known. */
struct number_text change_point_commits(const struct change_point *finding);

/* A hash is abbreviated, and uncommitted changes are marked by "+". Empty without a commit. */
struct number_text short_commit(const struct history_run *run);

#endif

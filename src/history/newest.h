/* newest.h: whether the newest run is out of line. A step needs a few runs; this answers at once. */
#ifndef BENCHDB_HISTORY_NEWEST_H
#define BENCHDB_HISTORY_NEWEST_H

#include "history/changes.h"
#include "history/trace.h"

/* A deviation is like another if it is at least this share of it. */
#define ALIKE_SHARE (2.0 / 3)

/* Adds a CHANGE_LATEST to `changes` if so, and describes any lone spike. `cuts` are the confirmed ones. */
void judge_newest(const struct trace *trace, const cut_list *cuts, struct series_changes *changes);
/* The least chance that the first two runs after a cut had when each was the newest; 1 if neither was out of line. */
double chance_at_onset(const struct trace *trace, const cut_list *cuts, size_t index);

#endif

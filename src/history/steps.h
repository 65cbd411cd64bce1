/* steps.h: which of the proposed cuts are real, and just where they lie. */
#ifndef BENCHDB_HISTORY_STEPS_H
#define BENCHDB_HISTORY_STEPS_H

#include "history/changes.h"
#include "history/trace.h"

/* Leaves the real cuts in the list, and adds a step to `changes` for each. */
void confirm_steps(const struct trace *trace, cut_list *cuts, struct series_changes *changes);

/* The chance of such a step in one unchanged series, as it should be reckoned when so many series are watched. */
double step_chance(const struct step_evidence *evidence, size_t series_count);

#endif

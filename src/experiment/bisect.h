/* bisect.h: finds the commit that made a command slower. */
#ifndef BENCHDB_EXPERIMENT_BISECT_H
#define BENCHDB_EXPERIMENT_BISECT_H

#include "experiment/commit_trials.h"

/* Searches the record's commits, which run from the first of the ends to the second, and prints what it found. */
bool bisect_commits(struct commit_trials *trials, const struct revision ends[2], struct error *err);

#endif

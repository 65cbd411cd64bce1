/* lines.h: which runs are alike enough to share a series. */
#ifndef BENCHDB_HISTORY_LINES_H
#define BENCHDB_HISTORY_LINES_H

#include "model/history.h"

/* Splits each series of a sorted history by branch, folder and input, and sets apart the runs that are not mainline;
 * `as_one` leaves them together. Then puts each benchmark's primary metric first, and marks the changes of recipe. */
void history_split(struct history *history, bool as_one);

/* A run that knows no branch belongs to the main one. NULL if no run knows one, or if branches are not told apart. */
const char *history_branch_of(const struct history *history, const struct run *run);

#endif

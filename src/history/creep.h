/* creep.h: a level that moved little by little, with no step that stands out. */
#ifndef BENCHDB_HISTORY_CREEP_H
#define BENCHDB_HISTORY_CREEP_H

#include "history/changes.h"
#include "history/trace.h"

/* If runs [from, to) crept, cuts them into a staircase: appends its steps to `changes`. */
void find_creep(const struct trace *trace, size_t from, size_t to, struct series_changes *changes);

#endif

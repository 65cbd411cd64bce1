/* change_table.h: what `changes` prints. */
#ifndef BENCHDB_OUTPUT_CHANGE_TABLE_H
#define BENCHDB_OUTPUT_CHANGE_TABLE_H

#include "output/change_point.h"

/* For programs, a row for each change point. For people, the events, without what is folded unless `all` is set. */
void print_change_table(FILE *out, enum format format, const struct annotated_history *annotated, bool all);

#endif

/* timeline.h: what `history` prints. Only recent runs are shown, and of those the last `limit` of each series. */
#ifndef BENCHDB_OUTPUT_TIMELINE_H
#define BENCHDB_OUTPUT_TIMELINE_H

#include "output/change_point.h"

/* For programs: a row for each run of each series. */
void print_history_rows(FILE *out, enum format format, const struct annotated_history *annotated, size_t limit);
/* For people: a line for each series; for those that are folded, only with `all`. */
void print_history_overview(FILE *out, enum format format, const struct annotated_history *annotated, bool all);
/* For people: each series with its changes marked, and the runs of the primary metric. */
void print_history_in_detail(FILE *out, enum format format, const struct annotated_history *annotated, size_t limit,
                             bool all);

#endif

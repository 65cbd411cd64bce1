/* segmentation.h: where a series may have changed level. Generous: steps.h decides which of these cuts are real. */
#ifndef BENCHDB_HISTORY_SEGMENTATION_H
#define BENCHDB_HISTORY_SEGMENTATION_H

#include "history/trace.h"

/* Takes O(n log n) time. The trace has at least two points. The caller frees the list's items. */
cut_list propose_cuts(const struct trace *trace);

#endif

/* matching.h: which benchmark of one side is which of the other. Private to analysis/. */
#ifndef BENCHDB_MATCHING_H
#define BENCHDB_MATCHING_H

#include "verdict/comparison.h"

/* Fills in the matches, without their results, and the benchmarks that were lost or added. Benchmarks match by name.
 * Of the rest, two commands match if they have the same parameters, and so do their phases of the same name. */
bool match_benchmarks(struct comparison *comparison, struct error *err);

#endif

/* matching.h: which benchmark of one side is which of the other. Private to verdict/. */
#ifndef BENCHDB_VERDICT_MATCHING_H
#define BENCHDB_VERDICT_MATCHING_H

#include "model/comparison.h"

/* Fills in the matches, without their results, and the benchmarks that were lost or added. Processes match by name, or
 * else by their parameters; their phases and cases by what they are called in there; and the rest by name. */
bool match_benchmarks(struct comparison *comparison, struct error *err);

#endif

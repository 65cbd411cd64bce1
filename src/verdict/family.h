/* family.h: the verdicts on one metric across the benchmarks of a suite. */
#ifndef BENCHDB_VERDICT_FAMILY_H
#define BENCHDB_VERDICT_FAMILY_H

#include "model/comparison.h"

/* Fills in the judgements of results that have data on both sides. False discoveries are held to 5% by widening the
 * interval of each result that claims a change, so a verdict always follows from its interval. */
void judge_family(struct result *const *family, size_t count, const struct rules *rules);

#endif

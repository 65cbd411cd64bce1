/* past.h: what the earlier runs of a suite say about the drift of each of its benchmarks. */
#ifndef BENCHDB_VERDICT_PAST_H
#define BENCHDB_VERDICT_PAST_H

#include "model/comparison.h"

/* Fills in `past` of each result from its history. Call it before judge_family. */
void learn_from_past(struct result *const *family, size_t count);

#endif

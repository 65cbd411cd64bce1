/* callgrind_profile.h: callgrind's counts by function. */
#ifndef BENCHDB_MEASURE_COLLECT_CALLGRIND_PROFILE_H
#define BENCHDB_MEASURE_COLLECT_CALLGRIND_PROFILE_H

#include "model/profile.h"

/* Adds one execution, from a report's files. */
void callgrind_add_to_profile(const struct buffer *files, struct profile *profile);

#endif

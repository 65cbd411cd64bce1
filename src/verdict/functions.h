/* functions.h: which functions differ between two profiles. */
#ifndef BENCHDB_VERDICT_FUNCTIONS_H
#define BENCHDB_VERDICT_FUNCTIONS_H

#include "model/comparison.h"
#include "model/function_changes.h"

/* The threshold is the comparison's, as a fraction. NULL unless both have a profile, in one unit. The profiles need not
 * be settled yet, if only is_settled is wanted. */
struct function_changes *compare_benchmarks_functions(const struct benchmark *const sides[SIDE_COUNT],
                                                      double threshold);
/* Fills in each match's functions, from the last run of each side that has a profile of it, or else the command that
 * would make the profiles. */
void find_function_changes(struct comparison *comparison);
/* Whether it found a slowdown that a profile could explain, and has none. */
bool wants_profile(const struct comparison *comparison);

#endif

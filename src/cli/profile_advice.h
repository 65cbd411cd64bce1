/* profile_advice.h: the line to type next, after a verdict of `ab`. */
#ifndef BENCHDB_CLI_PROFILE_ADVICE_H
#define BENCHDB_CLI_PROFILE_ADVICE_H

#include "cli/command.h"
#include "model/comparison.h"
#include "store/store.h"

/* Gives the last comparison the same call with --profile, if a profile could explain one of them. */
void advise_profiling(const struct invocation *call, struct comparisons *comparisons);
/* For stored runs: gives each of `shown` that a profile could explain the line that profiles its counterpart in
 * `stored`.
 */
void advise_profiling_stored(struct store *store, const struct comparisons *stored, struct comparisons *shown);
/* Gives an inconclusive one the same call with --together, if every workload suits that. */
void advise_together(const struct invocation *call, struct comparisons *comparisons);

#endif

/* sampler.h: profiles executions by interrupting them on a timer, which needs no hardware counters.
 *
 * It works from benchdb's own process, so the launcher stays as small as it is. */
#ifndef BENCHDB_MEASURE_PROFILE_SAMPLER_H
#define BENCHDB_MEASURE_PROFILE_SAMPLER_H

#include <sys/types.h>

#include "measure/profile/rings.h"
#include "model/profile.h"

struct sampler;

/* Call it after the launcher has started. NULL on failure. Release with sampler_close, which accepts NULL. */
struct sampler *sampler_open(struct error *err);
void sampler_close(struct sampler *sampler);

/* An empty profile for sampler_start. */
struct profile *sampler_profile(void);

/* Samples the next program that the launcher starts. On success, follow with sampler_stop once that has ended. */
bool sampler_start(struct sampler *sampler, pid_t launcher, struct profile *profile, struct error *err);
/* Ends the profile's execution, which took this much CPU time. */
void sampler_stop(struct sampler *sampler, double cpu_seconds, bool keep);

#endif

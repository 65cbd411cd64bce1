/* together.h: `ab --together`, whose sides run at the same moment on one CPU. Such a run has only cpu-time, so it
 * shares no series with an ordinary one. */
#ifndef BENCHDB_MODEL_TOGETHER_H
#define BENCHDB_MODEL_TOGETHER_H

#include "model/run.h"

#define TOGETHER_FACT "together"

extern const struct metric metric_cpu_time;

bool run_was_together(const struct run *run);
/* The option of this recipe that cannot be measured in that way, and why; or NULL. */
const char *together_obstacle(const struct recipe *recipe);
/* Whether nothing but their prepare commands tells two sides in one folder apart. Together, both would see the last. */
bool differ_only_in_prepare(const struct recipe *a, const struct recipe *b);
/* Whether the executions of an ordinary run show a process that is long, single-threaded and does not wait. */
bool suits_together(const struct benchmark *benchmark);

#endif

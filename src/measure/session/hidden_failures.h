/* hidden_failures.h: a shell reports only its last command's status, so a program that never did its work can pass for
 * a fast one. Both checks fail as the workload's fault. */
#ifndef BENCHDB_MEASURE_SESSION_HIDDEN_FAILURES_H
#define BENCHDB_MEASURE_SESSION_HIDDEN_FAILURES_H

#include "measure/session/workload.h"

/* That each program which the script is sure to start is there, wherever the shell's complaint went. */
bool check_programs_exist(const struct workload *workload, struct error *err);
/* That the end of an execution's stderr tells of no program that could not start, or crashed. */
bool check_complaints(const struct workload *workload, const struct buffer *stderr_tail, struct error *err);

#endif

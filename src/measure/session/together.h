/* together.h: what a session must know when the sides of a round run at the same moment on one CPU. Their CPU times
 * then stand for what a user would spend only if they neither wait, run in parallel nor slow each other much. */
#ifndef BENCHDB_MEASURE_SESSION_TOGETHER_H
#define BENCHDB_MEASURE_SESSION_TOGETHER_H

#include "measure/launch/batch.h"
#include "measure/session/side.h"
#include "model/run.h"

/* Of one workload, in seconds. Start from {0}. */
struct conduct {
    double alone_cpu, alone_wall, alone_parallel; /* in its latest warm-up, which it had to itself */
    double cpu, least_cpu, waiting;               /* in the rounds */
    int rounds;
};

/* Fails, as bad input, on what cannot be measured in this way. */
bool check_together(const struct session_settings *settings, const struct side *sides, size_t count, struct error *err);
/* Pins the job to one of its CPUs: `preferred`, if that is among them. */
void pin_to_one_cpu(struct job *job, int preferred);

void conduct_note(struct conduct *conduct, const struct job_report *report, bool was_alone);
/* Whether no number of further rounds would bring a verdict. */
bool conduct_is_hopeless(const struct conduct *conduct);
/* Raises the caveat that denies the benchmark a verdict, if there is cause. */
void conduct_judge(const struct conduct *conduct, const struct benchmark *benchmark);

/* All that is stored of an execution or a phase: the rest would be taken for the program's own. */
bool record_cpu_time(struct benchmark *benchmark, uint32_t execution, const struct totals *totals, struct error *err);

#endif

/* recorder.h: turns the reports of one side's executions into the samples and caveats of its run. */
#ifndef BENCHDB_MEASURE_SESSION_RECORDER_H
#define BENCHDB_MEASURE_SESSION_RECORDER_H

#include "measure/collect/collector.h"
#include "measure/launch/batch.h"
#include "measure/session/workload.h"
#include "model/sink.h"

struct recorder {
    struct run *run;
    const struct simulator *simulator; /* the collector's */
    bool by_function;                  /* likewise */
    struct perf_capture *capture;
    struct buffer rows;
};

/* One execution that has ended. */
struct measured {
    const struct workload *workload;
    const struct counter_set *set;
    const struct job_report *report;
    struct benchmark *benchmark;
    uint32_t number; /* in the run */
};

/* Also records what the collector had to leave out. Release with recorder_free. */
struct recorder recorder_make(struct run *run, const struct collector *collector);
void recorder_free(struct recorder *recorder);

/* The built-in metrics and the counters. */
bool record_totals(struct recorder *recorder, const struct measured *measured, bool succeeded, struct error *err);
/* The phases and the program's own numbers. */
bool record_messages(struct recorder *recorder, const struct measured *measured, struct error *err);

bool record_value(struct benchmark *benchmark, const struct metric *metric, uint32_t execution, double value,
                  struct error *err);
bool record_times(struct benchmark *benchmark, uint32_t execution, struct times times, struct error *err);

#endif

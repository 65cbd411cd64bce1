/* sink.h: where measured and imported records meet, on their way to the store.
 *
 * A producer begins a run, names its benchmarks and series, and adds executions and samples. Every call copies what it
 * is given. The sink numbers the values, keeps warm-ups and failures out of the statistics and raises the caveats that
 * follow from the samples themselves. Adding never fails: the first failure is kept for sink_check to report. */
#ifndef BENCHDB_SINK_H
#define BENCHDB_SINK_H

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/uuid.h"
#include "model/metric.h"

struct sink;
struct run;       /* owned by the sink */
struct benchmark; /* one benchmark of one run; owned by the sink */
struct series;    /* one metric of one such benchmark; owned by the sink */

enum run_state { RUN_RUNNING, RUN_COMPLETE, RUN_FAILED, RUN_INTERRUPTED };

/* May change until sink_finish. Set its strings with replace_text; NULL or 0 means unknown. */
struct run_info {
    struct uuid uuid;     /* random, unless the producer derives it from the content */
    enum run_state state; /* starts as RUN_RUNNING; sink_finish makes that RUN_COMPLETE */
    double time;          /* Unix seconds; starts as now */
    char *label;
    char *command;
    char *machine; /* NULL is stored as "unknown" */
    char *git_commit, *git_branch;
    double git_commit_time;
    enum { GIT_DIRT_UNKNOWN, GIT_CLEAN, GIT_DIRTY } git_dirty;
    char *source;        /* "run", "ab", or the name of the imported format */
    char *collector;     /* "native" or "perf" */
    char *counter_state; /* "summary_written", "tool_missing" or "tool_failed" */
    char *design, *schedule, *event_expression;
    int group_size;
    struct uuid pairing_uuid; /* shared by the sides of one `ab` */
    int pairing_side;         /* from 1, the base */
    int fixed_rounds;         /* the number of rounds, if that was fixed before the first one */
};

enum execution_state {
    EXECUTION_PLANNED,
    EXECUTION_COMPLETE, /* a non-zero exit that the user accepts is complete too */
    EXECUTION_FAILED,
    EXECUTION_TIMED_OUT,
    EXECUTION_INTERRUPTED,
};

struct execution {
    struct benchmark *benchmark; /* NULL if unknown */
    int group_index;             /* from 1 */
    int repetition;              /* from 1, which for `ab` is the round; warm-ups are numbered apart */
    int position;                /* from 1 inside an `ab` round, else 0 */
    bool warmup;
    enum execution_state state;
    double time; /* when it started, in Unix seconds; 0 if unknown */
    bool has_exit_code;
    int exit_code;
    int signal; /* 0 for none */
};

enum sample_status { SAMPLE_OK, SAMPLE_NOT_COUNTED, SAMPLE_NOT_SUPPORTED };

struct sample {
    double value; /* finite, in the metric's unit; ignored unless the status is SAMPLE_OK */
    enum sample_status status;
    uint32_t execution; /* from run_add_execution, or 0 where the source has none */
    uint64_t part_of;   /* 0 for a whole value. A series' successive samples with the same number add up to one value */
    bool excluded;      /* kept, but not in the statistics: perf's summary rows, the lesser row of a duplicate */
    const char *scope;  /* "CPU3", "S0", a thread; NULL for the whole */
    double interval_s;  /* the end of its interval; 0 for none */
    bool has_running_pct;
    double running_pct;
};

/* All that a source gives where it has no samples. Only the mean is required: the rest is NaN, or 0 for n, if absent.
 * If the series gets anything else as well, each summary's mean counts as one sample. */
struct summary {
    int64_t n;
    double mean, stddev, min, median, max;
    uint32_t execution; /* as in a sample */
};

struct run *sink_begin_run(struct sink *sink);
struct run_info *run_info(struct run *run);
/* Both replace an earlier value of the key. */
void run_set_tag(struct run *run, const char *key, const char *value);
void run_set_fact(struct run *run, const char *key, const char *value);
/* The events that the executions with this group_index count. */
void run_set_event_group(struct run *run, int group_index, const char *events);

/* Finds or adds. The name is the identity, so it must spell out the parameters. benchmark_name has it masked. */
struct benchmark *run_benchmark(struct run *run, const char *name);
const char *benchmark_name(const struct benchmark *benchmark);
void benchmark_set_parameter(struct benchmark *benchmark, const char *key, const char *value);
/* Finds or adds. Fails, as bad input, if the benchmark has a metric of this name in another unit. */
struct series *benchmark_series(struct benchmark *benchmark, const struct metric *metric, struct error *err);

/* Returns its number in the run, from 1. */
uint32_t run_add_execution(struct run *run, const struct execution *execution);
/* Records how a planned execution went. Do so before adding its samples, which count only if it is complete. */
void run_update_execution(struct run *run, uint32_t number, const struct execution *execution);
/* One row of perf's output, without its line break. */
void run_add_raw_row(struct run *run, uint32_t execution, const char *line, size_t length);
void series_add_sample(struct series *series, const struct sample *sample);
void series_add_summary(struct series *series, const struct summary *summary);

/* The first caveat of a kind stays, for each benchmark and metric; either may be NULL. The message says what is wrong
 * and what to do about it. multiplexed, not_counted, not_supported, excluded_kernel_events, separate_executions,
 * add_counter_repetitions, unstable and outliers are raised for the producer. */
void run_add_caveat(struct run *run, const char *kind, const struct benchmark *benchmark, const char *metric,
                    const char *format, ...) PRINTF_LIKE(5);

size_t sink_run_count(const struct sink *sink);
struct run *sink_run(const struct sink *sink, size_t index);
/* How many samples and summaries the run was given. */
uint64_t run_value_count(const struct run *run);
/* Its run_id, once the sink was flushed or finished. */
int64_t run_stored_id(const struct run *run);

/* A value that is in the statistics, its parts added up. */
struct observation {
    int repetition; /* its execution's, or 0 */
    double value;
};

/* A measuring sink remembers each series' observations, so that `ab` can judge without reading the file. */
struct series_values {
    const char *benchmark;
    struct metric metric;
    const struct observation *observations; /* valid until the next sample */
    size_t count;
};

size_t run_series_count(const struct run *run);
struct series_values run_series_values(const struct run *run, size_t index);

/* Reports the first failure so far. Cheap enough to call for every row. */
bool sink_check(const struct sink *sink, struct error *err);
/* Writes what is pending. An importing sink does so unasked; a measuring sink only here, and commits. */
bool sink_flush(struct sink *sink, struct error *err);
/* Writes the rest, merges every run into statistics and commits. */
bool sink_finish(struct sink *sink, struct error *err);
/* After sink_finish: the file already had these uuids, so nothing was added and the stored ids are the earlier runs'.
 */
bool sink_was_duplicate(const struct sink *sink);
/* Rolls back what is not committed. Accepts NULL. */
void sink_free(struct sink *sink);

/* A sink that keeps observations and writes nowhere. The store makes the others. */
struct sink *sink_in_memory(void);

#endif

/* sink.h: where measured and imported records meet, on their way to the store.
 *
 * A producer begins a run, names its benchmarks and series, and adds executions and samples. Every call copies what it
 * is given. The sink numbers the values, keeps warm-ups and failures out of the statistics and raises the caveats that
 * follow from the samples themselves. A measuring sink keeps the observations too, so its runs can be judged as they
 * grow. Adding never fails: the first failure is kept for sink_check to report. */
#ifndef BENCHDB_MODEL_SINK_H
#define BENCHDB_MODEL_SINK_H

#include "model/run.h"

struct sink;

enum execution_state {
    EXECUTION_PLANNED,
    EXECUTION_COMPLETE, /* a non-zero exit that the user accepts is complete too */
    EXECUTION_FAILED,
    EXECUTION_TIMED_OUT,
    EXECUTION_INTERRUPTED,
};

/* Only a timed execution enters the statistics. The file holds these numbers. */
enum execution_purpose { PURPOSE_TIMED, PURPOSE_WARMUP, PURPOSE_PROFILE };

struct execution {
    struct benchmark *benchmark; /* NULL if unknown */
    int group_index;             /* from 1 */
    int repetition;              /* from 1, which for `ab` is the round; warm-ups are numbered apart */
    int position;                /* from 1 inside an `ab` round, else 0 */
    enum execution_purpose purpose;
    enum execution_state state;
    double time; /* when it started, in Unix seconds; 0 if unknown */
    bool has_exit_code;
    int exit_code;
    int signal; /* 0 for none */
};

enum sample_status { SAMPLE_OK, SAMPLE_NOT_COUNTED, SAMPLE_NOT_SUPPORTED };

/* On a hybrid CPU each kind of core counts only while the task is on it, which is no fault if the other kinds count
 * too. */
enum sample_cores { CORES_ALL, CORES_ONE_KIND, CORES_COMBINED };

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
    enum sample_cores cores;
};

/* What a tool's files hold again of the results that were stored before. */
enum repeats {
    REPEATS_NONE,
    REPEATS_OF_COMMIT, /* a commit's file gains results and keeps its earlier ones */
    REPEATS_LEFT_OVER, /* a folder keeps the samples of benchmarks that have not run since */
};

/* The sink owns the run, whose own fields the producer may set until sink_finish. It starts as running, now, with a
 * random uuid, and sink_finish makes a running one complete. */
struct run *sink_begin_run(struct sink *sink);
/* The run gets no more benchmarks or values, and the producer drops its pointers to its benchmarks and series. An
 * importing sink then frees those as soon as they are written, so that a history of any length fits in memory. */
void run_seal(struct run *run);
/* Both replace an earlier value of the key. */
void run_set_tag(struct run *run, const char *key, const char *value);
void run_set_fact(struct run *run, const char *key, const char *value);
/* Each is key=value. */
void run_set_tags(struct run *run, const struct strings *tags);
/* The events that the executions of the next group_index count. */
void run_add_event_group(struct run *run, const char *events);

/* Both find or add. A benchmark is its kind, its parent and what it is called there, so two that differ in any of those
 * are never one: if a name is taken, the later benchmark gets another. Secrets in names are masked. */
struct benchmark *run_benchmark(struct run *run, enum benchmark_kind kind, const char *name);
/* A phase or a case of a measured process, whose parameters it shares. */
struct benchmark *benchmark_part(struct benchmark *process, enum benchmark_kind kind, const char *part);
void benchmark_set_parameter(struct benchmark *benchmark, const char *key, const char *value);
/* Of a process: copies its recipe, and with that declares its primary metric and threshold. */
void benchmark_set_recipe(struct benchmark *benchmark, const struct recipe *recipe);
/* Takes it over. */
void benchmark_set_fingerprint(struct benchmark *benchmark, struct fingerprint fingerprint);
/* Finds or adds. Fails, as bad input, if the benchmark has a metric of this name in another unit. A metric without a
 * noise class gets the catalogue's. */
struct series *benchmark_series(struct benchmark *benchmark, const struct metric *metric, struct error *err);

/* Returns its number in the run, from 1. */
uint32_t run_add_execution(struct run *run, const struct execution *execution);
/* Records how a planned execution went. Do so before adding its samples, which count only if it is complete. */
void run_update_execution(struct run *run, uint32_t number, const struct execution *execution);
/* One row of perf's output, without its line break. */
void run_add_raw_row(struct run *run, uint32_t execution, const char *line, size_t length);
void series_add_sample(struct series *series, const struct sample *sample);
/* All that a source gives where it has no samples; only the mean is required. If the series gets anything else as
 * well, each summary's mean counts as one sample. */
void series_add_summary(struct series *series, const struct statistics *summary, uint32_t execution);
/* Raises the caveat for a count that was scaled up, as adding a sample does by itself. The share may be NaN. */
void series_note_running_time(struct series *series, double running_pct, enum sample_cores cores);

/* The first caveat of a kind stays, for each benchmark and metric; either may be NULL. The message says what is wrong
 * and what to do about it. multiplexed, not_counted, not_supported, excluded_kernel_events, separate_executions,
 * add_counter_repetitions, unstable and outliers are raised for the producer. */
void run_add_caveat(struct run *run, enum caveat_kind kind, const struct benchmark *benchmark, const char *metric,
                    const char *format, ...) PRINTF_LIKE(5);

size_t sink_run_count(const struct sink *sink);
struct run *sink_run(const struct sink *sink, size_t index);
/* How many samples and summaries the run was given. */
uint64_t run_value_count(const struct run *run);

/* Reports the first failure so far. Cheap enough to call for every row. */
bool sink_check(const struct sink *sink, struct error *err);
/* Writes what is pending. An importing sink does so unasked; a measuring sink only here, and commits. */
bool sink_flush(struct sink *sink, struct error *err);
/* Writes the rest, merges every run into statistics and commits. */
bool sink_finish(struct sink *sink, struct error *err);
/* After sink_finish: the file already had its uuid, so it was not added and its id is the earlier run's. */
bool run_was_duplicate(const struct run *run);
/* Rolls back what is not committed. Accepts NULL. */
void sink_free(struct sink *sink);

/* A sink that keeps observations and writes nowhere. The store makes the others. */
struct sink *sink_in_memory(void);

#endif

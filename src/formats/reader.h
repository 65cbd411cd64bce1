/* reader.h: what the readers of the formats share. A reader works the same for a file that is imported and for a
 * harness's output in a measured run; these functions make the difference. */
#ifndef BENCHDB_FORMATS_READER_H
#define BENCHDB_FORMATS_READER_H

#include <xxhash.h>

#include "formats/import.h"
#include "formats/namesakes.h"
#include "formats/unit.h"

/* How often each name has come. */
struct tally {
    struct name_set given;
    ARRAY(size_t) counts;
};

struct import {
    const struct import_options *options;
    struct sink *sink;           /* NULL for a harness's output */
    uint32_t measured_execution; /* a harness's output: all its values belong to this one */
    struct run *run;             /* NULL until it is needed */
    const char *source, *path;   /* the format and the file being read; the path may be NULL */
    uint64_t file_count;
    bool has_failure;      /* in the file being read */
    bool passed_over_text; /* perf's reader met lines that are not perf's */
    uint64_t result_count; /* values and failures */
    double start_time;
    bool has_time, has_unread_date;
    char *renamed;                 /* what the file calls the benchmark that the options name */
    struct benchmark *process;     /* a harness's output: what printed it */
    enum benchmark_kind kind;      /* of the benchmarks of the format being read */
    struct name_set repeated;      /* the benchmarks that have executions */
    ARRAY(int) repetitions;        /* and how many */
    char *program, *program_label; /* what printed the output being read, if that is known */
    const char *test;              /* ctest's name for that, or NULL */
    size_t output_count;
    bool has_local_names; /* as the format being read has */
    struct tally in_output;
    struct namesakes namesakes;
    struct kept_pipes {
        FILE **items; /* what each file gave, if it cannot be opened again; else NULL */
        size_t count, capacity;
    } pipes;
    struct name_set history_keys;     /* a hash of each run of a history */
    ARRAY(struct run *) history_runs; /* numbered like those */
    enum repeats repeats;
    struct strings notes;
    XXH3_state_t *hash;
};

/* A metric, and the unit that its values are given in. */
struct quantity {
    const char *name;
    struct unit unit;
};

/* The direction is the unit's. */
struct quantity quantity_in(const char *name, const char *unit);
/* A result that has only a unit: a time is wall-time, a rate is throughput, anything else is "value". */
struct quantity quantity_named_by_unit(const char *unit);
/* What an iteration costs: wall-time or, where a harness counts something else such as cycles, that. */
struct quantity quantity_of_cost(const char *unit);
/* A count of the user's own, whose name may end like a rate. */
struct quantity quantity_of_counter(const char *name);

struct run *import_run(struct import *import);
/* A further run, for a table that names several. */
struct run *import_new_run(struct import *import);
/* Starts a run of a history, which is known by its own content, so that the history can grow and be imported again.
 * False if this import has had it already, and for a harness's output. */
bool import_history_run(struct import *import, const char *suite, const char *content);
/* What follows is one execution's output. Its benchmarks repeat those of the file's earlier outputs only if `program`
 * is known and the same. `label` is for their names. Each is NULL if it is not known. */
void import_begin_output(struct import *import, const char *program, const char *label);
/* Does that if this is cargo's "Running benches/x.rs (target/...)", and says so. */
bool import_cargo_line(struct import *import, const char *line);
/* Finds or adds the benchmark of just this name in import_run. NULL, as bad input, if the name is empty or not UTF-8,
 * or if the options name one benchmark and this is a second. */
struct benchmark *import_benchmark(struct import *import, const char *name, struct error *err);
/* The same, but apart from its namesakes. In one output, a name that comes again is a repetition only with the same
 * `settings`, which are lines of " key=value" for the name, and the same `occasion`. */
struct benchmark *import_repeated_benchmark(struct import *import, const char *name, const char *settings,
                                            const char *occasion, struct error *err);
/* For a format that lists a benchmark once: a name that comes again in one output is another's. */
struct benchmark *import_distinct_benchmark(struct import *import, const char *name, struct error *err);
/* The same where a benchmark is listed once for each of its metrics. */
struct benchmark *import_benchmark_lacking(struct import *import, const char *name, const char *metric,
                                           struct error *err);
/* The same checks and renaming, for a reader that chooses its own run. Valid until the next call. */
const char *import_benchmark_name(struct import *import, const char *name, struct error *err);
bool check_utf8(const char *text, struct error *err);
/* The benchmark's next repetition. The caller gives the state and what it knows of the time and the exit. */
uint32_t import_execution(struct import *import, struct benchmark *benchmark, struct execution execution);

/* NULL if the name is not UTF-8, or the benchmark has this metric in another unit. */
struct series *import_series(struct import *import, struct benchmark *benchmark, const struct quantity *quantity,
                             struct error *err);
/* The execution may be 0. A value that is not finite is kept as not counted. */
bool import_sample(struct import *import, struct benchmark *benchmark, const struct quantity *quantity, double value,
                   uint32_t execution, struct error *err);
/* A summary with nothing but this mean. */
struct statistics summary_of_mean(double mean);
/* Only the mean is required. */
bool import_summary(struct import *import, struct benchmark *benchmark, const struct quantity *quantity,
                    struct statistics summary, struct error *err);
/* Tells the user something about the file. */
void import_note(struct import *import, const char *format, ...) PRINTF_LIKE(2);
/* The benchmark, which may be NULL, gave no value, for this reason. */
void import_failure(struct import *import, const struct benchmark *benchmark, const char *reason);

/* What the file says about its run, or NULL for a harness's output, whose run knows better. */
struct run *import_described_run(struct import *import);
/* These do nothing for NULL, for an empty text and for a harness's output. */
void import_fact(struct import *import, const char *key, const char *value);
/* Either may be unknown, as NULL or 0. */
void import_machine(struct import *import, const char *cpu_model, int64_t cpu_count);
void import_machine_name(struct import *import, const char *name);
/* The earliest is the run's; 0 is none. */
void import_time(struct import *import, double seconds);
/* Likewise. Returns it as Unix seconds, or 0 if it is no date. */
double import_date(struct import *import, const char *text);
void import_commit(struct import *import, const char *commit, const char *branch, const char *date);

/* Adds the whole input to what the runs' uuids are derived from. */
bool import_hash_input(struct import *import, struct input *input, struct error *err);

#endif

/* run.h: a run, its benchmarks and their series. A sink builds it while measuring or importing, the store reads it
 * back, and whatever judges or prints a run reads this. It owns all that it points to. */
#ifndef BENCHDB_MODEL_RUN_H
#define BENCHDB_MODEL_RUN_H

#include "base/uuid.h"
#include "model/caveat.h"
#include "model/metric.h"
#include "model/recipe.h"

struct pair {
    char *key, *value;
};

/* Facts, tags or parameters. */
struct pairs {
    struct pair *items;
    size_t count, capacity;
};

/* Replaces an earlier value of the key. A secret value is masked. */
void pairs_set(struct pairs *pairs, const char *key, const char *value);
/* NULL if there is none. */
const char *pairs_find(const struct pairs *pairs, const char *key);
void pairs_free(struct pairs *pairs);

/* A value that is in the statistics, its parts added up. */
struct observation {
    double value;
    int64_t execution; /* 0 if it has none */
    int64_t round;     /* its execution's repetition, or 0 */
};

/* What is not known is NaN, or 0 for n. */
struct statistics {
    int64_t n;
    double mean, stddev, min, median, max, variance;
};

/* One metric of one benchmark in one run. */
struct series {
    struct benchmark *benchmark;
    struct metric metric;
    int64_t id, metric_id;                  /* in the file */
    ARRAY(struct observation) observations; /* none while importing, or if they were not asked for */
    struct statistics *statistics;          /* NULL until the run has ended, or if no value counts */
    bool is_summary;                        /* they are the source's own, and there are no observations */
    struct {
        uint8_t caveats_raised;
        bool observation_counts; /* the current one has a part in the statistics */
        uint32_t number, metric_number, observation, part, summary_execution;
        uint64_t part_of;
        double first_value; /* NaN if it is not in the statistics */
    } in_sink;
};

enum benchmark_kind {
    BENCHMARK_PROCESS, /* a whole execution */
    BENCHMARK_PHASE,   /* a stretch of one, as the workload announced it */
    BENCHMARK_CASE,    /* what a harness or a table reports */
};

struct derived_ratio {
    char *name;
    double value;
    bool same_execution;
};

struct benchmark {
    struct run *run;
    const char *name;       /* its identity across runs, so it spells out the parameters */
    const char *given_name; /* in a sink: before its secrets were masked */
    int64_t id;
    enum benchmark_kind kind;
    bool has_cases;           /* the process around a harness, which sets its own duration */
    bool is_queued;           /* in its sink, to be written */
    struct benchmark *parent; /* the process that it ran in, if that was measured */
    char *part;               /* its name in there */
    char *primary_metric;     /* as declared or stored; else NULL */
    double threshold;         /* likewise; else 0 */
    struct pairs parameters;
    struct recipe *recipe; /* of a measured process; else NULL */
    struct fingerprint fingerprint;
    struct profile *profile; /* of a process that was profiled; else NULL */
    ARRAY(struct series *) series;
    struct name_set *metric_names; /* numbered as the series are, once those are many */
    ARRAY(struct derived_ratio) ratios;
};

enum run_state { RUN_RUNNING, RUN_COMPLETE, RUN_FAILED, RUN_INTERRUPTED };

/* As the file spells them, each list ending with NULL. */
extern const char *const run_state_names[], *const benchmark_kind_names[];

/* When a run was made. Its uuid breaks ties, as its id would differ from one merged file to the next. */
struct moment {
    double time;
    struct uuid uuid;
};

/* Set its texts with replace_text. NULL or 0 means unknown. */
struct run {
    int64_t id, machine_id;
    struct uuid uuid;
    enum run_state state;
    double time; /* Unix seconds */
    char *label, *command, *machine;
    char *git_commit, *git_branch;
    double git_commit_time;
    enum { GIT_DIRT_UNKNOWN, GIT_CLEAN, GIT_DIRTY } git_dirty;
    bool is_mainline;    /* measured for the record: not of uncommitted edits, and no side of an experiment */
    char *source;        /* "run", "ab", or the name of the imported format */
    char *collector;     /* NULL unless benchdb measured it */
    char *counter_state; /* "summary_written", "tool_missing" or "tool_failed" */
    char *design, *schedule, *event_expression;
    int group_size;
    struct uuid pairing_uuid;     /* shared by the sides of one `ab` */
    int pairing_side, side_count; /* from 1, the base */
    int fixed_rounds;             /* the number of rounds, if that was fixed before the first one */

    struct pairs facts, tags;
    struct caveats caveats;
    struct name_set benchmark_names; /* numbered as the benchmarks are */
    ARRAY(struct benchmark *) benchmarks;
    struct name_set texts;       /* the names and units of its metrics, unless a sink keeps those */
    struct run_in_sink *in_sink; /* while one is building it */
    struct {
        double commit_time;         /* NaN if no run of the commit knows it */
        struct moment commit_first; /* the first run of its commit; without a commit, itself */
        size_t order;               /* its index among the history's runs */
        bool is_selected;           /* its values were wanted */
        bool is_recent;             /* inside what the user asked to see; earlier runs are there to judge it by */
    } in_history;
};

/* Finds or adds. Pointers to benchmarks and series stay valid. */
struct benchmark *run_add_benchmark(struct run *run, const char *name);
/* The metric's texts must outlive the run. */
struct series *benchmark_add_series(struct benchmark *benchmark, const struct metric *metric);
void run_free_benchmarks(struct run *run);
/* Accepts NULL. */
void run_free(struct run *run);

/* Each is NULL if there is none, or if what it looks in is NULL. */
struct benchmark *run_find_benchmark(const struct run *run, const char *name);
struct series *benchmark_find_series(const struct benchmark *benchmark, const char *metric);
/* The same, under either of an event's names. */
const struct series *benchmark_find_event(const struct benchmark *benchmark, const char *metric);
/* The same for a name that may lack perf's modifiers. */
const struct series *benchmark_series_meant(const struct benchmark *benchmark, const char *asked);

/* The metric that it is judged on: the declared one, else wall-time, else the first with a direction, else the first.
 * NULL if it has none. */
const char *benchmark_primary_metric(const struct benchmark *benchmark);

/* The metric's own grain or, for resident memory, that of the machine which measured the run. */
double grain_in_run(const struct run *run, const struct metric *metric);

/* False for NULL, and for an event that was not counted. */
bool series_has_data(const struct series *series);

#endif

/* comparison.h: two sides' runs, matched up, judged and put into words. verdict/ fills it in, the store keeps it and
 * reads it back, and output/ prints it. */
#ifndef BENCHDB_MODEL_COMPARISON_H
#define BENCHDB_MODEL_COMPARISON_H

#include "model/history.h"
#include "model/verdict.h"

enum role { BASE, CANDIDATE, SIDE_COUNT };

enum method {
    METHOD_PAIRED_SIGN, /* bets on the pairs, valid whenever one stops */
    METHOD_PAIRED_T,    /* trimmed t on the pairs, for a number of rounds fixed beforehand */
    METHOD_PAIRED_MEAN, /* the pairs' totals, where those tell another story or there are zeros */
    METHOD_HISTORY,     /* drift learned from other runs */
    METHOD_RUNS,        /* drift seen among each side's own runs */
    METHOD_ALLOWANCE,   /* drift assumed */
    METHOD_WELCH,       /* no drift: the samples count as independent */
    METHOD_EXACT,       /* every value is the same */
};

/* Ends with NULL. */
extern const char *const method_names[];

struct judgement {
    double value[SIDE_COUNT]; /* what is shown for each side: the ratio is of these */
    double median[SIDE_COUNT], mean[SIDE_COUNT];
    int64_t n[SIDE_COUNT];
    size_t pairs;
    struct interval ratio; /* all NaN if the base is 0 and the candidate is not */
    double confidence;     /* of that interval: 0.95, or more where many were tried */
    enum method method;
    enum verdict verdict;
    double allowance;        /* the drift that was assumed, as a fraction */
    bool tail_differs;       /* the means do not bear out the medians */
    bool held_back;          /* a change by itself, but not among so many benchmarks */
    bool history_discounted; /* it moved by more than drift can, and was taken to hold real changes */
    bool shaky;              /* a change, but worth more rounds while there is time */
    bool suspect;            /* in a suite: no verdict yet, but more rounds may well show a change */
};

enum cause_kind {
    CAUSE_FACTOR,    /* the factors multiply to the ratio of the times */
    CAUSE_PART,      /* the parts add up to the times */
    CAUSE_MISS_RATE, /* one that moved */
};

/* Where a change in wall time came from. */
struct cause {
    enum cause_kind kind;
    const char *name, *unit;
    double value[SIDE_COUNT];
    double time_ratio; /* of a factor: what it alone does to the time; else NaN */
    bool is_slight;    /* beside the largest */
};

/* A benchmark that both sides have. */
struct match {
    const struct benchmark *benchmark[SIDE_COUNT]; /* in the first run that has it */
    char *title;                                   /* what the names have in common */
    bool wraps_harness;                            /* the process around one, unless it was picked by name */
    size_t first_result, result_count;
    ARRAY(struct cause) causes;         /* the largest first */
    char *why;                          /* those in a line; NULL if there are none */
    struct function_changes *functions; /* if both sides have a profile; else NULL */
};

/* What other runs say about the drift of a result; all 0 if they are too few. */
struct past_drift {
    double sigma, unit; /* a run's standard deviation: in that unit or, if that is 0, of its logarithm */
    double steps;       /* between runs, that it rests on */
    double shift;       /* the suite's median change, where sigma leaves out what whole runs share */
    double stray_share; /* of the suite's steps: those far larger than their benchmark's others */
};

/* One metric of a match. */
struct result {
    const struct match *match;
    struct metric metric;
    double threshold; /* a fraction */
    bool decides;
    int64_t metric_id;                               /* once it is being saved */
    ARRAY(const struct series *) series[SIDE_COUNT]; /* one for each run that has data */
    /* The latest other runs on this machine, newest first. The candidate has its own only under another name. */
    ARRAY(struct history_point) history[SIDE_COUNT];
    bool histories_differ;
    struct past_drift past;
    struct judgement judgement;
};

struct comparison_settings {
    const char *metric;       /* the deciding one; NULL for each benchmark's primary metric */
    enum direction direction; /* of that metric; DIRECTION_NONE leaves it as it was recorded */
    double threshold;         /* NaN for each benchmark's own, or else the default */
    double noise;             /* the drift to allow for, as a fraction; NaN leaves it to history and the metric */
    unsigned fail_on;         /* a bit for each verdict that trips the gate; 0 for no gate */
    bool allow_missing;
    const char *named_database; /* for lines of advice: the --db that they need, or NULL */
    size_t candidates;          /* stored runs that are all compared with one base, and share the risk */
};

enum pairing {
    PAIRING_NONE,
    PAIRING_BY_ROUND,     /* the sides of one `ab` */
    PAIRING_BY_EXECUTION, /* two phases of one run */
};

/* How the sides were measured, which holds for every result. */
struct rules {
    double noise; /* as in the settings */
    enum pairing pairing;
    bool open_ended;   /* the verdict so far decided when to stop */
    bool alternating;  /* several runs a side, taken in turns */
    size_t candidates; /* how many were tried against this base; 0 counts as 1 */
};

/* One benchmark, in each run that has it. */
struct occurrences {
    const struct benchmark **items;
    size_t count, capacity;
};

struct selection {
    ARRAY(const struct run *) runs;             /* at least one */
    const char *benchmark;                      /* the only one to compare, or NULL */
    ARRAY(const struct caveat *) grave_caveats; /* of those runs, once judged: the fatal ones and the failures */
    struct name_set names;                      /* of their benchmarks, once indexed */
    ARRAY(struct occurrences) occurrences;      /* numbered as the names are */
};

/* Once it has all its runs. A side may have thousands, each with other benchmarks. */
void selection_index(struct selection *side);
/* Empty if no run has it. */
struct occurrences selection_find(const struct selection *side, const char *benchmark);

/* In the set-ups. A value is NULL where that side has none. */
struct difference {
    char *key, *value[SIDE_COUNT];
};

/* Start from {0} with the settings, the letter and the sides. */
struct comparison {
    struct comparison_settings settings;
    char letter; /* of the candidate; the base is A */
    struct selection sides[SIDE_COUNT];
    ARRAY(struct run *) owned_runs; /* those of the sides and histories that were read for it */
    int64_t id;                     /* of one that was read back, */
    double time;                    /* and when it was judged */

    /* From matching. */
    struct rules rules;
    char *metric;        /* the deciding one, with its modifiers; of several, wall-time or else the first */
    bool metrics_differ; /* from benchmark to benchmark */
    double threshold;    /* of the first deciding result */
    ARRAY(struct match) matches;
    ARRAY(struct result) results;
    ARRAY(struct result *) deciding;
    struct strings lost;          /* benchmarks whose deciding metric only the base has */
    struct strings added;         /* benchmarks that only the candidate has */
    struct strings unjudged;      /* matched benchmarks for which the base lacks the deciding metric */
    struct name_set lone_metrics; /* metrics that only one side has, */
    struct name_set mismatches;   /* or that the sides took with other modifiers or in other units: "a against b" */

    char *settling_command; /* the line that would measure unpaired sides in turns; or NULL */

    /* From judging, about the deciding results. */
    size_t tally[VERDICT_COUNT];
    enum verdict verdict; /* worse if any is, else better if any is, else same if all are */
    double geomean;       /* of their ratios; NaN unless there are several */

    /* From explaining. */
    char *summary;         /* the verdict in a sentence */
    char *gate_reason;     /* why the gate trips; NULL if it passes, or if there is none */
    char *profile_command; /* the line to type to find the functions behind a slowdown; or NULL */
    ARRAY(struct difference) differences;
    struct caveats caveats;
};

struct comparisons {
    struct comparison *items;
    size_t count, capacity;
    char *failure; /* of a suite's benchmarks, where the others were judged all the same; else NULL */
};

void comparisons_free(struct comparisons *comparisons);
void result_free(struct result *result);
/* Leaves it {0}. */
void comparison_free(struct comparison *comparison);

static inline const struct run *first_run(const struct comparison *comparison, enum role side)
{
    return comparison->sides[side].runs.items[0];
}

#endif

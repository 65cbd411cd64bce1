/* comparison.h: two sides' runs, matched up and judged.
 *
 * Start from {0} with the settings and the sides. Then comparison_match; fill in each contrast's history if the rules
 * have no pairing; comparison_judge; comparison_free. */
#ifndef BENCHDB_COMPARISON_H
#define BENCHDB_COMPARISON_H

#include "verdict/family.h"

struct comparison_settings {
    const char *metric;       /* the deciding one; NULL for wall-time */
    enum direction direction; /* of that metric; DIRECTION_NONE leaves it as it was recorded */
    double threshold;
    double noise;     /* NaN unless the user gave it */
    unsigned fail_on; /* a bit for each verdict that trips the gate; 0 for no gate */
    bool allow_missing;
};

struct selection {
    ARRAY(struct snapshot) runs; /* owned; at least one */
    const char *benchmark;       /* the only one to compare, or NULL */
};

/* A benchmark that both sides have. Its texts belong to the runs. */
struct match {
    const char *name[SIDE_COUNT];
    const struct snapshot_benchmark *benchmark[SIDE_COUNT]; /* in the first run that has it */
    const char *title;                                      /* what the names have in common */
    bool wraps_harness; /* the process around a harness, which sets its own duration */
    size_t first_result, result_count;
};

struct result {
    const struct match *match;
    bool decides;
    struct contrast contrast;
};

struct comparison {
    struct comparison_settings settings;
    struct selection sides[SIDE_COUNT];

    /* From comparison_match. */
    struct rules rules;
    char *metric; /* the deciding one, with its modifiers */
    ARRAY(struct match) matches;
    ARRAY(struct result) results;
    struct strings lost;          /* benchmarks whose deciding metric only the base has */
    struct strings added;         /* benchmarks that only the candidate has */
    struct strings unjudged;      /* matched benchmarks for which the base lacks the deciding metric */
    struct name_set lone_metrics; /* metrics that only one side has, */
    struct name_set mismatches;   /* or that the sides took with other modifiers or in other units: "a against b" */

    /* From comparison_judge, about the deciding results. */
    ARRAY(struct contrast *) deciding;
    size_t tally[VERDICT_COUNT];
    enum verdict verdict; /* worse if any is, else better if any is, else same if all are */
    double geomean;       /* of their ratios; NaN unless there are several */
};

/* Fails, as bad input, for a run that can give no verdict, an unknown metric, or a benchmark without a counterpart. */
bool comparison_match(struct comparison *comparison, struct error *err);
void comparison_judge(struct comparison *comparison);
void comparison_free(struct comparison *comparison);

bool comparison_trips_gate(const struct comparison *comparison);
bool comparison_spans_machines(const struct comparison *comparison);

static inline const struct snapshot *first_run(const struct comparison *comparison, enum role side)
{
    return &comparison->sides[side].runs.items[0];
}

#endif

/* contrast.h: one metric of one benchmark on two sides, and the verdict on it. */
#ifndef BENCHDB_CONTRAST_H
#define BENCHDB_CONTRAST_H

#include "model/verdict.h"
#include "model/run.h"

enum role { BASE, CANDIDATE, SIDE_COUNT };

enum pairing {
    PAIRING_NONE,
    PAIRING_BY_ROUND,     /* the sides of one `ab` */
    PAIRING_BY_EXECUTION, /* two phases of one run */
};

/* What holds for every contrast of a comparison. */
struct rules {
    double threshold; /* a fraction */
    double noise;     /* the drift that the user allows for, as a fraction; NaN leaves it to history and the metric */
    enum pairing pairing;
    bool open_ended;   /* the verdict so far decided when to stop */
    bool alternating;  /* several runs a side, taken in turns */
    size_t candidates; /* how many were tried against this base; 0 counts as 1 */
};

enum method {
    METHOD_PAIRED_SIGN, /* order statistics of the pairs, valid whenever one stops */
    METHOD_PAIRED_T,    /* trimmed t on the pairs, for a number of rounds fixed beforehand */
    METHOD_PAIRED_MEAN, /* the pairs' mean, where a tail moved and the median did not */
    METHOD_HISTORY,     /* drift learned from other runs */
    METHOD_RUNS,        /* drift seen among each side's own runs */
    METHOD_ALLOWANCE,   /* drift assumed */
    METHOD_WELCH,       /* no drift: the samples count as independent */
    METHOD_EXACT,       /* every value is the same */
};

struct outcome {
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

struct contrast {
    struct metric metric;
    ARRAY(const struct snapshot_series *) runs[SIDE_COUNT]; /* at least one each, all with data */
    /* The medians of other runs on this machine, in order. The candidate needs its own only under another name. */
    ARRAY(double) history[SIDE_COUNT];
    bool histories_differ;
    struct outcome outcome;
};

const char *method_name(enum method method);

/* Fills in the outcomes of a family: one metric across the benchmarks of a suite. False discoveries are held to 5% by
 * widening the interval of each result that claims a change, so a verdict always follows from its interval. */
void judge_family(struct contrast *const *family, size_t count, const struct rules *rules);

/* Releases the arrays, not the series. */
void contrast_free(struct contrast *contrast);

#endif

/* evidence.h: a result boiled down, so that its interval is quick to find at any confidence. Private to verdict/.
 *
 * A change is the logarithm of a ratio. Where a value is zero or of the other sign, it is a difference, in a unit that
 * makes it equal that logarithm at the medians. Either way, swapping the sides only flips its sign. */
#ifndef BENCHDB_VERDICT_EVIDENCE_H
#define BENCHDB_VERDICT_EVIDENCE_H

#include "verdict/family.h"

#define ALPHA 0.05

/* The chance of error that one comparison may take: ALPHA, split among the candidates. */
double rules_alpha(const struct rules *rules);

struct scale {
    bool logarithmic;
    double unit; /* negative if both medians are */
};

static inline bool have_one_sign(double a, double b)
{
    return (a > 0 && b > 0) || (a < 0 && b < 0);
}

/* For differences between the sides at these levels. `size` is the unit if both are 0. */
struct scale scale_between(const double level[SIDE_COUNT], double size);
double scale_apply(struct scale scale, double value);
/* The change that a step of this size makes. */
double scale_step(struct scale scale, double step);

/* A standard error and its degrees of freedom. */
struct error_term {
    double error, freedom;
};

/* A 20% trimmed mean, which a few stray values do not move, and the plain mean, which sees a tail. */
struct location {
    double trimmed, mean;
    struct error_term trimmed_term;
    double mean_error;
};

/* Sorts the values. The errors of a single value are 0, with no freedom. */
struct location location_of(double *values, size_t count);
/* The half width of a two-sided interval. */
double error_margin(struct error_term term, double alpha);

/* What the pairs add up to. */
struct pair_totals {
    double mean[SIDE_COUNT]; /* harmonic for a rate */
    struct scale scale;
    double change, error;
};

struct evidence {
    struct scale scale;
    enum method method;
    double estimate;           /* the change between the medians, or the median change within a pair */
    struct location change;    /* of the pairs, or between the sides */
    size_t count;              /* of the pairs, or of the smaller side's values */
    double *pairs;             /* their changes, sorted; owned */
    struct pair_totals totals; /* of the pairs */
    struct error_term drift, allowance;
    struct error_term assumed; /* the allowance that an observed drift has replaced */
    double stray;              /* the farthest that a run was out of line in the history of the whole suite */
    double grain;              /* no smaller change between runs can be told from none */
    bool history_discounted;
};

/* What one row says: a value for each side, and the change between them. */
struct finding {
    double value[SIDE_COUNT];
    struct scale scale;
    struct interval change;
    enum method method;
    bool tail_differs;
};

enum verdict verdict_of_finding(const struct finding *finding, const struct result *result);
/* Whether a change in the mean of `count` values, with this error, is too far from none to call them the same. */
bool mean_is_elsewhere(double change, double error, size_t count, double threshold);

/* Fails, changing nothing, if there are not two pairs. */
bool paired_evidence(const struct result *result, const struct rules *rules, struct evidence *evidence);
/* The typical change within a pair, unless the totals tell another story. */
struct finding paired_finding(const struct result *result, const struct evidence *evidence, double alpha);

void unpaired_evidence(const struct result *result, const struct rules *rules, struct evidence *evidence);
struct interval unpaired_interval(const struct evidence *evidence, double alpha);

/* The median or the mean, as far as a summary has them. */
double series_median(const struct series *series);
double series_mean(const struct series *series);

/* The same interval, stretched if need be to hold `value`. */
struct interval interval_holding(struct interval interval, double value);
struct interval as_ratio(struct interval change);

#endif

/* causes.h: where a change in wall time came from. */
#ifndef BENCHDB_CAUSES_H
#define BENCHDB_CAUSES_H

#include "verdict/comparison.h"

enum cause_kind {
    CAUSE_FACTOR,    /* the factors multiply to the ratio of the times */
    CAUSE_PART,      /* the parts add up to the times */
    CAUSE_MISS_RATE, /* one that moved */
};

struct cause {
    enum cause_kind kind;
    const char *name, *unit;
    double value[SIDE_COUNT];
    double time_ratio; /* of a factor: what it alone does to the time; else NaN */
};

struct causes {
    struct cause items[12];
    size_t count;
};

/* Factors where instructions and cycles were counted, else parts; either way the largest first. There are none unless
 * the match's wall time is better or worse. */
struct causes causes_of(const struct comparison *comparison, const struct match *match);

/* How much it explains, beside others of its kind. */
double cause_weight(const struct cause *cause);

#endif

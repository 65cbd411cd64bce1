/* ranking.h: three or more sides in order, for each benchmark. */
#ifndef BENCHDB_MODEL_RANKING_H
#define BENCHDB_MODEL_RANKING_H

#include "model/comparison.h"

struct place {
    char letter;
    const struct selection *side;
    size_t rank; /* from 1; shared with the first of its group, unless it is clearly behind that one */
    bool is_tied;
    double value;                      /* on the first side's scale, so that the values bear out the ratios */
    struct interval relative;          /* how many times worse than the best */
    const struct result *against_base; /* NULL for the base */
};

struct ranking {
    const struct result *result; /* of A against B, for the benchmark's title and the metric */
    double confidence;
    ARRAY(struct place) places; /* the best first */
};

struct rankings {
    struct ranking *items;
    size_t count, capacity;
};

/* A ranking shares its risk among these. */
static inline size_t pairs_among(size_t sides)
{
    return sides * (sides - 1) / 2;
}

#endif

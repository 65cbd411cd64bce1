/* verdict.h: what a change and its interval amount to. */
#ifndef BENCHDB_MODEL_VERDICT_H
#define BENCHDB_MODEL_VERDICT_H

#include "model/metric.h"

#define DEFAULT_THRESHOLD 0.01

enum verdict { VERDICT_INCONCLUSIVE, VERDICT_SAME, VERDICT_BETTER, VERDICT_WORSE };
#define VERDICT_COUNT (VERDICT_WORSE + 1)

/* An estimate between its bounds. A bound that the data do not give is infinite, or 0 below a ratio. */
struct interval {
    double estimate, low, high;
};

/* Ends with NULL. */
extern const char *const verdict_names[];

static inline bool verdict_is_change(enum verdict verdict)
{
    return verdict == VERDICT_BETTER || verdict == VERDICT_WORSE;
}

/* Better or worse. A metric without a direction is taken for a cost: lower is better. */
enum verdict verdict_of_move(bool rose, enum direction direction);

/* Whether a ratio is outside 1 / (1 + threshold) to 1 + threshold, so that swapping the sides changes nothing. */
bool is_past_threshold(double ratio, double threshold);

/* Better or worse if the interval excludes 1 and the estimate is past the threshold; same if the whole interval is
 * inside the threshold; else inconclusive. */
enum verdict verdict_of_ratio(struct interval ratio, double threshold, enum direction direction);

#endif

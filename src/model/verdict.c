#include "model/verdict.h"

const char *const verdict_names[] = {"inconclusive", "same", "better", "worse", NULL};

enum verdict verdict_of_move(bool rose, enum direction direction)
{
    return rose == (direction == DIRECTION_HIGHER) ? VERDICT_BETTER : VERDICT_WORSE;
}

bool is_past_threshold(double ratio, double threshold)
{
    /* A change of exactly the threshold must not fall on either side by rounding. */
    double limit = (1 + threshold) * (1 + 1e-12);
    return ratio > limit || ratio < 1 / limit;
}

enum verdict verdict_of_ratio(struct interval ratio, double threshold, enum direction direction)
{
    if ((ratio.low > 1 || ratio.high < 1) && is_past_threshold(ratio.estimate, threshold))
        return verdict_of_move(ratio.estimate > 1, direction);
    if (!is_past_threshold(ratio.low, threshold) && !is_past_threshold(ratio.high, threshold))
        return VERDICT_SAME;
    return VERDICT_INCONCLUSIVE;
}

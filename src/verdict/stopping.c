#include "verdict/stopping.h"

#include <math.h>

#include "verdict/evidence.h"

/* Three times what unanimous pairs need: enough for a change that shows in five rounds out of six. */
static size_t overtime_limit(size_t count, const struct rules *rules)
{
    size_t rounds = 1;
    while (signs_needed(rounds, rules_alpha(rules) / (double)count) > rounds)
        rounds++;
    return 3 * rounds;
}

enum appetite appetite_for_rounds(struct contrast *const *family, size_t count, const struct rules *rules,
                                  size_t rounds)
{
    if (rounds < MIN_ROUNDS)
        return APPETITE_OVERTIME;
    bool unclear = false, suspect = false;
    for (size_t i = 0; i < count; i++) {
        const struct outcome *outcome = &family[i]->outcome;
        suspect = suspect || outcome->suspect;
        unclear = unclear || outcome->shaky || outcome->verdict == VERDICT_INCONCLUSIVE ||
                  (outcome->verdict == VERDICT_SAME && rounds < ROUNDS_TO_SEE_A_TAIL);
    }
    if (suspect && rounds < overtime_limit(count, rules))
        return APPETITE_OVERTIME;
    return unclear ? APPETITE_IN_TIME : APPETITE_NONE;
}

double rounds_to_settle(const struct outcome *outcome, double threshold)
{
    struct interval ratio = outcome->ratio;
    double size = fabs(log(ratio.estimate)), margin = log(ratio.high / ratio.low) / 2;
    double room = is_past_threshold(ratio.estimate, threshold) ? size : log1p(threshold) - size;
    double growth = fmax(pow(margin / room, 2), 2); /* a margin shrinks with the root of the rounds */
    if (!isfinite(margin) || growth > 100)
        return INFINITY;
    double rounds = growth * (double)outcome->pairs, digit = pow(10, fmax(floor(log10(rounds)) - 1, 0));
    return ceil(rounds / digit) * digit;
}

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

enum need need_for_rounds(struct result *const *family, size_t count, const struct rules *rules, size_t rounds)
{
    if (rounds < MIN_ROUNDS)
        return NEED_MORE_OVERTIME;
    bool unclear = false, suspect = false;
    for (size_t i = 0; i < count; i++) {
        const struct judgement *judgement = &family[i]->judgement;
        suspect = suspect || judgement->suspect;
        unclear = unclear || judgement->shaky || judgement->verdict == VERDICT_INCONCLUSIVE ||
                  (judgement->verdict == VERDICT_SAME && rounds < ROUNDS_TO_SEE_A_TAIL);
    }
    if (suspect && rounds < overtime_limit(count, rules))
        return NEED_MORE_OVERTIME;
    return unclear ? NEED_MORE_IN_TIME : NEED_NO_MORE;
}

double rounds_to_settle(const struct judgement *judgement, double threshold)
{
    struct interval ratio = judgement->ratio;
    double size = fabs(log(ratio.estimate)), margin = log(ratio.high / ratio.low) / 2;
    double room = is_past_threshold(ratio.estimate, threshold) ? size : log1p(threshold) - size;
    double growth = fmax(pow(margin / room, 2), 2); /* a margin shrinks with the root of the rounds */
    if (!isfinite(margin) || growth > 100)
        return INFINITY;
    double rounds = growth * (double)judgement->pairs, digit = pow(10, fmax(floor(log10(rounds)) - 1, 0));
    return ceil(rounds / digit) * digit;
}

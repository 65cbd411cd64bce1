#include "verdict/stopping.h"

#include <math.h>
#include <sys/param.h>

#include "stats/betting.h"
#include "verdict/evidence.h"

#define DEFAULT_MAX_TIME 10.0
/* A false `better` is dearer than a wait. */
#define DEFAULT_TIME_TO_SEE_A_TAIL 60.0

/* Three times what unanimous pairs need: enough for a change that shows in five rounds out of six. */
static size_t overtime_limit(size_t count, const struct rules *rules)
{
    return 3 * betting_least_count(rules_alpha(rules) / (double)count);
}

/* A tail that is yet to show can only make the candidate worse, so `worse` need not wait for one. */
static enum need need_of(const struct judgement *judgement, size_t rounds, size_t overtime)
{
    bool is_clear_change = verdict_is_change(judgement->verdict) && !judgement->shaky;
    if (rounds < (is_clear_change ? MIN_SLOW_ROUNDS : MIN_ROUNDS) || (judgement->suspect && rounds < overtime))
        return NEED_MORE_OVERTIME;
    if (judgement->verdict == VERDICT_BETTER && rounds < ROUNDS_TO_SEE_A_TAIL)
        return NEED_MORE_FOR_A_TAIL;
    bool is_clear = judgement->verdict == VERDICT_SAME ? rounds >= ROUNDS_TO_SEE_A_TAIL : is_clear_change;
    return is_clear && rounds >= MIN_ROUNDS ? NEED_NO_MORE : NEED_MORE_IN_TIME;
}

enum need need_of_result(const struct result *result, size_t family_size, const struct rules *rules, size_t rounds)
{
    return need_of(&result->judgement, rounds, overtime_limit(family_size, rules));
}

enum need need_for_rounds(struct result *const *family, size_t count, const struct rules *rules, size_t rounds)
{
    enum need need = NEED_NO_MORE;
    size_t overtime = overtime_limit(count, rules);
    for (size_t i = 0; i < count; i++)
        need = MAX(need, need_of(&family[i]->judgement, rounds, overtime));
    return need;
}

double time_for_need(enum need need, double max_time)
{
    if (need == NEED_NO_MORE || need == NEED_MORE_OVERTIME)
        return need == NEED_NO_MORE ? 0 : INFINITY;
    return !isnan(max_time) ? max_time : need == NEED_MORE_FOR_A_TAIL ? DEFAULT_TIME_TO_SEE_A_TAIL : DEFAULT_MAX_TIME;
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

#include "experiment/suite_rounds.h"

#include <math.h>
#include <sys/param.h>

#define SECONDS_FOR_A_SIDE 1.125 /* of one benchmark, on average */

void note_needs(struct share *shares, const struct session *session, const struct comparison *comparison, bool is_clear)
{
    struct name_set processes = {0};
    for (size_t i = 0; i < session_process_count(session); i++)
        name_set_add(&processes, session_process(session, 0, i)->name);
    for (size_t i = 0; i < comparison->deciding.count; i++) {
        const struct result *result = comparison->deciding.items[i];
        const struct benchmark *base = result->match->benchmark[BASE];
        struct share *share = &shares[name_set_find(&processes, (base->parent ? base->parent : base)->name)];
        enum need need = need_of_result(result, comparison->deciding.count, &comparison->rules, (size_t)share->rounds);
        share->need = is_clear ? share->need : MAX(share->need, need);
        share->has_changed |= verdict_is_change(result->judgement.verdict);
    }
    name_set_free(&processes);
}

static double round_seconds(const struct share *share)
{
    return share->rounds ? share->seconds / (double)share->rounds : 0;
}

/* The rounds that a slow benchmark cannot do without are not taken from the others' time. */
double suite_time(const struct share *shares, size_t count, size_t side_count, double max_time)
{
    double seconds = 0;
    for (size_t i = 0; i < count; i++)
        seconds += fmax(SECONDS_FOR_A_SIDE * (double)side_count,
                        round_seconds(&shares[i]) * (double)MIN(shares[i].rounds, MIN_ROUNDS));
    return isnan(max_time) ? fmax(seconds, time_for_need(NEED_MORE_IN_TIME, NAN)) : max_time;
}

/* Long strides, since a benchmark's setup may have to run before each. They land on the counts that the rule asks for.
 */
static int64_t stride(int64_t rounds)
{
    if (rounds < MIN_ROUNDS)
        return (rounds < MIN_SLOW_ROUNDS ? MIN_SLOW_ROUNDS : MIN_ROUNDS) - rounds;
    return rounds < ROUNDS_TO_SEE_A_TAIL ? MIN(rounds, ROUNDS_TO_SEE_A_TAIL - rounds) : rounds / 3;
}

/* The unclear ones get equal time rather than equal rounds, so that a slow one does not starve the quick ones. */
bool share_rounds(struct share *shares, size_t count, double seconds, double max_time, int64_t most_rounds)
{
    double spent = 0, least = INFINITY, takers = 0;
    for (struct share *share = shares; share < shares + count; share++)
        spent += share->seconds;
    for (struct share *share = shares; share < shares + count; share++) {
        double limit = share->need ? fmax(seconds, time_for_need(share->need, max_time)) : 0;
        share->more = spent < limit ? MIN(stride(share->rounds), most_rounds - share->rounds) : 0;
        if (share->more && share->need != NEED_MORE_OVERTIME)
            least = fmin(least, share->seconds);
    }
    for (struct share *share = shares; share < shares + count; share++) {
        if (share->need != NEED_MORE_OVERTIME && share->seconds > 2 * least)
            share->more = 0;
        takers += share->more > 0;
    }
    for (struct share *share = shares; share < shares + count; share++) {
        double left = fmax(seconds, time_for_need(share->need, max_time)) - spent;
        if (share->more && share->need != NEED_MORE_OVERTIME)
            share->more = (int64_t)fmin((double)share->more, ceil(left / takers / round_seconds(share)));
    }
    return takers > 0;
}

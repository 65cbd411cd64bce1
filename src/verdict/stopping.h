/* stopping.h: when an open-ended `ab` has seen enough. */
#ifndef BENCHDB_VERDICT_STOPPING_H
#define BENCHDB_VERDICT_STOPPING_H

#include "verdict/family.h"

#define MIN_ROUNDS 10
/* Once the time is up, these will do for a clear change. */
#define MIN_SLOW_ROUNDS 5
/* Something that happens in one execution out of ten stays unseen for this long 1.5% of the time. */
#define ROUNDS_TO_SEE_A_TAIL 40

/* In rising order of urgency. */
enum need {
    NEED_NO_MORE,         /* every verdict is clear */
    NEED_MORE_IN_TIME,    /* go on while there is time */
    NEED_MORE_FOR_A_TAIL, /* likewise, but `better` rests on too few rounds to have met a slow execution */
    NEED_MORE_OVERTIME,   /* go on whatever the time: too few rounds, or a suite has a suspect */
};

/* Of a family that has been judged after this many rounds. */
enum need need_for_rounds(struct result *const *family, size_t count, const struct rules *rules, size_t rounds);
/* Of one result in a family of that size. */
enum need need_of_result(const struct result *result, size_t family_size, const struct rules *rules, size_t rounds);
/* For how many seconds in all to go on. `max_time` is NaN unless the user gave it. */
double time_for_need(enum need need, double max_time);

/* A rough guess for an inconclusive paired judgement, to two digits. Infinite if it is too near the threshold to say.
 */
double rounds_to_settle(const struct judgement *judgement, double threshold);

/* How many rounds to have before judging again. Judging reads every pair, so its gaps grow with their number. */
static inline size_t next_look(size_t rounds)
{
    return rounds + 1 + rounds / 32;
}

#endif

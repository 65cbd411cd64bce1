/* stopping.h: when an open-ended `ab` has seen enough. */
#ifndef BENCHDB_VERDICT_STOPPING_H
#define BENCHDB_VERDICT_STOPPING_H

#include "verdict/family.h"

#define MIN_ROUNDS 10
/* Something that happens in one execution out of five stays unseen for this long about once in a thousand. */
#define ROUNDS_TO_SEE_A_TAIL 30

/* In rising order of urgency. */
enum need {
    NEED_NO_MORE,       /* every verdict is clear */
    NEED_MORE_IN_TIME,  /* go on while there is time */
    NEED_MORE_OVERTIME, /* go on whatever the time: too few rounds, or a suite has a suspect */
};

/* Of a family that has been judged after this many rounds. */
enum need need_for_rounds(struct result *const *family, size_t count, const struct rules *rules, size_t rounds);

/* A rough guess for an inconclusive paired judgement, to two digits. Infinite if it is too near the threshold to say.
 */
double rounds_to_settle(const struct judgement *judgement, double threshold);

/* How many rounds to have before judging again. Judging reads every pair, so its gaps grow with their number. */
static inline size_t next_look(size_t rounds)
{
    return rounds + 1 + rounds / 32;
}

#endif

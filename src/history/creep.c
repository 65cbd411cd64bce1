/* To the tests of a step, a slope looks like runs that resemble their neighbours. But noise of that kind comes back,
 * so two ends that are far apart, beside the moves from run to run, have really changed. */
#include "history/creep.h"

#include <math.h>

#include "history/noise.h"
#include "history/steps.h"

#define END_RUNS 3
/* The least rise, and the height of a stair, in units of the noise from run to run. */
#define CREEP_SIGMAS 9.0
/* Between successive runs: the most that noise is credited with. */
#define NOISE_CORRELATION 0.8

/* How far every one of the runs from `late` on lies beyond all of those from `early` on; 0 if they overlap. */
static double clear_rise(const struct trace *trace, size_t early, size_t late)
{
    double least = INFINITY, most = -INFINITY;
    for (size_t i = early; i < early + END_RUNS; i++) {
        for (size_t j = late; j < late + END_RUNS; j++) {
            least = fmin(least, trace->x[j] - trace->x[i]);
            most = fmax(most, trace->x[j] - trace->x[i]);
        }
    }
    return least > 0 ? least : fmin(most, 0);
}

void find_creep(const struct trace *trace, size_t from, size_t to, struct series_changes *changes)
{
    if (to - from < CHANGES_MIN_RUNS)
        return;
    double sigma = noise_sigma(trace, from, to), rise = clear_rise(trace, from, to - END_RUNS);
    if (fabs(rise) < CREEP_SIGMAS * sigma)
        return;
    struct step_evidence evidence = {
        .t = fabs(rise) / sigma * sqrt((1 - NOISE_CORRELATION) / 2), .freedom = INFINITY, .runs = 1};
    for (size_t foot = from, top = from + END_RUNS; top + END_RUNS <= to; top++) {
        double climbed = clear_rise(trace, foot, top) / copysign(sigma, rise);
        double left = clear_rise(trace, top, to - END_RUNS) / copysign(sigma, rise);
        /* The last stair takes in a rest too small for one of its own. */
        if (climbed < CREEP_SIGMAS || (left > 0 && left < CREEP_SIGMAS))
            continue;
        struct change stair = {.kind = CHANGE_STEP,
                               .index = top,
                               .previous = top - 1,
                               .margin = top - foot,
                               .before = trace_median(trace, trace->values, foot, foot + END_RUNS),
                               .after = trace_median(trace, trace->values, top, top + END_RUNS),
                               .chance = step_chance(&evidence, 1),
                               .evidence = evidence};
        if (trace_move_matters(trace, stair.before, stair.after)) {
            *PUSH(changes->found) = stair;
            foot = top;
            top += END_RUNS - 1;
        }
    }
}

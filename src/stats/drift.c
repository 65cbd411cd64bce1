#include "stats/drift.h"

#include <math.h>

#include "base/memory.h"
#include "stats/describe.h"

/* A step this many times the upper-quartile step is a real change: about ten standard deviations. */
#define REAL_CHANGE 6.0
/* A smaller ratio to and fro may be a coarse clock, or two hosts under one name. */
#define LEAST_TURN 1.3

/* Whether the series is on both sides of the step after run i again, before or later. Such a step changed nothing. */
static bool is_stray(const double *levels, size_t count, size_t i)
{
    double near = fabs(levels[i + 1] - levels[i]) / 3;
    for (size_t other = 0; other < count; other++)
        if (fabs(levels[other] - levels[other > i ? i : i + 1]) < near)
            return true;
    return false;
}

/* A quartile, 1 or 3, of the steps between runs that are `lag` apart. */
static double step_quartile(const double *levels, size_t count, size_t lag, size_t quartile)
{
    size_t step_count = count - lag;
    double *steps = xcalloc(step_count, sizeof *steps);
    for (size_t i = 0; i < step_count; i++)
        steps[i] = fabs(levels[i + lag] - levels[i]);
    double step = select_in_place(steps, step_count, (step_count - 1) * quartile / 4);
    free(steps);
    return step;
}

/* Two versions were measured in turns if each run is far nearer to the one before last than to the last. */
static size_t versions_in_turns(const double *levels, size_t count)
{
    double step = step_quartile(levels, count, 1, 1);
    return step > log(LEAST_TURN) && step > REAL_CHANGE * step_quartile(levels, count, 2, 3) ? 2 : 1;
}

struct drift drift_learn(const double *levels, size_t count)
{
    size_t lag = versions_in_turns(levels, count), step_count = count - lag;
    double limit = REAL_CHANGE * step_quartile(levels, count, lag, 3);
    double squares = 0, kept = 0, stray = 0;
    for (size_t i = 0; i < step_count; i++) {
        double step = fabs(levels[i + lag] - levels[i]);
        if (step > limit) {
            if (lag > 1 || !is_stray(levels, count, i))
                continue;
            stray = fmax(stray, step);
            step = limit;
        }
        squares += step * step;
        kept++;
    }
    /* Neighbouring steps share a run, so each would be worth two thirds of a degree of freedom if runs were normal.
     * Their tails are heavier, which makes it about half of one. */
    return (struct drift){sqrt(squares / kept / 2), fmax(kept / 2, fmin(kept, 2.5)), stray};
}

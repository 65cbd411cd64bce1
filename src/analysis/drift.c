#include "analysis/drift.h"

#include <math.h>

#include "analysis/describe.h"
#include "base/memory.h"

/* A step this many times the upper-quartile step is a real change: about six standard deviations. */
#define REAL_CHANGE 5.0

struct drift drift_learn(const double *levels, size_t count)
{
    size_t step_count = count - 1;
    double *steps = xcalloc(step_count, sizeof *steps);
    for (size_t i = 0; i < step_count; i++)
        steps[i] = fabs(levels[i + 1] - levels[i]);
    double limit = REAL_CHANGE * select_in_place(steps, step_count, (step_count - 1) * 3 / 4);

    double squares = 0, kept = 0;
    for (size_t i = 0; i < step_count; i++) {
        if (steps[i] <= limit) {
            squares += steps[i] * steps[i];
            kept++;
        }
    }
    free(steps);
    /* Neighbouring steps share a run, so each is worth about two thirds of a degree of freedom. */
    return (struct drift){.sigma = sqrt(squares / kept / 2), .freedom = 2 * kept * kept / (3 * kept - 1)};
}

#include "stats/apart.h"

#include <math.h>

#include "stats/distribution.h"

/* Three runs a side show their own drift. */
#define LEARNED_STEPS 4.0
/* Real drift has heavier tails than normal noise, however long the history. */
#define MOST_FREEDOM 16.0
/* The margins that a disturbance and a shift need, as multiples of themselves. A shift moves some benchmarks twice as
 * far as the median one. */
#define DISTURBANCE_MARGIN 1.5
#define SHIFT_MARGIN 3.0
/* As a multiple of the assumed drift. Without a limit, one very fast sample would hide any slowdown. */
#define MOST_DISTURBANCE 3.0

static double margin_95(double error, double freedom)
{
    return error > 0 ? error * student_critical(0.025, fmax(freedom, 2)) : 0;
}

bool drift_is_learned(struct drift drift)
{
    return drift.steps >= LEARNED_STEPS;
}

double drift_margin(struct drift drift)
{
    return margin_95(M_SQRT2 * drift.sigma, fmin(fmax(drift.steps, LEARNED_STEPS) - 1, MOST_FREEDOM));
}

double apart_drift_margin(const struct apart *apart)
{
    /* So few runs can show that the drift is larger than assumed, but not that it is smaller. */
    if (!drift_is_learned(apart->drift))
        return apart->averaging * fmax(apart->assumed, drift_margin(apart->drift));
    double kept = 2 / (apart->drift.steps + 1);
    double shrunk = hypot(kept * apart->assumed, sqrt(1 - kept * kept) * drift_margin(apart->drift));
    return hypot(fmax(apart->averaging * shrunk, apart->least), SHIFT_MARGIN * apart->shift);
}

double apart_margin(const struct apart *apart)
{
    /* A learned drift already holds the usual disturbance. */
    double disturbance = apart->disturbance * DISTURBANCE_MARGIN / (drift_is_learned(apart->drift) ? 2 : 1);
    double inside = hypot(margin_95(apart->sampling, apart->sampling_freedom),
                          apart->averaging * fmin(disturbance, MOST_DISTURBANCE * apart->assumed));
    return hypot(apart_drift_margin(apart), inside);
}

/* betting.h: an interval for the centre of symmetric values that holds however often one looks.
 *
 * To test a centre, bet on every value that it lies above. If the values are symmetric about that centre the bets are
 * fair, so the chance that 1 ever grows to 1 / risk is at most that risk (Ville's inequality). */
#ifndef BENCHDB_STATS_BETTING_H
#define BENCHDB_STATS_BETTING_H

#include <stddef.h>

struct bounds {
    double low, high;
};

/* The centres that neither betting on above nor on below rejects, each at a risk of alpha / 2. The values are changes,
 * where 0.01 is one percent. With fewer than betting_least_count, nothing is rejected and the bounds are infinite. */
struct bounds betting_bounds(const double *sorted, size_t count, double alpha);

/* How many values it takes to reject a centre if all are far to one side of it. */
size_t betting_least_count(double alpha);

#endif

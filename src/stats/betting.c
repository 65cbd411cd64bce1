#include "stats/betting.h"

#include <math.h>
#include <stdbool.h>

/* A value this far from the centre wins or loses the whole stake, and a nearer one a part of it. So a narrow miss
 * costs little, and an outlier counts no more than any clear value. */
#define REACH 0.015
#define BETS 7
/* A product of this many factors neither overflows nor vanishes. */
#define FACTORS_AT_ONCE 128
#define HALVINGS 12

/* The best stake after n values is about 3 / sqrt(n): without the small ones, the interval would stop narrowing. The
 * bets on the sign alone serve values that scatter by much less than the reach. */
static const struct {
    double share, stake;
    bool on_sign;
} bets[BETS] = {{0.45, 0.8, false},   {0.23, 0.4, false}, {0.14, 0.15, false}, {0.04, 0.04, false},
                {0.01, 0.008, false}, {0.1, 0.95, true},  {0.03, 0.4, true}};

static double wealth_of(const double log_growth[BETS])
{
    double wealth = 0;
    for (size_t bet = 0; bet < BETS; bet++)
        wealth += bets[bet].share * exp(log_growth[bet]);
    return wealth;
}

/* Betting that the values lie above the centre (`side` is 1) or below it (-1). A tie loses the bet on its sign. */
static bool rejects(const double *values, size_t count, double centre, double side, double alpha)
{
    double log_growth[BETS] = {0};
    for (size_t start = 0; start < count; start += FACTORS_AT_ONCE) {
        for (size_t bet = 0; bet < BETS; bet++) {
            double growth = 1, reach = bets[bet].on_sign ? 0 : REACH;
            for (size_t i = start; i < count && i < start + FACTORS_AT_ONCE; i++) {
                double lead = side * (values[i] - centre);
                growth *= 1 + bets[bet].stake * (lead <= -reach ? -1 : lead >= reach ? 1 : lead * (1 / REACH));
            }
            log_growth[bet] += log(growth);
        }
    }
    return wealth_of(log_growth) >= 2 / alpha;
}

/* The wealth falls as the centre moves in from outside. So find the two values between which it stops rejecting, and
 * then the place between them. */
static double bound(const double *sorted, size_t count, double side, double alpha)
{
    const double *outermost = side > 0 ? sorted : sorted + count - 1;
    ptrdiff_t inwards = (ptrdiff_t)side, low = 0, high = (ptrdiff_t)count - 1;
    while (low < high) {
        ptrdiff_t middle = low + (high - low) / 2;
        if (rejects(sorted, count, outermost[inwards * middle], side, alpha))
            low = middle + 1;
        else
            high = middle;
    }
    double kept = outermost[inwards * low], rejected = low ? outermost[inwards * (low - 1)] : kept - side * REACH;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (kept + rejected) / 2;
        *(rejects(sorted, count, middle, side, alpha) ? &rejected : &kept) = middle;
    }
    return kept;
}

struct bounds betting_bounds(const double *sorted, size_t count, double alpha)
{
    if (count < betting_least_count(alpha))
        return (struct bounds){-INFINITY, INFINITY};
    /* Values that are far from symmetric can have every centre rejected from one side or the other. */
    double from_below = bound(sorted, count, 1, alpha), from_above = bound(sorted, count, -1, alpha);
    return (struct bounds){fmin(from_below, from_above), fmax(from_below, from_above)};
}

size_t betting_least_count(double alpha)
{
    double log_growth[BETS] = {0};
    size_t count = 0;
    for (; wealth_of(log_growth) < 2 / alpha; count++) {
        for (size_t bet = 0; bet < BETS; bet++)
            log_growth[bet] += log1p(bets[bet].stake);
    }
    return count;
}

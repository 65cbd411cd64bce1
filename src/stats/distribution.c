#include "stats/distribution.h"

#include <math.h>

/* From here on Student's t and the normal distribution agree to seven digits, and lgamma's rounding starts to show. */
#define FREEDOM_AS_NORMAL 1e7

double normal_tail(double z)
{
    return erfc(z / M_SQRT2) / 2;
}

static double log_beta(double a, double b)
{
    int sign;
    return lgamma_r(a, &sign) + lgamma_r(b, &sign) - lgamma_r(a + b, &sign);
}

/* The regularised incomplete beta function at x, by its continued fraction. `rest` is 1 - x without its rounding. */
static double incomplete_beta(double a, double b, double x, double rest)
{
    double fraction = 1, upper = 1, lower = 0;
    for (int step = 1; step < 2000; step++) {
        int m = step / 2;
        double term = step % 2 ? -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
                               : m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m));
        lower = 1 / (1 + term * lower);
        upper = 1 + term / upper;
        fraction *= upper * lower;
        if (fabs(upper * lower - 1) < 1e-15)
            break;
    }
    return exp(a * log(x) + b * log(rest) - log_beta(a, b)) / (a * fraction);
}

static double positive_tail(double t, double freedom)
{
    double x = freedom / (freedom + t * t), rest = t * t / (freedom + t * t), half = freedom / 2;
    if (x == 0)
        return 0;
    /* The fraction converges quickly only on one side of the mean. */
    if (x < (half + 1) / (half + 2.5))
        return incomplete_beta(half, 0.5, x, rest) / 2;
    return (1 - incomplete_beta(0.5, half, rest, x)) / 2;
}

double student_tail(double t, double freedom)
{
    if (freedom >= FREEDOM_AS_NORMAL)
        return normal_tail(t);
    return t < 0 ? 1 - positive_tail(-t, freedom) : positive_tail(t, freedom);
}

static double density(double t, double freedom)
{
    if (freedom >= FREEDOM_AS_NORMAL)
        return exp(-t * t / 2) / sqrt(2 * M_PI);
    return exp(-(freedom + 1) / 2 * log1p(t * t / freedom) - log_beta(freedom / 2, 0.5)) / sqrt(freedom);
}

/* Newton's method on log tail against log t. That curve is concave, so from above the root it cannot overshoot. */
static double positive_critical(double tail, double freedom)
{
    double t = sqrt(-2 * log(tail));
    for (int step = 0; step < 100; step++) {
        double reached = student_tail(t, freedom);
        double change = log(reached / tail) * reached / (t * density(t, freedom));
        t *= exp(change);
        if (fabs(change) < 1e-9)
            break;
    }
    return t;
}

double student_critical(double tail, double freedom)
{
    if (tail == 0.5)
        return 0;
    return tail > 0.5 ? -positive_critical(1 - tail, freedom) : positive_critical(tail, freedom);
}

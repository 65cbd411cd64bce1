#include "history/noise.h"

#include <math.h>

#include "stats/describe.h"

#define CLIP_QUANTILES 2.0 /* a difference counts for at most so many times the one that four in five stay under */
#define CLIP_SIGMAS 4.0    /* and a residual for at most so many times the noise */
#define MAX_CORRELATION 0.9

double noise_sigma(const struct trace *trace, size_t from, size_t to)
{
    size_t count = to - from - 1;
    for (size_t i = 0; i < count; i++)
        trace->scratch[i] = fabs(trace->x[from + i + 1] - trace->x[from + i]);
    double limit = CLIP_QUANTILES * quantile_in_place(trace->scratch, count, 0.8), squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += pow(fmin(trace->scratch[i], limit), 2);
    return fmax(sqrt(squares / (double)count / 2), trace->least_sigma);
}

static double *residuals_of(const struct trace *trace, const cut_list *cuts)
{
    double *residuals = xcalloc(trace->count, sizeof *residuals);
    for (size_t level = 0, from = 0; level <= cuts->count; level++) {
        size_t to = level < cuts->count ? cuts->items[level] : trace->count;
        double centre = trace_median(trace, trace->x, from, to);
        for (; from < to; from++)
            residuals[from] = trace->x[from] - centre;
    }
    return residuals;
}

struct residual_noise noise_around(const struct trace *trace, const cut_list *cuts)
{
    double *residuals = residuals_of(trace, cuts), count = (double)trace->count;
    double limit = CLIP_SIGMAS * noise_sigma(trace, 0, trace->count);
    for (size_t i = 0; i < trace->count; i++)
        trace->scratch[i] = clamp(residuals[i], -limit, limit);
    double mean = mean_of(trace->scratch, trace->count), products = 0;
    double squares = count * trace->least_sigma * trace->least_sigma;
    for (size_t i = 0; i < trace->count; i++) {
        squares += (trace->scratch[i] - mean) * (trace->scratch[i] - mean);
        products += i ? (trace->scratch[i] - mean) * (trace->scratch[i - 1] - mean) : 0;
    }
    /* Each level that is fitted takes some of the correlation with it. */
    double correlation = products / squares;
    double taken = fmin((1 + 3 * correlation) * (double)(2 * cuts->count + 1) / count, 0.25);
    return (struct residual_noise){residuals, correlation > 0 ? fmin(correlation + taken, MAX_CORRELATION) : 0};
}

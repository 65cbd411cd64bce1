#include "history/trace.h"

#include <math.h>
#include <string.h>

#include "model/verdict.h"
#include "stats/describe.h"

static double typical_magnitude(const struct trace *trace)
{
    size_t count = 0;
    for (size_t i = 0; i < trace->count; i++) {
        if (trace->values[i] != 0)
            trace->scratch[count++] = fabs(trace->values[i]);
    }
    return count ? select_in_place(trace->scratch, count, count / 2) : 1;
}

struct trace trace_of(const double *values, size_t count, double threshold, double grain)
{
    struct trace trace = {.values = values,
                          .x = xcalloc(count, sizeof(double)),
                          .scratch = xcalloc(count, sizeof(double)),
                          .count = count,
                          .threshold = threshold,
                          .grain = grain,
                          .least_sigma = fmax(fmin(threshold, DEFAULT_THRESHOLD) / 5, 1e-9)};
    bool positive = true;
    for (size_t i = 0; i < count; i++)
        positive = positive && values[i] > 0;
    /* asinh is a logarithm at both ends and a straight line through 0. */
    double magnitude = positive ? 1 : typical_magnitude(&trace);
    for (size_t i = 0; i < count; i++)
        trace.x[i] = positive ? log(values[i]) : asinh(fmax(-1e300, fmin(values[i] / magnitude, 1e300)));
    return trace;
}

void trace_free(struct trace *trace)
{
    free(trace->x);
    free(trace->scratch);
}

double trace_median(const struct trace *trace, const double *points, size_t from, size_t to)
{
    memcpy(trace->scratch, points + from, (to - from) * sizeof *points);
    return median_in_place(trace->scratch, to - from);
}

bool trace_move_matters(const struct trace *trace, double before, double after)
{
    if (fabs(after - before) <= trace->grain)
        return false;
    return before == 0 || after / before <= 0 || is_past_threshold(after / before, trace->threshold);
}

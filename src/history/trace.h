/* trace.h: a series on the scale where its noise is the same at every level, and where it is cut into levels. */
#ifndef BENCHDB_HISTORY_TRACE_H
#define BENCHDB_HISTORY_TRACE_H

#include <stdbool.h>

#include "base/memory.h"

/* How often a run is taken to be a one-off spike, however clean the history looks. */
#define SPIKE_RATE 0.02

struct trace {
    const double *values; /* as given */
    double *x;            /* their logarithms, or the like where some are 0 or negative */
    double *scratch;      /* room for as many, for anyone's passing use */
    size_t count;
    double threshold;   /* the smallest change that matters, as a fraction */
    double grain;       /* and in the unit of the values */
    double least_sigma; /* noise is never taken to be below this, so that a constant series has a scale */
};

static inline double clamp(double x, double low, double high)
{
    return x < low ? low : x > high ? high : x;
}

/* Indexes of the first point at each new level, rising. */
typedef ARRAY(size_t) cut_list;

/* The finite values must outlive the trace. Release with trace_free. */
struct trace trace_of(const double *values, size_t count, double threshold, double grain);
void trace_free(struct trace *trace);

/* The median of points [from, to) of trace->x or trace->values. */
double trace_median(const struct trace *trace, const double *points, size_t from, size_t to);
/* Whether a move between two values is large enough to matter. */
bool trace_move_matters(const struct trace *trace, double before, double after);

#endif

/* noise.h: the one estimate of how far a series moves when nothing has changed. */
#ifndef BENCHDB_HISTORY_NOISE_H
#define BENCHDB_HISTORY_NOISE_H

#include "history/trace.h"

/* Real noise has heavier tails than normal noise, however long the history. */
#define MAX_FREEDOM 30

/* The noise from run to run in runs [from, to), at least two, as a standard deviation. It is taken from successive
 * differences, the largest clipped, so it needs no levels and neither a step nor a spike inflates it. */
double noise_sigma(const struct trace *trace, size_t from, size_t to);

/* What is left when the levels are taken away. */
struct residual_noise {
    double *residuals;  /* the caller frees them */
    double correlation; /* between successive runs: the slow part of the noise, which noise_sigma does not see */
};

struct residual_noise noise_around(const struct trace *trace, const cut_list *cuts);

#endif

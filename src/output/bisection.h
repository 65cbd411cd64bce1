/* print_bisection.h: what a bisection found, and its steps. */
#ifndef BENCHDB_PRINT_BISECTION_H
#define BENCHDB_PRINT_BISECTION_H

#include "experiment/commit_trials.h"

/* The culprit's numbers are indexes into `commits`. */
void print_bisection(const struct commit_trials *trials, const struct strings *commits, const struct culprit *culprit,
                     enum format format);

#endif

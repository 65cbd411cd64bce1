/* distribution.h: the normal distribution and Student's t. Degrees of freedom may be fractional or INFINITY. */
#ifndef BENCHDB_STATS_DISTRIBUTION_H
#define BENCHDB_STATS_DISTRIBUTION_H

/* The chance of a value above z. */
double normal_tail(double z);

double student_tail(double t, double freedom);
double student_critical(double tail, double freedom);

#endif

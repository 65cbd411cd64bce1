/* distribution.h: the normal distribution and Student's t. Degrees of freedom may be fractional or INFINITY. */
#ifndef BENCHDB_DISTRIBUTION_H
#define BENCHDB_DISTRIBUTION_H

/* The chance of a value above z. */
double normal_tail(double z);
/* The z with this chance of a value above it, for a chance between 0 and 1. */
double normal_critical(double tail);

double student_tail(double t, double freedom);
double student_critical(double tail, double freedom);

#endif

/* describe.h: the centre and spread of finite values. Each is NaN for too few of them.
 * A function named *_in_place reorders the caller's array and takes linear time. */
#ifndef BENCHDB_STATS_DESCRIBE_H
#define BENCHDB_STATS_DESCRIBE_H

#include <stddef.h>

/* Times a median absolute deviation, this is the standard deviation of normal values. */
#define MAD_TO_SIGMA 1.482602218505602

double mean_of(const double *values, size_t count);
/* The sample variance. */
double variance_of(const double *values, size_t count);
double median_of(const double *values, size_t count);

/* The value that sorting would put at index `rank`. It ends up there, with nothing larger before it nor smaller after.
 */
double select_in_place(double *values, size_t count, size_t rank);
/* Interpolates between neighbours; `fraction` is from 0 to 1. */
double quantile_in_place(double *values, size_t count, double fraction);
double median_in_place(double *values, size_t count);

void sort_values(double *values, size_t count);
/* The caller frees the copy. */
double *copy_values(const double *values, size_t count);

#endif

#include "stats/describe.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

double mean_of(const double *values, size_t count)
{
    if (!count)
        return NAN;
    double sum = 0; /* of offsets from the first, so that equal values give exactly themselves */
    for (size_t i = 1; i < count; i++)
        sum += values[i] - values[0];
    return values[0] + sum / (double)count;
}

double variance_of(const double *values, size_t count)
{
    if (count < 2)
        return NAN;
    double mean = mean_of(values, count), squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    return squares / (double)(count - 1);
}

double median_of(const double *values, size_t count)
{
    double *copy = copy_values(values, count);
    double median = median_in_place(copy, count);
    free(copy);
    return median;
}

/* Moves the values below `bound` to the front and counts them. It has no branch to mispredict. */
static size_t partition_below(double *values, size_t count, double bound)
{
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        double value = values[i];
        values[i] = values[below];
        values[below] = value;
        below += value < bound;
    }
    return below;
}

double select_in_place(double *values, size_t count, size_t rank)
{
    if (rank >= count)
        return NAN;
    /* Scattered pivots keep sorted and periodic series linear. */
    for (unsigned long long scatter = count; count > 1;) {
        scatter = scatter * 6364136223846793005ULL + 1442695040888963407ULL;
        double pivot = values[((scatter >> 32) * count) >> 32];
        size_t below = partition_below(values, count, pivot);
        if (rank < below) {
            count = below;
            continue;
        }
        if (!below) {
            below = partition_below(values, count, nextafter(pivot, INFINITY));
            if (rank < below || !below)
                return pivot;
        }
        values += below;
        count -= below;
        rank -= below;
    }
    return values[0];
}

double quantile_in_place(double *values, size_t count, double fraction)
{
    if (!count)
        return NAN;
    double position = fraction * (double)(count - 1);
    size_t rank = (size_t)position;
    double low = select_in_place(values, count, rank), weight = position - (double)rank;
    if (weight == 0)
        return low;
    double high = values[rank + 1];
    for (size_t i = rank + 2; i < count; i++)
        high = values[i] < high ? values[i] : high;
    return low == high ? low : low * (1 - weight) + high * weight;
}

double median_in_place(double *values, size_t count)
{
    return quantile_in_place(values, count, 0.5);
}

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void sort_values(double *values, size_t count)
{
    if (count)
        qsort(values, count, sizeof *values, ascending);
}

double *copy_values(const double *values, size_t count)
{
    double *copy = xrealloc(NULL, count + 1, sizeof *copy);
    if (count)
        memcpy(copy, values, count * sizeof *copy);
    return copy;
}

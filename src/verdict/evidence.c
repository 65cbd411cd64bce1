#include "verdict/evidence.h"

#include <math.h>

#include "stats/describe.h"
#include "stats/distribution.h"

/* The logarithmic mean makes a difference equal the logarithm of the ratio. */
struct scale scale_between(const double level[SIDE_COUNT], double size)
{
    double larger = fmax(fabs(level[BASE]), fabs(level[CANDIDATE]));
    double smaller = fmin(fabs(level[BASE]), fabs(level[CANDIDATE]));
    if (!have_one_sign(level[BASE], level[CANDIDATE]))
        return (struct scale){.unit = larger > 0 ? larger : size};
    double log_ratio = log(larger) - log(smaller);
    return (struct scale){.unit = copysign(log_ratio > 1e-6 ? (larger - smaller) / log_ratio : larger, level[BASE])};
}

double scale_apply(struct scale scale, double value)
{
    return scale.logarithmic ? log(fabs(value)) : value / scale.unit;
}

double scale_step(struct scale scale, double step)
{
    return scale.logarithmic ? log1p(step / fabs(scale.unit)) : step / fabs(scale.unit);
}

/* Tukey and McLaughlin: the trimmed mean's error comes from the variance with the trimmed values pulled in. */
static struct error_term trimmed_error(const double *sorted, size_t count, size_t cut)
{
    double *pulled_in = copy_values(sorted, count), kept = (double)(count - 2 * cut);
    for (size_t i = 0; i < cut; i++) {
        pulled_in[i] = sorted[cut];
        pulled_in[count - 1 - i] = sorted[count - 1 - cut];
    }
    double squares = variance_of(pulled_in, count) * (double)(count - 1);
    free(pulled_in);
    return (struct error_term){sqrt(squares / (kept * (kept - 1))), kept - 1};
}

struct location location_of(double *values, size_t count)
{
    if (count == 1)
        return (struct location){.trimmed = values[0], .mean = values[0]};
    sort_values(values, count);
    size_t cut = count / 5;
    if (values[cut] == values[count - 1 - cut])
        cut = 0; /* only ties would be left, and they would claim to have no error */
    return (struct location){.trimmed = mean_of(values + cut, count - 2 * cut),
                             .mean = mean_of(values, count),
                             .trimmed_term = trimmed_error(values, count, cut),
                             .mean_error = sqrt(variance_of(values, count) / (double)count)};
}

double error_margin(struct error_term term, double alpha)
{
    if (term.error == 0 || isinf(term.error))
        return term.error;
    return term.error * student_critical(alpha / 2, term.freedom);
}

enum verdict verdict_of_finding(const struct finding *finding, const struct result *result)
{
    struct interval change = finding->change;
    if (finding->scale.unit < 0) /* a negative value that grows in size falls */
        change = (struct interval){-change.estimate, -change.high, -change.low};
    return verdict_of_ratio(as_ratio(change), result->threshold, result->metric.direction);
}

/* One stray value makes a mean about one standard error. Among few values that has to count, since it may be all that a
 * tail has shown so far. */
bool mean_is_elsewhere(double change, double error, size_t count, double threshold)
{
    return fabs(change) > log1p(threshold) + fmin(fmax((double)count / 60, 0.5), 2) * error;
}

static double summarise(const struct series *series, double (*statistic)(const double *, size_t))
{
    double *values = xcalloc(series->observations.count, sizeof *values);
    for (size_t i = 0; i < series->observations.count; i++)
        values[i] = series->observations.items[i].value;
    double result = statistic(values, series->observations.count);
    free(values);
    return result;
}

double series_median(const struct series *series)
{
    if (series->is_summary)
        return isnan(series->statistics->median) ? series->statistics->mean : series->statistics->median;
    return summarise(series, median_of);
}

double series_mean(const struct series *series)
{
    return series->is_summary ? series->statistics->mean : summarise(series, mean_of);
}

struct interval interval_holding(struct interval interval, double value)
{
    return (struct interval){interval.estimate, fmin(interval.low, value), fmax(interval.high, value)};
}

struct interval as_ratio(struct interval change)
{
    return (struct interval){exp(change.estimate), exp(change.low), exp(change.high)};
}

#include "model/steadiness.h"

#include <math.h>

/* Three or four values of a short command often spread widely for no reason that lasts. */
static bool is_unstable(const struct statistics *statistics)
{
    double spread = statistics->stddev / fabs(statistics->mean);
    return statistics->n >= 5 ? spread > 0.1 : statistics->n >= 3 && spread > 0.25 && statistics->stddev > 0.01;
}

const char *stability_name(const struct statistics *statistics)
{
    if (isnan(statistics->stddev))
        return "unknown";
    return is_unstable(statistics)                              ? "unstable"
           : statistics->stddev > 0.02 * fabs(statistics->mean) ? "variable"
                                                                : "stable";
}

/* An outlier lies three interquartile ranges above the upper quartile. They matter where they move the mean by 3%. */
static size_t count_outliers(const struct statistics *statistics, const double *sorted, size_t count)
{
    size_t outliers = 0;
    if (count < 8 || statistics->stddev <= 0.05 * statistics->mean)
        return 0;
    double fence = 4 * sorted[count - 1 - count / 4] - 3 * sorted[count / 4], excess = 0;
    for (; outliers < count && sorted[count - 1 - outliers] > fence; outliers++)
        excess += sorted[count - 1 - outliers] - statistics->median;
    return excess > 0.03 * statistics->mean * (double)count ? outliers : 0;
}

void find_scatter(const struct metric *metric, const struct statistics *statistics, const double *sorted, size_t count,
                  struct caveats *caveats)
{
    const char *name = metric->name;
    if (metric->noise != NOISE_SPEED || metric->grain > 0 || statistics->mean <= 0)
        return;
    size_t outliers = count_outliers(statistics, sorted, count);
    if (outliers)
        caveats_add(caveats, CAVEAT_OUTLIERS, NULL, name,
                    "%zu of %zu values of %s %s far above the rest, up to %.1f times the median; trust the median, and "
                    "try --warmup or a quieter machine",
                    outliers, count, name, outliers == 1 ? "is" : "are", statistics->max / statistics->median);
    else if (is_unstable(statistics))
        caveats_add(caveats, CAVEAT_UNSTABLE, NULL, name,
                    "%s varies by %.0f%% of its mean; take more repetitions, and see `benchdb doctor` for sources of "
                    "noise",
                    name, 100 * statistics->stddev / statistics->mean);
}

void add_single_repetition(struct caveats *caveats)
{
    caveats_add(caveats, CAVEAT_ADD_COUNTER_REPETITIONS, NULL, NULL,
                "a single repetition shows nothing of the spread; measure three or more (-r 3)");
}

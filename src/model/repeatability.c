#include "model/repeatability.h"

#include <math.h>

#include "model/verdict.h"

static const struct series *simulated_count(const struct benchmark *benchmark)
{
    return benchmark_find_series(benchmark, metric_simulated_instructions.name);
}

bool run_is_simulated(const struct run *run)
{
    for (size_t i = 0; i < run->benchmarks.count; i++)
        if (!simulated_count(run->benchmarks.items[i]))
            return false;
    return run->benchmarks.count;
}

static bool count_repeats(const struct benchmark *benchmark)
{
    const struct series *series = simulated_count(benchmark);
    size_t count = series->observations.count;
    double low = INFINITY, high = 0;
    for (size_t i = 0; i < count; i++) {
        low = fmin(low, series->observations.items[i].value);
        high = fmax(high, series->observations.items[i].value);
    }
    double allowed = (benchmark->threshold > 0 ? benchmark->threshold : DEFAULT_THRESHOLD) / 10;
    if (count == LEAST_SIMULATED_ROUNDS)
        allowed = fmin(allowed, SIMULATED_NOISE);
    return count >= LEAST_SIMULATED_ROUNDS && high - low <= allowed * low;
}

bool run_counts_repeat(const struct run *run)
{
    bool repeat = run_is_simulated(run);
    for (size_t i = 0; repeat && i < run->benchmarks.count; i++)
        repeat = count_repeats(run->benchmarks.items[i]);
    return repeat;
}

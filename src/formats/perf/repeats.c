#include "formats/perf/repeats.h"

#include <math.h>

#define CLOCK_ROUNDING_S 5e-6

static bool is_whole_count(const struct perf_counts *counts, const struct perf_count *row)
{
    const struct perf_counter *counter = &counts->counters.items[row->counter];
    return row->status == SAMPLE_OK && row->value > 0 && row->noise_pct >= 0 && !counter->scope && !counter->cgroup;
}

/* Of the time that the row's count and rate imply. */
static double relative_error(const struct perf_count *row)
{
    return (double)row->rate.rounding / row->rate.per_second + 0.5 / row->value;
}

struct perf_repeats perf_judge_repeats(const struct perf_counts *counts, size_t first, size_t end)
{
    const struct perf_count *clock = NULL, *rated = NULL;
    for (const struct perf_count *row = counts->waiting.items + first; row < counts->waiting.items + end; row++) {
        if (!is_whole_count(counts, row))
            continue;
        if (row->rate.is_of_late_version)
            return (struct perf_repeats){REPEATS_MEANS, 0};
        if (counts->counters.items[row->counter].is_cpu_time)
            clock = clock ? clock : row;
        else if (row->rate.per_second > 0 && (!rated || relative_error(row) < relative_error(rated)))
            rated = row;
    }
    if (!clock)
        return (struct perf_repeats){REPEATS_UNKNOWN, 0};
    double implied = rated ? rated->value / rated->rate.per_second : NAN;
    double tolerance = rated ? 1.5 * (relative_error(rated) * implied + CLOCK_ROUNDING_S) : NAN;
    double noise = clock->noise_pct / 100 * clock->value;
    if (fabs(implied - clock->value) > tolerance)
        return (struct perf_repeats){REPEATS_LAST_RUN, tolerance < noise ? implied : 0};
    /* Only versions before and after those print a clock without a unit, or as text finer than 10 us, or one that is
     * not its own run time. */
    bool is_fine = !*counts->counters.items[clock->counter].printed_unit ||
                   (isnan(clock->run_ns) && fabs(remainder(clock->value, 2 * CLOCK_ROUNDING_S)) > 1e-10);
    bool is_last_run = fabs(clock->run_ns / 1e9 - clock->value) <= CLOCK_ROUNDING_S + 1e-4 * clock->value;
    bool shows_mean = isnan(clock->run_ns) ? 10 * tolerance < noise : !is_last_run;
    return (struct perf_repeats){is_fine || shows_mean ? REPEATS_MEANS : REPEATS_UNKNOWN, 0};
}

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

/* The rows that can tell, each NULL if there is none. */
struct witnesses {
    const struct perf_count *clock;
    const struct perf_count *rated; /* the one whose rate gives the mean clock best */
    const struct perf_count *work;  /* the largest count of those that hardly vary between runs */
    bool is_of_late_version;
};

static struct witnesses find_witnesses(const struct perf_counts *counts, size_t first, size_t end)
{
    struct witnesses found = {0};
    for (const struct perf_count *row = counts->waiting.items + first; row < counts->waiting.items + end; row++) {
        if (!is_whole_count(counts, row))
            continue;
        const struct perf_counter *counter = &counts->counters.items[row->counter];
        found.is_of_late_version |= row->rate.is_of_late_version;
        if (counter->is_cpu_time)
            found.clock = found.clock ? found.clock : row;
        else if (row->rate.per_second > 0 && (!found.rated || relative_error(row) < relative_error(found.rated)))
            found.rated = row;
        struct metric metric = {.name = counter->event, .unit = counter->unit.base};
        if ((!found.work || row->value > found.work->value) && metric_catalogued(metric).noise == NOISE_WORK)
            found.work = row;
    }
    return found;
}

/* The noise of the totals 1, 2, ... N of equal runs, in percent of the last. */
static double noise_of_totals(double runs)
{
    return 100 * sqrt((runs + 1) / 12) / runs;
}

static double runs_with_noise(double noise_pct)
{
    double twelve_squares = 12 * pow(noise_pct / 100, 2);
    return fmax(round((1 + sqrt(1 + 4 * twelve_squares)) / (2 * twelve_squares)), 2);
}

static bool is_near(double value, double expected, double factor)
{
    return value < expected * factor && value > expected / factor;
}

/* Where the noise is that of totals, two signs bear it out: a steady count has just the noise of the N that perf names,
 * and the mean clock is that of the totals. An elapsed time as noisy takes one away, since the work may have grown. */
static int signs_of_totals(const struct witnesses *seen, double mean_clock, const struct perf_output *output)
{
    const struct perf_count *steadiest = seen->work ? seen->work : seen->clock;
    if (!steadiest || steadiest->noise_pct == 0 || output->runs == 1)
        return 0;
    double runs = output->runs ? (double)output->runs : runs_with_noise(steadiest->noise_pct);
    double noise = noise_of_totals(runs);
    if (!is_near(steadiest->noise_pct, noise, seen->work ? 1.02 : 1.1) ||
        (seen->clock && !is_near(seen->clock->noise_pct, noise, 1.5)))
        return 0;
    return (seen->work && output->runs) +
           (seen->clock && is_near(mean_clock / seen->clock->value, (runs + 1) / (2 * runs), 1.2)) -
           (output->elapsed_noise_pct > 0.75 * noise);
}

struct perf_repeats perf_judge_repeats(const struct perf_counts *counts, size_t first, size_t end,
                                       const struct perf_output *output)
{
    const struct witnesses seen = find_witnesses(counts, first, end);
    if (seen.is_of_late_version)
        return (struct perf_repeats){REPEATS_MEANS, 0};
    const struct perf_count *clock = seen.clock, *rated = seen.rated;
    double implied = rated ? rated->value / rated->rate.per_second : NAN;
    int signs = signs_of_totals(&seen, implied, output);
    if (signs > 0)
        return (struct perf_repeats){signs == 2 ? REPEATS_TOTALS : REPEATS_MAYBE_TOTALS, 0};
    if (!clock)
        return (struct perf_repeats){REPEATS_UNKNOWN, 0};
    double tolerance = rated ? 1.5 * (relative_error(rated) * implied + CLOCK_ROUNDING_S) : NAN;
    double noise = clock->noise_pct / 100 * clock->value;
    bool is_since_totals = rated && rated->rate.is_in_wide_column;
    if (is_since_totals && implied < 0.9 * clock->value - tolerance)
        return (struct perf_repeats){REPEATS_MAYBE_TOTALS, 0};
    if (fabs(implied - clock->value) > tolerance)
        return (struct perf_repeats){REPEATS_LAST_RUN, tolerance < noise ? implied : 0};
    /* Only versions before and after those print a clock without a unit, or as text finer than 10 us, or one that is
     * not its own run time. */
    bool is_fine = !*counts->counters.items[clock->counter].printed_unit ||
                   (isnan(clock->run_ns) && fabs(remainder(clock->value, 2 * CLOCK_ROUNDING_S)) > 1e-10);
    bool is_last_run = fabs(clock->run_ns / 1e9 - clock->value) <= CLOCK_ROUNDING_S + 1e-4 * clock->value;
    bool shows_mean = isnan(clock->run_ns) ? is_since_totals || 10 * tolerance < noise : !is_last_run;
    return (struct perf_repeats){is_fine || shows_mean ? REPEATS_MEANS : REPEATS_UNKNOWN, 0};
}

#include "stats/drift.h"

#include <math.h>

#include "base/memory.h"
#include "stats/describe.h"

/* Runs farther apart than this are not compared: small real changes would add up between them. */
#define NEAR_RUNS 7
/* As multiples of the usual step. */
#define REAL_CHANGE 6.0
#define OUTLIER 3.0
/* A smaller ratio to and fro may be a coarse clock, or two hosts under one name. */
#define LEAST_TURN 1.3

/* Every `stride`th of some levels. */
struct track {
    const double *levels;
    size_t count, stride;
};

static double level_at(struct track track, size_t i)
{
    return track.levels[i * track.stride];
}

static double step_after(struct track track, size_t i)
{
    return fabs(level_at(track, i + 1) - level_at(track, i));
}

/* The step that this share of them stay under, or the one below that. */
static double step_quantile(struct track track, double share)
{
    double *steps = xcalloc(track.count, sizeof *steps);
    for (size_t i = 0; i + 1 < track.count; i++)
        steps[i] = step_after(track, i);
    double step = select_in_place(steps, track.count - 1, (size_t)(share * (double)(track.count - 2)));
    free(steps);
    return step;
}

/* Whether the runs after run i are all on one side of all those up to it. */
static bool step_lasts(struct track track, size_t i)
{
    double sign = level_at(track, i + 1) > level_at(track, i) ? 1 : -1, before = -INFINITY, after = INFINITY;
    for (size_t run = 0; run <= i; run++)
        before = fmax(before, sign * level_at(track, run));
    for (size_t run = i + 1; run < track.count && after > before; run++)
        after = fmin(after, sign * level_at(track, run));
    return after > before;
}

/* Noise comes back. So a step is a real change if it lasts, and dwarfs the steps that do not. The caller frees it. */
static bool *find_real_changes(struct track track, double ordinary)
{
    bool *is_real = xcalloc(track.count, sizeof *is_real);
    double *undone = xcalloc(track.count, sizeof *undone);
    size_t count = 0;
    for (size_t i = 0; i + 1 < track.count; i++) {
        is_real[i] = step_lasts(track, i);
        if (!is_real[i])
            undone[count++] = step_after(track, i);
    }
    double usual = count ? select_in_place(undone, count, count * 3 / 4) : 0;
    for (size_t i = 0; i + 1 < track.count; i++)
        is_real[i] = is_real[i] && step_after(track, i) > fmax(REAL_CHANGE * usual, ordinary / 10);
    free(undone);
    return is_real;
}

static struct drift drift_of_track(struct track track, double ordinary)
{
    struct drift drift = {0};
    bool *is_real = find_real_changes(track, ordinary);
    double most = fmax(OUTLIER * step_quantile(track, 0.75), ordinary);
    double stray = fmax(OUTLIER * step_quantile(track, 0.5), ordinary / 2), sum = 0, pairs = 0;
    for (size_t i = 0; i + 1 < track.count; i++) {
        drift.steps += !is_real[i];
        drift.strays += !is_real[i] && step_after(track, i) > stray;
        for (size_t j = i + 1; j < track.count && j <= i + NEAR_RUNS && !is_real[j - 1]; j++) {
            sum += fmin(fabs(level_at(track, j) - level_at(track, i)), most);
            pairs++;
        }
    }
    free(is_real);
    /* Two normal values are on average 2 / sqrt(pi) standard deviations apart. */
    drift.sigma = pairs > 0 ? sum / pairs / M_2_SQRTPI : 0;
    return drift;
}

struct drift drift_learn(const double *levels, size_t count, double ordinary)
{
    struct track all = {levels, count, 1}, even = {levels, (count + 1) / 2, 2}, odd = {levels + 1, count / 2, 2};
    if (count < 2)
        return (struct drift){0};
    /* Two versions were measured in turns if each run is far nearer to the one before last than to the last. */
    double turn = step_quantile(all, 0.25);
    if (count >= DRIFT_MIN_RUNS && turn > log(LEAST_TURN) &&
        turn > REAL_CHANGE * fmax(step_quantile(even, 0.75), step_quantile(odd, 0.75)))
        return drift_pool(drift_of_track(even, ordinary), drift_of_track(odd, ordinary));
    return drift_of_track(all, ordinary);
}

struct drift drift_pool(struct drift a, struct drift b)
{
    double steps = a.steps + b.steps;
    if (steps == 0)
        return (struct drift){0};
    return (struct drift){hypot(a.sigma * sqrt(a.steps / steps), b.sigma * sqrt(b.steps / steps)), steps,
                          a.strays + b.strays};
}

static int by_run(const void *left, const void *right)
{
    int64_t a = (*(struct departure *const *)left)->run, b = (*(struct departure *const *)right)->run;
    return (a > b) - (a < b);
}

void remove_shared_shifts(struct departure *departures, size_t count)
{
    struct departure **sorted = xcalloc(count + 1, sizeof *sorted);
    double *sizes = xcalloc(count + 1, sizeof *sizes);
    for (size_t i = 0; i < count; i++)
        sorted[i] = &departures[i];
    qsort(sorted, count, sizeof *sorted, by_run);
    for (size_t first = 0, end = 0; first < count; first = end) {
        for (; end < count && sorted[end]->run == sorted[first]->run; end++)
            sizes[end - first] = sorted[end]->size;
        double shift = end - first >= SHIFT_MIN_BENCHMARKS ? median_in_place(sizes, end - first) : 0;
        for (size_t i = first; i < end; i++)
            sorted[i]->size -= shift;
    }
    free(sizes);
    free(sorted);
}

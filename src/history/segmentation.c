/* Penalised segmentation under a capped squared loss, solved as the best path through a grid of levels.
 *
 * A point adds to the score of the levels within reach of it, and to no other, so an outlier costs the same wherever
 * it lies and each point touches only a few levels. Starting a level costs a penalty. */
#include "history/segmentation.h"

#include <math.h>
#include <string.h>

#include "stats/describe.h"

#define REACH_SIGMAS 3.0
#define LEVELS_PER_SIGMA 3.0
#define PENALTY_PER_LOG_COUNT 2.5
#define NOISE_BLOCK 32

/* The best path that ends at one level. */
struct path {
    double level, score;
    size_t start; /* of its last segment */
};

/* Successive differences see the noise and hardly any of the steps. */
static double noise_between(const struct trace *trace, size_t from, size_t to)
{
    for (size_t i = from + 1; i < to; i++)
        trace->scratch[i - from - 1] = fabs(trace->x[i] - trace->x[i - 1]);
    return fmax(median_in_place(trace->scratch, to - from - 1) * MAD_TO_SIGMA / M_SQRT2, trace->least_sigma);
}

static double highest_noise(const struct trace *trace)
{
    double highest = 0;
    for (size_t to = trace->count; to >= NOISE_BLOCK; to -= NOISE_BLOCK)
        highest = fmax(highest, noise_between(trace, to - NOISE_BLOCK, to));
    return highest;
}

/* Levels are taken from the points themselves, so a wide range with little noise needs no more than there are points.
 */
static size_t place_levels(const double *sorted, size_t count, double spacing, struct path *paths)
{
    size_t levels = 0;
    for (size_t i = 0; i < count; i++) {
        if (!levels || sorted[i] >= paths[levels - 1].level + spacing)
            paths[levels++] = (struct path){.level = sorted[i]};
    }
    return levels;
}

static size_t first_level_from(const struct path *paths, size_t levels, double lowest)
{
    size_t low = 0;
    while (levels > 1) {
        size_t half = levels / 2;
        low += paths[low + half - 1].level < lowest ? half : 0;
        levels -= half;
    }
    return low;
}

/* Marks the cuts of the best path for this much noise. */
static void mark_cuts(const struct trace *trace, const double *sorted, double sigma, bool *is_cut)
{
    struct path *paths = xcalloc(trace->count, sizeof *paths);
    size_t *last_start = xcalloc(trace->count, sizeof *last_start); /* of the best path up to each point */
    size_t levels = place_levels(sorted, trace->count, sigma / LEVELS_PER_SIGMA, paths);
    double reach = REACH_SIGMAS * sigma, penalty = PENALTY_PER_LOG_COUNT * log((double)trace->count) * sigma * sigma;
    struct path best = {0};
    for (size_t i = 0; i < trace->count; i++) {
        double x = trace->x[i], fresh_score = best.score - penalty;
        for (size_t j = first_level_from(paths, levels, x - reach); j < levels && paths[j].level < x + reach; j++) {
            struct path *path = &paths[j];
            if (path->score < fresh_score)
                *path = (struct path){path->level, fresh_score, i};
            path->score += reach * reach - (x - path->level) * (x - path->level);
            if (path->score > best.score)
                best = *path;
        }
        last_start[i] = best.start;
    }
    for (size_t start = last_start[trace->count - 1]; start; start = last_start[start - 1])
        is_cut[start] = true;
    free(last_start);
    free(paths);
}

cut_list propose_cuts(const struct trace *trace)
{
    double *sorted = copy_values(trace->x, trace->count);
    sort_values(sorted, trace->count);
    bool *is_cut = xcalloc(trace->count, sizeof *is_cut);
    double usual = noise_between(trace, 0, trace->count), highest = highest_noise(trace);
    mark_cuts(trace, sorted, usual, is_cut);
    /* On the scale of the quiet part of a series, a noisy part is nothing but outliers. */
    if (highest > 2.5 * usual)
        mark_cuts(trace, sorted, highest, is_cut);

    cut_list cuts = {0};
    for (size_t i = 1; i < trace->count; i++) {
        if (is_cut[i])
            *PUSH(cuts) = i;
    }
    free(is_cut);
    free(sorted);
    return cuts;
}

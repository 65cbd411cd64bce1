/* Penalised segmentation under a capped squared loss, solved as the best path through a grid of levels.
 *
 * A point adds to the score of the levels within reach of it, and to no other, so an outlier costs the same wherever
 * it lies and each point touches only a few levels. Starting a level costs a penalty. */
#include "history/segmentation.h"

#include <math.h>

#include "history/noise.h"
#include "stats/describe.h"

#define REACH_SIGMAS 3.0
#define LEVELS_PER_SIGMA 3.0
#define PENALTY_PER_LOG_COUNT 2.5

/* The best path that ends at one level. */
struct path {
    double level, score;
    size_t start; /* of its last segment */
};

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

cut_list propose_cuts(const struct trace *trace)
{
    double *sorted = copy_values(trace->x, trace->count), sigma = noise_sigma(trace, 0, trace->count);
    sort_values(sorted, trace->count);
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
    cut_list cuts = {0};
    for (size_t start = last_start[trace->count - 1]; start; start = last_start[start - 1])
        cuts.count++;
    cuts.items = xcalloc(cuts.capacity = cuts.count, sizeof *cuts.items);
    for (size_t i = cuts.count, end = trace->count; i-- > 0; end = cuts.items[i])
        cuts.items[i] = last_start[end - 1];
    free(last_start);
    free(paths);
    free(sorted);
    return cuts;
}

#include "experiment/bisection_search.h"

#include <math.h>

#include "base/memory.h"

#define MOST_TRIALS 3   /* of one commit, in one attempt */
#define MOST_ATTEMPTS 6 /* at an answer that can be confirmed */

/* Trials of one pair of commits, each weighted by how narrow its interval is. */
struct pool {
    double weight, weighted_sum;
};

struct level {
    enum { UNTRIED, FAST, SLOW, SKIPPED } kind;
    struct pool trials; /* against the first commit */
};

struct search {
    const struct bisection *bisection;
    struct level *levels;
    bool stopped;
};

static enum trial_result measure(struct search *search, size_t base, size_t candidate, double resolution,
                                 struct slowdown *found)
{
    const struct bisection *bisection = search->bisection;
    *found = (struct slowdown){0};
    enum trial_result result = bisection->measure(bisection->context, base, candidate, resolution, found);
    search->stopped |= result == TRIAL_STOP;
    return result;
}

static double pool_mean(const struct pool *pool)
{
    return pool->weight > 0 ? pool->weighted_sum / pool->weight : 0;
}

/* Returns what all its trials say together. A trial counts for no more than one within `finest`, so that two can
 * outweigh one that is confidently wrong. */
static struct slowdown pool_add(struct pool *pool, struct slowdown trial, double finest)
{
    double margin = fmax(finest, (trial.high - trial.low) / 2);
    pool->weight += 1 / (margin * margin);
    pool->weighted_sum += trial.estimate / (margin * margin);
    double mean = pool_mean(pool), pooled_margin = 1 / sqrt(pool->weight);
    return (struct slowdown){mean, mean - pooled_margin, mean + pooled_margin, mean > pooled_margin};
}

static void classify(struct search *search, size_t commit, double total, int least_trials)
{
    struct level *level = &search->levels[commit];
    double half = total / 2;
    for (int trials = 1; trials <= MOST_TRIALS; trials++) {
        struct slowdown found;
        enum trial_result result = measure(search, 0, commit, half, &found);
        if (result != TRIAL_MEASURED) {
            level->kind = result == TRIAL_SKIPPED ? SKIPPED : UNTRIED;
            return;
        }
        struct slowdown all = pool_add(&level->trials, found, total / 4);
        level->kind = all.estimate > half ? SLOW : FAST;
        bool clear = all.low > half || all.high < half || (all.is_clear && all.estimate > total * 0.75);
        if (clear && trials >= least_trials)
            return;
    }
}

/* The commit nearest to the middle that was not skipped, or 0. */
static size_t choose(const struct search *search, size_t fast, size_t slow)
{
    size_t middle = (fast + slow) / 2;
    /* Broken commits come in stretches, so leap before trying every one. */
    for (size_t distance = 0; distance < (slow - fast) / 2; distance = distance * 2 + 1) {
        if (middle - distance > fast && search->levels[middle - distance].kind != SKIPPED)
            return middle - distance;
        if (search->levels[middle + distance].kind != SKIPPED && middle + distance > fast)
            return middle + distance;
    }
    for (size_t commit = fast + 1; commit < slow; commit++) {
        if (search->levels[commit].kind != SKIPPED)
            return commit;
    }
    return 0;
}

static void narrow(struct search *search, struct culprit *culprit)
{
    for (size_t commit; !search->stopped && (commit = choose(search, culprit->last_fast, culprit->first_slow));) {
        if (search->levels[commit].kind == UNTRIED)
            classify(search, commit, culprit->total.estimate, 1);
        if (search->levels[commit].kind == FAST)
            culprit->last_fast = commit;
        else if (search->levels[commit].kind == SLOW)
            culprit->first_slow = commit;
    }
}

/* Measures both sides of a doubted boundary again, and says whether it moved. */
static bool reconsider(struct search *search, const struct culprit *culprit, size_t bad)
{
    const size_t ends[] = {culprit->last_fast, culprit->first_slow};
    bool moved = false;
    for (size_t i = 0; i < COUNT_OF(ends) && !search->stopped; i++) {
        if (ends[i] == 0 || ends[i] == bad)
            continue;
        classify(search, ends[i], culprit->total.estimate, 2);
        moved |= search->levels[ends[i]].kind != (i ? SLOW : FAST);
    }
    return moved;
}

static struct slowdown measure_total(struct search *search, size_t bad)
{
    double threshold = search->bisection->threshold;
    struct slowdown total = {0}, second, third;
    /* Only an inconclusive trial is worth repeating. */
    for (int trial = 0; trial < MOST_TRIALS && !total.is_clear; trial++) {
        if (measure(search, 0, bad, threshold, &total) != TRIAL_MEASURED || total.high < threshold)
            break;
    }
    /* A trial ends once it is clear, when its size may still be rough, and every step is judged by that size. */
    if (total.is_clear && total.high - total.low > total.estimate &&
        measure(search, 0, bad, threshold, &second) == TRIAL_MEASURED &&
        measure(search, 0, bad, threshold, &third) == TRIAL_MEASURED) {
        double lower = fmin(second.estimate, third.estimate), higher = fmax(second.estimate, third.estimate);
        total.estimate = fmax(lower, fmin(total.estimate, higher));
        total.is_clear = total.estimate > threshold;
    }
    return total;
}

/* Compares the two sides of the boundary directly. `earlier` has the trials of this same pair so far. */
static struct slowdown measure_step(struct search *search, const struct culprit *culprit, struct pool *earlier)
{
    double total = culprit->total.estimate, resolution = fmax(search->bisection->threshold, total / 8);
    struct slowdown step;
    if (measure(search, culprit->last_fast, culprit->first_slow, resolution, &step) != TRIAL_MEASURED)
        return step;
    struct slowdown all = pool_add(earlier, step, total / 4);
    return !step.is_clear && all.is_clear && all.estimate > total / 2 ? all : step;
}

static struct culprit search_up_to(struct search *search, size_t bad)
{
    struct culprit culprit = {.status = CULPRIT_NO_SLOWDOWN, .first_slow = bad, .total = measure_total(search, bad)};
    double half = culprit.total.estimate / 2;
    struct pool steps = {0};
    for (int attempt = 1; culprit.total.is_clear && !search->stopped; attempt++) {
        culprit.last_fast = 0;
        culprit.first_slow = bad;
        narrow(search, &culprit);
        if (search->stopped)
            break;
        bool narrowed = culprit.last_fast > 0 || culprit.first_slow < bad;
        culprit.step = narrowed ? measure_step(search, &culprit, &steps) : culprit.total;
        culprit.status = culprit.step.is_clear ? CULPRIT_FOUND : CULPRIT_UNCONFIRMED;
        if ((culprit.step.is_clear && culprit.step.estimate > half) || attempt == MOST_ATTEMPTS)
            break;
        if (reconsider(search, &culprit, bad))
            steps = (struct pool){0};
        else if (culprit.step.is_clear || (attempt > 1 && culprit.step.high < half))
            break;
    }
    if (search->stopped)
        culprit.status = CULPRIT_STOPPED;
    return culprit;
}

struct culprit bisection_search(const struct bisection *bisection)
{
    struct search search = {bisection, xcalloc(bisection->count, sizeof *search.levels), false};
    struct culprit culprit = search_up_to(&search, bisection->count - 1);
    double worth_finding = fmax(2 * bisection->threshold, culprit.total.estimate / 10);
    while (culprit.status == CULPRIT_FOUND && pool_mean(&search.levels[culprit.last_fast].trials) > worth_finding) {
        for (size_t i = 0; i < bisection->count; i++) {
            if (search.levels[i].kind != SKIPPED)
                search.levels[i] = (struct level){.kind = UNTRIED};
        }
        struct culprit earlier = search_up_to(&search, culprit.last_fast);
        if (earlier.status != CULPRIT_FOUND || earlier.step.estimate <= worth_finding)
            break;
        earlier.total = culprit.total;
        culprit = earlier;
    }
    free(search.levels);
    return culprit;
}

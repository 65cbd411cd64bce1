#include "verdict/past.h"

#include <math.h>

#include "stats/apart.h"
#include "stats/describe.h"
#include "verdict/evidence.h"
#include "verdict/noise.h"

struct past_run {
    const struct history_point *point;
    const char *executable;
    double build_time; /* of the first run of its command and executable */
    size_t build, age;
};

static int by_build_then_time(const void *left, const void *right)
{
    const struct past_run *a = left, *b = right;
    if (a->build_time != b->build_time)
        return a->build_time < b->build_time ? -1 : 1;
    if (a->build != b->build)
        return a->build > b->build ? -1 : 1;
    if (a->point->run->time != b->point->run->time)
        return a->point->run->time < b->point->run->time ? -1 : 1;
    return a->age > b->age ? -1 : 1;
}

/* In order of time, except that the runs of one build stand together: going back and forth between two is no drift. */
static struct past_run *runs_in_order(const struct history_point *points, size_t count)
{
    struct past_run *runs = xcalloc(count, sizeof *runs);
    for (size_t i = 0; i < count; i++) {
        const struct run *run = points[i].run;
        runs[i] = (struct past_run){&points[i], pairs_find(&run->facts, "executable_hash"), run->time, 0, i};
        size_t build = 0;
        while (!same_text(runs[build].executable, runs[i].executable) ||
               !same_text(points[build].run->command, run->command))
            build++;
        runs[i].build = build;
        runs[build].build_time = fmin(runs[build].build_time, run->time);
    }
    for (size_t i = 0; i < count; i++)
        runs[i].build_time = runs[runs[i].build].build_time;
    qsort(runs, count, sizeof *runs, by_build_then_time);
    return runs;
}

static double side_median(const struct result *result, enum role side)
{
    double sum = 0;
    for (size_t i = 0; i < result->series[side].count; i++)
        sum += series_median(result->series[side].items[i]);
    return sum / (double)result->series[side].count;
}

/* Wherever it can be, drift is relative: the history may have been at quite another level. */
static struct scale scale_of_history(const struct result *result)
{
    double lowest = INFINITY, highest = -INFINITY;
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < result->history[side].count; i++) {
            lowest = fmin(lowest, result->history[side].items[i].value);
            highest = fmax(highest, result->history[side].items[i].value);
        }
    }
    double size = fmax(fabs(lowest), fabs(highest));
    return (struct scale){lowest > 0 || highest<0, size> 0 ? size : 1};
}

/* So that a slower machine moves times and rates the same way. */
static double slower_sign(const struct result *result)
{
    return result->metric.direction == DIRECTION_HIGHER ? -1 : 1;
}

static void find_departures(const struct result *result, enum role side, struct scale scale,
                            struct departure *departures)
{
    size_t count = result->history[side].count;
    struct past_run *runs = runs_in_order(result->history[side].items, count);
    double *levels = xcalloc(count, sizeof *levels);
    for (size_t i = 0; i < count; i++)
        levels[i] = slower_sign(result) * scale_apply(scale, runs[i].point->value);
    double usual = median_of(levels, count);
    for (size_t i = 0; i < count; i++)
        departures[i] = (struct departure){runs[i].point->run->id, levels[i] - usual};
    free(levels);
    free(runs);
}

static double assumed_margin(const struct result *result)
{
    return log1p(expected_drift(&result->metric, false));
}

static struct drift drift_of_departures(const struct result *result, const struct departure *departures, size_t count)
{
    double *levels = xcalloc(count, sizeof *levels);
    for (size_t i = 0; i < count; i++)
        levels[i] = departures[i].size;
    struct drift drift = drift_learn(levels, count, assumed_margin(result));
    free(levels);
    return drift;
}

static bool has_history(const struct result *result)
{
    return result->history[BASE].count >= DRIFT_MIN_RUNS &&
           (!result->histories_differ || result->history[CANDIDATE].count >= DRIFT_MIN_RUNS);
}

/* What is known of one result while its suite is looked at. */
struct lesson {
    struct result *result;
    struct scale scale;
    struct drift drift;
    struct departure *shared; /* its part of the suite's departures; NULL if it takes no part in shifts */
};

struct suite_past {
    ARRAY(struct lesson) lessons;
    struct departure *departures; /* of the results that follow the machine's speed */
    size_t departure_count;
    ARRAY(double) changes; /* between their two sides */
};

static void learn_alone(struct suite_past *suite, struct result *result)
{
    struct lesson lesson = {result, .scale = scale_of_history(result)};
    struct departure *room = suite->departures + suite->departure_count;
    for (enum role side = BASE; side <= (result->histories_differ ? CANDIDATE : BASE); side++) {
        find_departures(result, side, lesson.scale, room);
        lesson.drift = drift_pool(lesson.drift, drift_of_departures(result, room, result->history[side].count));
    }
    double change = log(side_median(result, CANDIDATE) / side_median(result, BASE));
    if (result->metric.noise == NOISE_SPEED && lesson.scale.logarithmic && !result->histories_differ &&
        isfinite(change)) {
        lesson.shared = room;
        suite->departure_count += result->history[BASE].count;
        *PUSH(suite->changes) = slower_sign(result) * change;
    }
    *PUSH(suite->lessons) = lesson;
}

static double margin_with(const struct result *result, struct drift drift, double shift)
{
    return apart_drift_margin(&(struct apart){assumed_margin(result), .drift = drift, .shift = shift, .averaging = 1});
}

/* Where whole runs shift, as on hosted CI, the rest of the suite shows how far these two did. A benchmark then needs to
 * allow only for that and for its own drift, if the two are less than all that it has drifted. */
static void set_shifts_apart(struct suite_past *suite)
{
    if (suite->changes.count < SHIFT_MIN_BENCHMARKS)
        return;
    double shift = median_in_place(suite->changes.items, suite->changes.count);
    remove_shared_shifts(suite->departures, suite->departure_count);
    for (size_t i = 0; i < suite->lessons.count; i++) {
        struct lesson *lesson = &suite->lessons.items[i];
        struct result *result = lesson->result;
        if (!lesson->shared)
            continue;
        struct drift own = drift_of_departures(result, lesson->shared, result->history[BASE].count);
        if (drift_is_learned(own) && margin_with(result, own, shift) < margin_with(result, lesson->drift, 0)) {
            lesson->drift = own;
            result->past.shift = shift;
        }
    }
}

/* The benchmark with the most strays is left out: what only one of them did says nothing about the others. */
static double stray_share(const struct suite_past *suite)
{
    double strays = 0, most = 0, steps = 0;
    for (size_t i = 0; i < suite->lessons.count; i++) {
        struct drift drift = suite->lessons.items[i].drift;
        strays += drift.strays;
        most = fmax(most, drift.strays);
        steps += drift.steps;
    }
    return (strays - most) / fmax(steps, 1);
}

void learn_from_past(struct result *const *family, size_t count)
{
    size_t points = 0;
    for (size_t i = 0; i < count; i++)
        points += family[i]->history[BASE].count + family[i]->history[CANDIDATE].count;
    struct suite_past suite = {.departures = xcalloc(points + 1, sizeof *suite.departures)};
    for (size_t i = 0; i < count; i++) {
        family[i]->past = (struct past_drift){0};
        if (has_history(family[i]))
            learn_alone(&suite, family[i]);
    }
    set_shifts_apart(&suite);
    double strays = stray_share(&suite);
    for (size_t i = 0; i < suite.lessons.count; i++) {
        const struct lesson *lesson = &suite.lessons.items[i];
        struct past_drift *past = &lesson->result->past;
        past->sigma = lesson->drift.sigma;
        past->unit = lesson->scale.logarithmic ? 0 : lesson->scale.unit;
        past->steps = lesson->drift.steps;
        past->stray_share = strays;
    }
    free(suite.lessons.items);
    free(suite.departures);
    free(suite.changes.items);
}

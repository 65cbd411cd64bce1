/* Steps that end at a level which the series had before are a detour, and are struck out. The rest are its path. */
#include "history/course.h"

#include <math.h>
#include <sys/param.h>

#include "history/noise.h"
#include "model/verdict.h"

/* Two levels are one if they lie within so many standard errors. A median's is a quarter more than a mean's. */
#define LEVEL_ERRORS (3 * 1.25)

const char *const fate_names[] = {"lasting", "undone", "undoing", "unconfirmed"};

struct plateau {
    double value;
    size_t runs;
};

struct leg {
    const struct change *step;
    struct remainder *remainder;
    struct plateau from, to;
};

struct walk {
    enum direction direction;
    struct trace trace;
    double sigma;
    ARRAY(struct leg) path;
};

static bool is_gain(const struct walk *walk, double from, double to)
{
    return walk->direction != DIRECTION_NONE && from != to &&
           verdict_of_move(to > from, walk->direction) == VERDICT_BETTER;
}

/* Whether `level` lies past `mark`, the way that the step went. */
static bool is_beyond(const struct change *step, double level, double mark)
{
    return step->after > step->before ? level > mark : level < mark;
}

/* Whether a level is the one that a leg left. Noise never excuses half of its step. */
static bool is_back(const struct walk *walk, const struct leg *leg, struct plateau level)
{
    if (!trace_move_matters(&walk->trace, leg->from.value, level.value))
        return true;
    double gap = change_size(&(struct change){.before = leg->from.value, .after = level.value});
    double correlation = leg->step->evidence.correlation;
    double variance = (1 + correlation) / (1 - correlation) * (1 / (double)leg->from.runs + 1 / (double)level.runs);
    return gap < change_size(leg->step) / 2 && gap <= LEVEL_ERRORS * walk->sigma * sqrt(variance);
}

/* To lose a gain is a regression, unless the gain was briefer than the levels on both sides of it. */
static bool loses_a_gain(const struct walk *walk, size_t first)
{
    const struct leg *legs = walk->path.items, *last = &legs[walk->path.count - 1];
    size_t better_runs = 0;
    for (const struct leg *leg = &legs[first]; leg < last; leg++) {
        if (is_gain(walk, legs[first].from.value, leg->to.value))
            better_runs += leg[1].step->index - leg->step->index;
    }
    return better_runs >= MIN(legs[first].from.runs, last->to.runs);
}

static void strike_out_detour(struct walk *walk)
{
    struct leg *legs = walk->path.items;
    size_t count = walk->path.count, first = 0;
    while (first + 1 < count && (!is_back(walk, &legs[first], legs[count - 1].to) || loses_a_gain(walk, first)))
        first++;
    if (first + 1 == count)
        return;
    double home = legs[first].from.value;
    for (size_t i = first; i < count; i++) {
        bool leads_away = fabs(legs[i].to.value - home) > fabs(legs[i].from.value - home);
        legs[i].remainder->fate = leads_away ? FATE_UNDONE : FATE_UNDOING;
    }
    walk->path.count = first;
}

/* A step lasts as far as every later level has kept it. A gain counts only from the first level on: up to there it
 * makes good a loss. */
static void find_remainder(const struct walk *walk, const struct leg *leg)
{
    const struct change *step = leg->step;
    const struct leg *start = walk->path.items;
    struct plateau kept = leg->to;
    for (const struct leg *later = leg + 1; later < start + walk->path.count; later++)
        kept = is_beyond(step, kept.value, later->to.value) ? later->to : kept;
    bool is_loss = is_gain(walk, step->after, step->before);
    if (is_loss || !is_beyond(step, start->from.value, step->before))
        start = leg;
    if (kept.value != step->after && (!is_beyond(step, kept.value, step->before) || is_back(walk, leg, kept)))
        leg->remainder->fate = FATE_UNDONE;
    else if (start != leg && (!is_beyond(step, kept.value, start->from.value) || is_back(walk, start, kept)))
        leg->remainder->fate = FATE_UNDOING;
    else
        *leg->remainder = (struct remainder){FATE_LASTING, start->from.value, kept.value};
}

static void find_net_change(const struct walk *walk, struct plateau today, struct course *course)
{
    const struct leg *first = walk->path.items, *best = first;
    for (const struct leg *leg = first; leg < first + walk->path.count; leg++)
        best = is_gain(walk, best->from.value, leg->from.value) ? leg : best;
    const struct leg *base = is_gain(walk, today.value, best->from.value) && !is_back(walk, best, today) ? best : first;
    course->has_moved = !is_back(walk, base, today);
    course->net = *base->step;
    course->net.after = today.value;
}

static size_t level_end(const struct history_series *series, const struct series_changes *changes, size_t step)
{
    const struct change *next = step + 1 < changes->found.count ? &changes->found.items[step + 1] : NULL;
    return next && next->kind == CHANGE_STEP ? next->index : series->points.count;
}

struct course course_of(const struct history_series *series, const struct series_changes *changes, double threshold)
{
    struct course course = {.threshold = threshold};
    if (!changes->found.count)
        return course;
    course.remainders = xcalloc(changes->found.count, sizeof *course.remainders);
    double *values = history_values(series);
    struct walk walk = {series->metric.direction,
                        .trace = trace_of(values, series->points.count, threshold, series->metric.grain)};
    walk.sigma = noise_sigma(&walk.trace, 0, series->points.count);
    struct plateau today = {0};
    for (size_t i = 0; i < changes->found.count; i++) {
        const struct change *step = &changes->found.items[i];
        course.remainders[i] =
            (struct remainder){step->kind == CHANGE_STEP ? FATE_LASTING : FATE_UNCONFIRMED, step->before, step->after};
        if (step->kind != CHANGE_STEP || !series->points.items[step->index].run->in_history.is_recent)
            continue;
        struct plateau from = {step->before, step->index - (i ? step[-1].index : 0)};
        today = (struct plateau){step->after, level_end(series, changes, i) - step->index};
        *PUSH(walk.path) = (struct leg){step, &course.remainders[i], from, today};
        strike_out_detour(&walk);
    }
    for (size_t i = 0; i < walk.path.count; i++)
        find_remainder(&walk, &walk.path.items[i]);
    if (walk.path.count)
        find_net_change(&walk, today, &course);
    free(walk.path.items);
    trace_free(&walk.trace);
    free(values);
    return course;
}

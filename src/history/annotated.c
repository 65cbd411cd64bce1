#include "history/annotated.h"

#include <math.h>
#include <stdio.h>
#include <sys/param.h>

#include "history/events.h"
#include "model/verdict.h"

/* A metric of another class that moves over so many times as far as the primary one is news of its own. */
#define ECHO_SIZE 2.0

static int biggest_first(const void *left, const void *right)
{
    const struct change_point *a = left, *b = right;
    double a_size = change_size(a->change), b_size = change_size(b->change);
    if (a_size != b_size)
        return a_size > b_size ? -1 : 1;
    if (a->series != b->series)
        return a->series < b->series ? -1 : 1;
    return (a->change > b->change) - (a->change < b->change);
}

bool history_can_judge(const struct history_series *series)
{
    return !series->is_aside && series->points.count >= CHANGES_MIN_RUNS;
}

bool history_is_current(const struct annotated_history *annotated, const struct history_series *series)
{
    return same_text(series->branch, annotated->history.main_branch) &&
           !annotated->presence.series[series - annotated->history.series.items].is_retired;
}

static double threshold_of(const struct history_series *series, double given)
{
    const struct history_setup *setup = history_newest_setup(series);
    return !isnan(given) ? given : setup && setup->threshold > 0 ? setup->threshold : DEFAULT_THRESHOLD;
}

static struct series_changes changes_of(const struct history_series *series, double threshold, bool is_retired)
{
    double *values = history_values(series);
    struct series_changes changes = find_changes(values, series->points.count, threshold, series->metric.grain);
    free(values);
    /* No run will come to tell whether it lasts. */
    if (is_retired && changes.found.count && changes.found.items[changes.found.count - 1].kind == CHANGE_LATEST)
        changes.found.count--;
    return changes;
}

static bool is_in_proportion(const struct change_point *point, const struct change *change,
                             const struct change_point *primary, const struct change *primary_change)
{
    return (point->series->metric.noise == NOISE_SPEED && primary->series->metric.noise == NOISE_SPEED) ||
           change_size(change) <= ECHO_SIZE * change_size(primary_change);
}

static bool is_echo_of(const struct change_point *point, const struct change_point *primary)
{
    struct run_span a = change_point_span(point), b = change_point_span(primary);
    const struct metric *metric = &point->series->metric;
    return primary->run->in_history.is_recent && a.before->in_history.order < b.last->in_history.order &&
           b.before->in_history.order < a.last->in_history.order &&
           (metric->direction == DIRECTION_NONE || change_point_is_worse(point) == change_point_is_worse(primary)) &&
           is_in_proportion(point, point->change, primary, primary->change);
}

/* An echo that stays when the primary metric has gone back is news after all. */
static bool outlasts(const struct change_point *point, const struct change_point *primary)
{
    struct change left = change_point_remainder(point), primary_left = change_point_remainder(primary);
    return point->left.fate == FATE_LASTING &&
           (primary->left.fate == FATE_UNDONE || primary->left.fate == FATE_UNDOING ||
            !is_in_proportion(point, &left, primary, &primary_left));
}

static struct change_point annotated_point(const struct annotated_history *annotated,
                                           const struct history_series *series, size_t change)
{
    size_t index = series - annotated->history.series.items;
    struct change_point point = change_point_of(series, &annotated->changes[index].found.items[change]);
    point.left = annotated->courses[index].remainders[change];
    return point;
}

/* The process around a harness is folded behind its cases, if those were selected. */
static bool has_other_than_harnesses(const struct history *history)
{
    for (size_t i = 0; i < history->series.count; i++) {
        if (!history_is_of_harness(&history->series.items[i]))
            return true;
    }
    return false;
}

static void fold_changes(struct annotated_history *annotated)
{
    bool folds_harnesses = has_other_than_harnesses(&annotated->history);
    for (size_t i = 0; i < annotated->change_points.count; i++) {
        struct change_point *point = &annotated->change_points.items[i];
        const struct history_series *primary = point->series;
        while (!primary->is_primary)
            primary--;
        const struct series_changes *changes = &annotated->changes[primary - annotated->history.series.items];
        for (size_t j = 0; primary != point->series && j < changes->found.count; j++) {
            struct change_point other = annotated_point(annotated, primary, j);
            if (is_echo_of(point, &other)) {
                point->echoed.series = primary;
                point->echoed.change = other.change;
                point->is_folded = !outlasts(point, &other);
            }
        }
        point->is_folded = point->is_folded || (folds_harnesses && history_is_of_harness(point->series));
    }
}

bool *history_folded_series(const struct annotated_history *annotated)
{
    const struct history *history = &annotated->history;
    bool folds_harnesses = has_other_than_harnesses(history), *folded = xcalloc(history->series.count, sizeof *folded);
    for (size_t i = 0; i < history->series.count; i++) {
        const struct history_series *series = &history->series.items[i];
        folded[i] = !series->is_primary || (folds_harnesses && history_is_of_harness(series));
    }
    for (size_t i = 0; i < annotated->change_points.count; i++) {
        if (!annotated->change_points.items[i].is_folded)
            folded[annotated->change_points.items[i].series - history->series.items] = false;
    }
    return folded;
}

void history_annotate(struct annotated_history *annotated, double threshold)
{
    annotated->presence = presence_of(&annotated->history);
    annotated->changes = xcalloc(annotated->history.series.count, sizeof *annotated->changes);
    annotated->courses = xcalloc(annotated->history.series.count, sizeof *annotated->courses);
    for (size_t i = 0; i < annotated->history.series.count; i++) {
        const struct history_series *series = &annotated->history.series.items[i];
        double own_threshold = threshold_of(series, threshold);
        if (history_can_judge(series))
            annotated->changes[i] = changes_of(series, own_threshold, annotated->presence.series[i].is_retired);
        annotated->courses[i] = course_of(series, &annotated->changes[i], own_threshold);
        for (size_t j = 0; j < annotated->changes[i].found.count; j++) {
            struct change_point point = annotated_point(annotated, series, j);
            if (point.run->in_history.is_recent)
                *PUSH(annotated->change_points) = point;
        }
    }
    if (annotated->change_points.count)
        qsort(annotated->change_points.items, annotated->change_points.count, sizeof *annotated->change_points.items,
              biggest_first);
    fold_changes(annotated);
    find_events(annotated);
}

void annotated_history_free(struct annotated_history *annotated)
{
    for (size_t i = 0; annotated->changes && i < annotated->history.series.count; i++) {
        free(annotated->changes[i].found.items);
        free(annotated->courses[i].remainders);
    }
    free(annotated->courses);
    free(annotated->changes);
    events_free(annotated);
    presence_free(&annotated->presence);
    free(annotated->change_points.items);
    history_free(&annotated->history);
}

struct change_point change_point_of(const struct history_series *series, const struct change *change)
{
    return (struct change_point){series, change, series->points.items[change->index].run,
                                 .previous_run = series->points.items[change->previous].run};
}

static size_t index_before(const struct change_point *point)
{
    return point->change->previous - MIN(point->change->margin, point->change->previous);
}

static size_t last_index(const struct change_point *point)
{
    return MIN(point->change->index + point->change->margin, point->series->points.count - 1);
}

struct run_span change_point_span(const struct change_point *point)
{
    const struct history_point *points = point->series->points.items;
    return (struct run_span){points[index_before(point)].run, points[last_index(point)].run};
}

size_t history_commit_number(const struct annotated_history *annotated, const struct run *run)
{
    return annotated->presence.runs[run->in_history.order].on_branch;
}

bool change_point_may_lie_at(const struct annotated_history *annotated, const struct change_point *point,
                             const struct change_point *other)
{
    struct run_span span = change_point_span(point);
    size_t commit = history_commit_number(annotated, other->run);
    return commit > history_commit_number(annotated, span.before) &&
           commit <= history_commit_number(annotated, span.last) && point->change->kind == other->change->kind &&
           same_text(point->series->branch, other->series->branch);
}

bool change_points_may_coincide(const struct annotated_history *annotated, const struct change_point *a,
                                const struct change_point *b)
{
    return change_point_may_lie_at(annotated, a, b) || change_point_may_lie_at(annotated, b, a);
}

struct change change_point_remainder(const struct change_point *point)
{
    struct change left = *point->change;
    left.before = point->left.before;
    left.after = point->left.after;
    return left;
}

bool change_point_has_new_recipe(const struct change_point *point)
{
    for (size_t i = index_before(point) + 1; i <= last_index(point); i++) {
        if (point->series->points.items[i].has_new_recipe)
            return true;
    }
    return false;
}

bool change_point_is_worse(const struct change_point *point)
{
    bool rose = point->change->after > point->change->before;
    return verdict_of_move(rose, point->series->metric.direction) == VERDICT_WORSE;
}

const char *change_point_verdict(const struct change_point *point)
{
    if (point->series->metric.direction == DIRECTION_NONE)
        return "changed";
    return verdict_names[change_point_is_worse(point) ? VERDICT_WORSE : VERDICT_BETTER];
}

struct number_text change_point_size(const struct change_point *point)
{
    const struct change *change = point->change;
    struct number_text size;
    if (!isnan(change_ratio(change)))
        return change_text(change_ratio(change));
    snprintf(size.text, sizeof size.text, "%s 0", change->before == 0 ? "from" : "across");
    return size;
}

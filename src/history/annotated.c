#include "history/annotated.h"

#include <math.h>
#include <stdio.h>
#include <sys/param.h>

#include "model/verdict.h"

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

static struct series_changes changes_of(const struct history_series *series, double threshold, bool is_retired)
{
    const struct history_setup *setup = history_newest_setup(series);
    if (isnan(threshold))
        threshold = setup && setup->threshold > 0 ? setup->threshold : DEFAULT_THRESHOLD;
    double *values = history_values(series);
    struct series_changes changes = find_changes(values, series->points.count, threshold, series->metric.grain);
    free(values);
    /* No run will come to tell whether it lasts. */
    if (is_retired && changes.found.count && changes.found.items[changes.found.count - 1].kind == CHANGE_LATEST)
        changes.found.count--;
    return changes;
}

void history_annotate(struct annotated_history *annotated, double threshold)
{
    annotated->presence = presence_of(&annotated->history);
    annotated->changes = xcalloc(annotated->history.series.count, sizeof *annotated->changes);
    for (size_t i = 0; i < annotated->history.series.count; i++) {
        const struct history_series *series = &annotated->history.series.items[i];
        if (history_can_judge(series))
            annotated->changes[i] = changes_of(series, threshold, annotated->presence.series[i].is_retired);
        for (size_t j = 0; j < annotated->changes[i].found.count; j++) {
            struct change_point point = change_point_of(series, &annotated->changes[i].found.items[j]);
            if (point.run->in_history.is_recent)
                *PUSH(annotated->change_points) = point;
        }
    }
    if (annotated->change_points.count)
        qsort(annotated->change_points.items, annotated->change_points.count, sizeof *annotated->change_points.items,
              biggest_first);
}

void annotated_history_free(struct annotated_history *annotated)
{
    for (size_t i = 0; annotated->changes && i < annotated->history.series.count; i++)
        free(annotated->changes[i].found.items);
    free(annotated->changes);
    presence_free(&annotated->presence);
    free(annotated->change_points.items);
    history_free(&annotated->history);
}

struct change_point change_point_of(const struct history_series *series, const struct change *change)
{
    return (struct change_point){series, change, series->points.items[change->index].run,
                                 series->points.items[change->previous].run};
}

bool change_point_has_new_recipe(const struct change_point *point)
{
    const struct change *change = point->change;
    size_t from = change->previous + 1 - MIN(change->margin, change->previous);
    for (size_t i = from; i <= change->index + change->margin && i < point->series->points.count; i++) {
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

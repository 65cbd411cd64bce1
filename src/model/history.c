#include "model/history.h"

#include <math.h>
#include <string.h>

static int compare_moments(const struct moment *a, const struct moment *b)
{
    return a->time != b->time ? COMPARE(a->time, b->time) : strcmp(a->uuid.text, b->uuid.text);
}

static double place_in_time(const struct run *run)
{
    return isnan(run->in_history.commit_time) ? run->in_history.commit_first.time : run->in_history.commit_time;
}

/* A rebase gives many commits the same second. They keep the order in which they were first measured. */
static int compare_runs(const void *left, const void *right)
{
    const struct run *a = *(struct run *const *)left, *b = *(struct run *const *)right;
    int order = COMPARE(place_in_time(a), place_in_time(b));
    if (!order)
        order = compare_moments(&a->in_history.commit_first, &b->in_history.commit_first);
    return order ? order : compare_moments(&(struct moment){a->time, a->uuid}, &(struct moment){b->time, b->uuid});
}

static int compare_points(const void *left, const void *right)
{
    const struct history_point *a = left, *b = right;
    return COMPARE(a->run->in_history.order, b->run->in_history.order);
}

static int compare_series(const void *left, const void *right)
{
    const struct history_series *a = left, *b = right;
    const int orders[] = {
        strverscmp(a->benchmark, b->benchmark),
        strverscmp(a->machine, b->machine),
        strverscmp(a->line, b->line),
        b->is_primary - a->is_primary,
        (strcmp(b->metric.name, metric_wall_time.name) == 0) - (strcmp(a->metric.name, metric_wall_time.name) == 0),
        strcmp(a->metric.name, b->metric.name),
        strcmp(a->metric.unit, b->metric.unit),
    };
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        if (orders[i])
            return orders[i];
    }
    return COMPARE(a->metric.direction, b->metric.direction);
}

void history_sort(struct history *history)
{
    if (history->runs.count)
        qsort(history->runs.items, history->runs.count, sizeof *history->runs.items, compare_runs);
    for (size_t i = 0; i < history->runs.count; i++)
        history->runs.items[i]->in_history.order = i;
    for (size_t i = 0; i < history->series.count; i++) {
        struct history_series *series = &history->series.items[i];
        qsort(series->points.items, series->points.count, sizeof *series->points.items, compare_points);
        series->metric.grain = grain_in_run(series->points.items[series->points.count - 1].run, &series->metric);
    }
}

void history_sort_series(struct history *history)
{
    if (history->series.count)
        qsort(history->series.items, history->series.count, sizeof *history->series.items, compare_series);
}

bool history_same_line(const struct history_series *a, const struct history_series *b)
{
    return a->benchmark_id == b->benchmark_id && a->machine_id == b->machine_id && same_text(a->line, b->line);
}

const struct history_setup *history_newest_setup(const struct history_series *series)
{
    return series->points.items[series->points.count - 1].setup;
}

bool history_is_of_harness(const struct history_series *series)
{
    return history_newest_setup(series) && history_newest_setup(series)->has_cases;
}

bool is_usual_main_branch(const char *name)
{
    return same_text(name, "main") || same_text(name, "master") || same_text(name, "trunk");
}

double *history_values(const struct history_series *series)
{
    double *values = xcalloc(series->points.count, sizeof *values);
    for (size_t i = 0; i < series->points.count; i++)
        values[i] = series->points.items[i].value;
    return values;
}

const struct run *history_newest_run(const struct history_series *series)
{
    return series->points.items[series->points.count - 1].run;
}

bool history_has_recent_run(const struct history_series *series)
{
    for (size_t i = series->points.count; i-- > 0;) {
        if (series->points.items[i].run->in_history.is_recent)
            return true;
    }
    return false;
}

void history_free(struct history *history)
{
    for (size_t i = 0; i < history->runs.count; i++)
        run_free(history->runs.items[i]);
    for (size_t i = 0; i < history->series.count; i++)
        free(history->series.items[i].points.items);
    for (size_t i = 0; i < history->setups.count; i++) {
        recipe_free(&history->setups.items[i]->recipe);
        free(history->setups.items[i]);
    }
    free(history->setups.items);
    free(history->failures.items);
    free(history->runs.items);
    free(history->series.items);
    name_set_free(&history->texts);
    *history = (struct history){0};
}

#include "experiment/histories.h"

#include <math.h>

#include "experiment/references.h"
#include "formats/date.h"
#include "history/events.h"
#include "history/lines.h"
#include "output/notice.h"
#include "store/report.h"

#define LEAST_UNIX_SECONDS 1e8 /* 1973 */

/* A lesser number is a run's id, not Unix seconds: a mistyped id must not let a gate see the whole history. */
static bool find_start(struct store *store, const char *since, int64_t *run_id, struct period *period,
                       struct error *err)
{
    struct error not_a_date;
    double number;
    if (!since || resolve_run(store, since, run_id, NULL, err))
        return true;
    *run_id = 0;
    bool is_id = parse_number(since, &number) && number < LEAST_UNIX_SECONDS;
    return (err->status == EXIT_BAD_INPUT && !is_id && parse_local_period(since, period, &not_a_date)) ||
           error_prefix(err, "--since takes a run or a date");
}

static void mark_recent(struct history *history, int64_t after_run_id, double from_time)
{
    bool is_after = !after_run_id;
    for (size_t i = 0; i < history->runs.count; i++) {
        struct run *run = history->runs.items[i];
        run->in_history.is_recent = run->in_history.is_selected && is_after && run->time >= from_time;
        is_after = is_after || run->id == after_run_id;
    }
}

static void fill_directions(struct history *history, enum direction direction)
{
    for (size_t i = 0; i < history->series.count; i++)
        if (history->series.items[i].metric.direction == DIRECTION_NONE)
            history->series.items[i].metric.direction = direction;
}

static bool name_machine_changes(struct store *store, struct annotated_history *annotated, struct error *err)
{
    for (size_t i = 0; i < annotated->events.count; i++) {
        struct history_event *event = &annotated->events.items[i];
        if (!event->looks_like_machine)
            continue;
        struct run *before = annotated->history.runs.items[event->anchor->previous_run->in_history.order];
        struct run *after = annotated->history.runs.items[event->anchor->run->in_history.order];
        if (!store_read_setup(store, before, err) || !store_read_setup(store, after, err))
            return false;
        event->machine_change = machine_difference(&before->facts, &after->facts);
    }
    return true;
}

bool examine_history(struct store *store, const struct history_request *request, struct annotated_history *annotated,
                     struct error *err)
{
    struct history_filter filter = request->filter;
    struct period since = {.start = -INFINITY}, until = {0};
    if (request->until && !parse_local_period(request->until, &until, err))
        return error_prefix(err, "--until");
    filter.before = until.end;
    if (!store_begin_reading(store, err))
        return false;
    bool ok = find_start(store, request->since, &filter.extra_run_id, &since, err) &&
              store_read_history(store, &filter, &annotated->history, err);
    if (!store_end(store, ok, err))
        return false;
    mark_recent(&annotated->history, filter.extra_run_id, since.start);
    history_split(&annotated->history, request->every_run);
    fill_directions(&annotated->history, request->direction);
    history_annotate(annotated, request->threshold);
    return name_machine_changes(store, annotated, err);
}

static bool store_series(struct store *store, const struct history_series *series, const struct series_changes *changes,
                         struct error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < changes->found.count; i++) {
        const struct change *change = &changes->found.items[i];
        struct change_point found = change_point_of(series, change);
        const struct change_point_row point = {.kind = change_kind_name(change->kind),
                                               .run_id = found.run->id,
                                               .previous_run_id = found.previous_run->id,
                                               .level_before = change->before,
                                               .level_after = change->after,
                                               .ratio = change_ratio(change)};
        ok = store_add_change_point(store, series, &point, err);
    }
    return ok;
}

bool keep_change_points(struct store *store, const struct history_request *request,
                        const struct annotated_history *annotated, struct error *err)
{
    if (!store_is_writable(store) || request->filter.branch || request->filter.tags.count || request->until ||
        !isnan(request->threshold) || request->every_run)
        return true;
    if (!store_begin(store, err))
        return false;
    bool ok = true;
    for (size_t i = 0; ok && i < annotated->history.series.count; i++)
        ok = store_clear_change_points(store, &annotated->history.series.items[i], err);
    for (size_t i = 0; ok && i < annotated->history.series.count; i++)
        ok = store_series(store, &annotated->history.series.items[i], &annotated->changes[i], err);
    return store_end(store, ok, err);
}

void notice_if_empty(const struct annotated_history *annotated)
{
    for (size_t i = 0; i < annotated->history.series.count; i++) {
        if (history_has_recent_run(&annotated->history.series.items[i]))
            return;
    }
    notice(annotated->history.runs.count ? "no complete run matches" : "there are no results yet");
}

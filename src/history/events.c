#include "history/events.h"

#include <sys/param.h>

#include "base/buffer.h"
#include "history/commit_index.h"
#include "history/event_order.h"

/* A range that so many changes name exactly draws in those that may lie there. */
#define DRAWING_CHANGES 3
/* Few commits move so many benchmarks, and half of all, the same way. */
#define MACHINE_BENCHMARKS 5

struct range {
    const struct change_point *anchor;
    size_t votes, event; /* the event's number from 1, once it has one */
};

static struct change_point followed(const struct change_point *point)
{
    return point->echoed.change ? change_point_of(point->echoed.series, point->echoed.change) : *point;
}

/* Gives each change point the range that it names. An echo goes where its primary metric goes. */
static void count_votes(const struct annotated_history *annotated, struct range *ranges, struct range **own)
{
    struct name_set keys = {0};
    for (size_t i = 0; i < annotated->change_points.count; i++) {
        const struct change_point *point = &annotated->change_points.items[i], lead = followed(point);
        char *key =
            xasprintf("%d %lld %zu %zu %s", (int)lead.change->kind, (long long)lead.series->machine_id,
                      history_commit_number(annotated, lead.previous_run), history_commit_number(annotated, lead.run),
                      lead.series->branch ? lead.series->branch : "");
        struct range *range = own[i] = &ranges[name_set_add(&keys, key)];
        free(key);
        if (point->echoed.change)
            continue;
        range->votes += point->series->is_primary;
        if (!range->anchor || point->change->margin < range->anchor->change->margin)
            range->anchor = point;
    }
    name_set_free(&keys);
}

/* Of the ranges where it may lie, the first with the most votes, if that has more than its own. */
static struct range *drawn_to(const struct commit_index *drawing, const struct change_point *point, struct range *own)
{
    struct change_point lead = followed(point);
    struct indexed_points near = commit_index_within(drawing, &lead);
    struct range *best = own;
    for (size_t i = 0; i < near.count; i++) {
        struct range *range = near.items[i].owner;
        if ((range->votes > best->votes || (range->votes == best->votes && best != own && range < best)) &&
            range->anchor->series->machine_id == lead.series->machine_id &&
            change_point_may_lie_at(drawing->annotated, &lead, range->anchor))
            best = range;
    }
    return best;
}

static void group_changes(struct annotated_history *annotated)
{
    size_t count = annotated->change_points.count;
    struct range *ranges = xcalloc(count, sizeof *ranges), **own = xcalloc(count, sizeof(void *));
    struct commit_index drawing = {.annotated = annotated};
    count_votes(annotated, ranges, own);
    for (size_t i = 0; i < count; i++) {
        if (ranges[i].votes >= DRAWING_CHANGES)
            commit_index_add(&drawing, ranges[i].anchor, &ranges[i]);
    }
    commit_index_sort(&drawing);
    for (size_t i = 0; i < count; i++)
        own[i] = drawn_to(&drawing, &annotated->change_points.items[i], own[i]);
    for (size_t i = 0; i < count; i++) {
        if (!own[i]->event) {
            *PUSH(annotated->events) = (struct history_event){.anchor = own[i]->anchor};
            own[i]->event = annotated->events.count;
        }
        annotated->change_points.items[i].event = own[i]->event;
        *PUSH(annotated->events.items[own[i]->event - 1].points) = &annotated->change_points.items[i];
    }
    free(drawing.points.items);
    free(own);
    free(ranges);
}

static bool is_counted(const struct history_series *series)
{
    return series->is_primary && history_can_judge(series) && !history_is_of_harness(series);
}

static bool was_measured_at(const struct annotated_history *annotated, const struct history_series *series,
                            const struct change_point *point)
{
    size_t commit = history_commit_number(annotated, point->run);
    return is_counted(series) && same_text(series->branch, point->series->branch) &&
           history_commit_number(annotated, series->points.items[0].run) <= commit &&
           history_commit_number(annotated, history_newest_run(series)) >= commit;
}

static void count_benchmarks(const struct annotated_history *annotated, struct history_event *event)
{
    size_t worse = 0, better = 0;
    for (size_t i = 0; i < event->points.count; i++) {
        if (is_counted(event->points.items[i]->series))
            ++*(change_point_is_worse(event->points.items[i]) ? &worse : &better);
    }
    event->together = MAX(worse, better);
    event->most_got_worse = worse >= better;
    for (size_t i = 0; event->together > 1 && i < annotated->history.series.count; i++) {
        const struct history_series *series = &annotated->history.series.items[i];
        event->measured += series->machine_id == event->anchor->series->machine_id &&
                           was_measured_at(annotated, series, event->anchor);
    }
    event->measured = MAX(event->measured, event->together);
}

static bool is_broad(const struct history_event *event)
{
    return event->together >= MACHINE_BENCHMARKS && 2 * event->together >= event->measured;
}

static bool went_the_same_way(const struct annotated_history *annotated, const struct history_series *series,
                              const struct history_event *event)
{
    const struct series_changes *changes = &annotated->changes[series - annotated->history.series.items];
    for (size_t i = 0; i < changes->found.count; i++) {
        struct change_point point = change_point_of(series, &changes->found.items[i]);
        if (change_point_is_worse(&point) == event->most_got_worse &&
            change_points_may_coincide(annotated, &point, event->anchor))
            return true;
    }
    return false;
}

struct witness {
    size_t measured, alike;
};

/* Whether another machine saw at least half of these benchmarks, of those that it measured there, go the same way.
 * Then it is the code, however much of it moved. */
static bool is_seen_elsewhere(const struct annotated_history *annotated, const struct history_event *event)
{
    struct name_set moved = {0}, machines = {0};
    struct witness *witnesses = xcalloc(annotated->history.series.count, sizeof *witnesses);
    for (size_t i = 0; i < event->points.count; i++) {
        const struct change_point *point = event->points.items[i];
        if (is_counted(point->series) && change_point_is_worse(point) == event->most_got_worse)
            name_set_add(&moved, point->series->benchmark);
    }
    for (size_t i = 0; i < annotated->history.series.count; i++) {
        const struct history_series *series = &annotated->history.series.items[i];
        if (series->machine_id == event->anchor->series->machine_id ||
            !was_measured_at(annotated, series, event->anchor) ||
            name_set_find(&moved, series->benchmark) == NAME_ABSENT)
            continue;
        struct witness *witness = &witnesses[name_set_add(&machines, series->machine)];
        witness->measured++;
        witness->alike += went_the_same_way(annotated, series, event);
    }
    bool is_seen = false;
    for (size_t i = 0; i < machines.names.count; i++)
        is_seen = is_seen || 2 * witnesses[i].alike >= witnesses[i].measured;
    free(witnesses);
    name_set_free(&machines);
    name_set_free(&moved);
    return is_seen;
}

void find_events(struct annotated_history *annotated)
{
    group_changes(annotated);
    for (size_t i = 0; i < annotated->events.count; i++) {
        struct history_event *event = &annotated->events.items[i];
        count_benchmarks(annotated, event);
        event->looks_like_machine = is_broad(event) && !is_seen_elsewhere(annotated, event);
    }
    order_events(annotated);
}

bool change_point_went_with_machine(const struct annotated_history *annotated, const struct change_point *point)
{
    const struct history_event *event = &annotated->events.items[point->event - 1];
    struct change_point lead = followed(point);
    return event->looks_like_machine && point->change->kind == CHANGE_STEP &&
           change_point_is_worse(point->is_folded ? &lead : point) == event->most_got_worse;
}

bool change_point_was_drawn_in(const struct annotated_history *annotated, const struct change_point *point)
{
    const struct change_point *anchor = annotated->events.items[point->event - 1].anchor;
    return history_commit_number(annotated, point->run) != history_commit_number(annotated, anchor->run) ||
           history_commit_number(annotated, point->previous_run) !=
               history_commit_number(annotated, anchor->previous_run);
}

char *machine_difference(const struct pairs *before, const struct pairs *after)
{
    struct buffer text = {0};
    for (size_t i = 0; i < after->count; i++) {
        const struct pair *fact = &after->items[i];
        const char *earlier = pairs_find(before, fact->key);
        if (earlier && !same_text(earlier, fact->value))
            buffer_printf(&text, "%s%s: %s to %s", text.length ? "; " : "", fact->key, earlier, fact->value);
    }
    return text.data;
}

void events_free(struct annotated_history *annotated)
{
    for (size_t i = 0; i < annotated->events.count; i++) {
        free(annotated->events.items[i].points.items);
        free(annotated->events.items[i].machine_change);
    }
    free(annotated->events.items);
}

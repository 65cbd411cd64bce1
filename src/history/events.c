#include "history/events.h"

#include <sys/param.h>

#include "base/buffer.h"

/* A range that so many changes name exactly draws in those that may lie there. */
#define DRAWING_CHANGES 3
/* Few commits move so many benchmarks, and half of all, the same way. */
#define MACHINE_BENCHMARKS 5

struct range {
    const struct change_point *anchor;
    size_t votes, event; /* the event's number from 1, once it has one */
};

static size_t commit_number(const struct annotated_history *annotated, const struct run *run)
{
    return annotated->presence.runs[run->in_history.order].on_branch;
}

static bool may_lie_at(const struct annotated_history *annotated, const struct change_point *point,
                       const struct change_point *other)
{
    struct run_span span = change_point_span(point);
    size_t commit = commit_number(annotated, other->run);
    return point->change->kind == other->change->kind && same_text(point->series->branch, other->series->branch) &&
           commit > commit_number(annotated, span.before) && commit <= commit_number(annotated, span.last);
}

static int most_votes_first(const void *left, const void *right)
{
    const struct range *a = *(struct range *const *)left, *b = *(struct range *const *)right;
    return a->votes != b->votes ? (a->votes < b->votes) - (a->votes > b->votes) : (a > b) - (a < b);
}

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
        char *key = xasprintf("%d %lld %zu %zu %s", (int)lead.change->kind, (long long)lead.series->machine_id,
                              commit_number(annotated, lead.previous_run), commit_number(annotated, lead.run),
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

static void group_changes(struct annotated_history *annotated)
{
    size_t count = annotated->change_points.count, drawing_count = 0;
    struct range *ranges = xcalloc(count, sizeof *ranges);
    struct range **own = xcalloc(count, sizeof(void *)), **drawing = xcalloc(count, sizeof(void *));
    count_votes(annotated, ranges, own);
    for (size_t i = 0; i < count; i++) {
        if (ranges[i].votes >= DRAWING_CHANGES)
            drawing[drawing_count++] = &ranges[i];
    }
    qsort(drawing, drawing_count, sizeof(void *), most_votes_first);
    for (size_t i = 0; i < count; i++) {
        struct change_point *point = &annotated->change_points.items[i], lead = followed(point);
        struct range *range = own[i];
        for (size_t j = 0; j < drawing_count && drawing[j]->votes > range->votes; j++) {
            const struct change_point *anchor = drawing[j]->anchor;
            if (anchor->series->machine_id == lead.series->machine_id && may_lie_at(annotated, &lead, anchor))
                range = drawing[j];
        }
        own[i] = range;
    }
    /* Twice, so that an event is ranked by the changes that are shown. */
    for (int with_folded = 0; with_folded < 2; with_folded++) {
        for (size_t i = 0; i < count; i++) {
            if (!own[i]->event && (with_folded || !annotated->change_points.items[i].is_folded)) {
                *PUSH(annotated->events) = (struct history_event){.anchor = own[i]->anchor};
                own[i]->event = annotated->events.count;
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        annotated->change_points.items[i].event = own[i]->event;
        *PUSH(annotated->events.items[own[i]->event - 1].points) = &annotated->change_points.items[i];
    }
    free(drawing);
    free(own);
    free(ranges);
}

static bool is_counted(const struct history_series *series)
{
    return series->is_primary && history_can_judge(series) && !history_is_of_harness(series);
}

static void count_benchmarks(const struct annotated_history *annotated, struct history_event *event)
{
    size_t worse = 0, better = 0, commit = commit_number(annotated, event->anchor->run);
    for (size_t i = 0; i < event->points.count; i++) {
        if (is_counted(event->points.items[i]->series))
            ++*(change_point_is_worse(event->points.items[i]) ? &worse : &better);
    }
    event->together = MAX(worse, better);
    for (size_t i = 0; event->together > 1 && i < annotated->history.series.count; i++) {
        const struct history_series *series = &annotated->history.series.items[i], *own = event->anchor->series;
        event->measured += is_counted(series) && series->machine_id == own->machine_id &&
                           same_text(series->branch, own->branch) &&
                           commit_number(annotated, series->points.items[0].run) <= commit &&
                           commit_number(annotated, history_newest_run(series)) >= commit;
    }
    event->measured = MAX(event->measured, event->together);
}

static bool is_broad(const struct history_event *event)
{
    return event->together >= MACHINE_BENCHMARKS && 2 * event->together >= event->measured;
}

/* Then it is the code, however much of it moved. */
static bool is_seen_elsewhere(const struct annotated_history *annotated, const struct history_event *event)
{
    for (size_t i = 0; i < annotated->events.count; i++) {
        const struct history_event *other = &annotated->events.items[i];
        if (is_broad(other) && other->anchor->series->machine_id != event->anchor->series->machine_id &&
            (may_lie_at(annotated, other->anchor, event->anchor) ||
             may_lie_at(annotated, event->anchor, other->anchor)))
            return true;
    }
    return false;
}

void find_events(struct annotated_history *annotated)
{
    group_changes(annotated);
    for (size_t i = 0; i < annotated->events.count; i++)
        count_benchmarks(annotated, &annotated->events.items[i]);
    for (size_t i = 0; i < annotated->events.count; i++) {
        struct history_event *event = &annotated->events.items[i];
        event->looks_like_machine = is_broad(event) && !is_seen_elsewhere(annotated, event);
    }
}

void event_name_machine_change(struct history_event *event, const struct pairs *before, const struct pairs *after)
{
    struct buffer text = {0};
    for (size_t i = 0; i < after->count; i++) {
        const struct pair *fact = &after->items[i];
        const char *earlier = pairs_find(before, fact->key);
        if (earlier && !same_text(earlier, fact->value))
            buffer_printf(&text, "%s%s: %s to %s", text.length ? "; " : "", fact->key, earlier, fact->value);
    }
    event->machine_change = text.data;
}

void events_free(struct annotated_history *annotated)
{
    for (size_t i = 0; i < annotated->events.count; i++) {
        free(annotated->events.items[i].points.items);
        free(annotated->events.items[i].machine_change);
    }
    free(annotated->events.items);
}

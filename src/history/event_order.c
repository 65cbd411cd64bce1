#include "history/event_order.h"

#include <stdlib.h>
#include <sys/param.h>

#include "history/commit_index.h"

static bool is_taken_back(const struct change_point *point)
{
    return point->left.fate == FATE_UNDONE || point->left.fate == FATE_UNDOING;
}

/* What is shown, lasts and still matters comes first; then the biggest. */
static int compare_weights(const struct annotated_history *annotated, const struct change_point *a,
                           const struct change_point *b)
{
    struct change a_left = change_point_remainder(a), b_left = change_point_remainder(b);
    const int orders[] = {
        a->is_folded - b->is_folded,
        is_taken_back(a) - is_taken_back(b),
        history_is_current(annotated, b->series) - history_is_current(annotated, a->series),
        COMPARE(change_size(&b_left), change_size(&a_left)),
    };
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        if (orders[i])
            return orders[i];
    }
    return COMPARE(a, b);
}

static int compare_rows(const void *left, const void *right, void *annotated)
{
    const struct change_point *a = *(struct change_point *const *)left, *b = *(struct change_point *const *)right;
    return a->stands_out != b->stands_out ? b->stands_out - a->stands_out : compare_weights(annotated, a, b);
}

/* A gain among losses is no warning, unless the losses are the machine's. */
static bool stands_out(const struct history_event *event, const struct change_point *point)
{
    return event->together > 1 && !point->is_folded && !is_taken_back(point) &&
           point->series->metric.direction != DIRECTION_NONE && change_point_is_worse(point) != event->most_got_worse &&
           (change_point_is_worse(point) || event->looks_like_machine);
}

struct ranked_event {
    struct history_event event;
    const struct change_point *weightiest;
    ARRAY(struct ranked_event *) of_its_range; /* on other machines, and ranked lower */
    bool is_placed;
};

static int compare_events(const void *left, const void *right, void *annotated)
{
    const struct ranked_event *a = left, *b = right;
    return compare_weights(annotated, a->weightiest, b->weightiest);
}

static bool share_a_benchmark(const struct history_event *a, const struct history_event *b)
{
    for (size_t i = 0; i < a->points.count; i++) {
        for (size_t j = 0; j < b->points.count; j++) {
            if (a->points.items[i]->series->benchmark_id == b->points.items[j]->series->benchmark_id)
                return true;
        }
    }
    return false;
}

/* Machines may measure different commits, so ranges that only overlap are one if a benchmark moved in both. */
static bool is_of_one_range(const struct annotated_history *annotated, const struct history_event *a,
                            const struct history_event *b)
{
    return a->anchor->series->machine_id != b->anchor->series->machine_id &&
           change_points_may_coincide(annotated, a->anchor, b->anchor) &&
           (history_commit_number(annotated, a->anchor->run) == history_commit_number(annotated, b->anchor->run) ||
            share_a_benchmark(a, b));
}

/* Of two events that may coincide, one lies within the other's span. */
static void link_ranges(const struct annotated_history *annotated, struct ranked_event *ranked, size_t count)
{
    struct commit_index index = {.annotated = annotated};
    for (size_t i = 0; i < count; i++)
        commit_index_add(&index, ranked[i].event.anchor, &ranked[i]);
    commit_index_sort(&index);
    for (struct ranked_event *own = ranked; own < ranked + count; own++) {
        struct indexed_points near = commit_index_within(&index, own->event.anchor);
        for (size_t i = 0; i < near.count; i++) {
            struct ranked_event *other = near.items[i].owner, *higher = MIN(own, other);
            if (is_of_one_range(annotated, &own->event, &other->event))
                *PUSH(higher->of_its_range) = MAX(own, other);
        }
    }
    free(index.points.items);
}

static int by_rank(const void *left, const void *right)
{
    const struct ranked_event *a = *(struct ranked_event *const *)left, *b = *(struct ranked_event *const *)right;
    return COMPARE(a, b);
}

static void place(struct annotated_history *annotated, struct ranked_event *ranked)
{
    struct history_event *event = &annotated->events.items[annotated->events.count++];
    struct change_point *points = annotated->change_points.items;
    *event = ranked->event;
    ranked->is_placed = true;
    for (size_t i = 0; i < event->points.count; i++) {
        struct change_point *point = &points[event->points.items[i] - points];
        point->event = annotated->events.count;
        point->stands_out = stands_out(event, point);
    }
    qsort_r(event->points.items, event->points.count, sizeof(void *), compare_rows, annotated);
}

static void place_with_its_range(struct annotated_history *annotated, struct ranked_event *ranked)
{
    place(annotated, ranked);
    if (ranked->of_its_range.count)
        qsort(ranked->of_its_range.items, ranked->of_its_range.count, sizeof(void *), by_rank);
    for (size_t i = 0; i < ranked->of_its_range.count; i++) {
        if (!ranked->of_its_range.items[i]->is_placed)
            place(annotated, ranked->of_its_range.items[i]);
    }
}

void order_events(struct annotated_history *annotated)
{
    size_t count = annotated->events.count;
    struct ranked_event *ranked = xcalloc(count, sizeof *ranked);
    for (size_t i = 0; i < count; i++)
        ranked[i].event = annotated->events.items[i];
    for (size_t i = 0; i < annotated->change_points.count; i++) {
        const struct change_point *point = &annotated->change_points.items[i];
        struct ranked_event *own = &ranked[point->event - 1];
        if (!own->weightiest || compare_weights(annotated, point, own->weightiest) < 0)
            own->weightiest = point;
    }
    qsort_r(ranked, count, sizeof *ranked, compare_events, annotated);
    link_ranges(annotated, ranked, count);
    annotated->events.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!ranked[i].is_placed)
            place_with_its_range(annotated, &ranked[i]);
        free(ranked[i].of_its_range.items);
    }
    free(ranked);
}

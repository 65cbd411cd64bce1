#include "history/gate.h"

#include "base/buffer.h"

enum { MOST_NAMED = 10 };

struct gate {
    const struct annotated_history *annotated;
    struct history_gate rules;
    struct strings *messages;
    bool watches_every_metric;
};

PRINTF_LIKE(2) static void say(const struct gate *gate, const char *format, ...)
{
    struct buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    strings_add(gate->messages, buffer_text(&message));
    buffer_free(&message);
}

static bool is_watched(const struct gate *gate, const struct history_series *series)
{
    return history_has_recent_run(series) && (series->metric.direction != DIRECTION_NONE || gate->watches_every_metric);
}

static const struct run *newest_watched_run(const struct gate *gate)
{
    const struct run *newest = NULL;
    for (size_t i = 0; i < gate->annotated->history.series.count; i++) {
        const struct history_series *series = &gate->annotated->history.series.items[i];
        if (is_watched(gate, series) &&
            (!newest || history_newest_run(series)->in_history.order > newest->in_history.order))
            newest = history_newest_run(series);
    }
    return newest;
}

/* Whether the gate is being asked about this series, as opposed to one that was given up long ago. */
static bool is_current(const struct gate *gate, const struct history_series *series, const struct run *newest)
{
    const struct run *own = history_newest_run(series);
    bool same_commit = own->git_commit && same_text(own->git_commit, newest->git_commit);
    return is_watched(gate, series) && (gate->rules.has_start || own == newest || same_commit);
}

/* A new benchmark beside established ones may pass. A machine on which nothing could be judged may not. */
static bool lacks_history(const struct gate *gate, const struct run *newest)
{
    const struct history *history = &gate->annotated->history;
    struct name_set judged_machines = {0};
    for (size_t i = 0; i < history->series.count; i++) {
        const struct history_series *series = &history->series.items[i];
        if (is_current(gate, series, newest) && series->points.count >= CHANGES_MIN_RUNS)
            name_set_add(&judged_machines, series->machine);
    }
    const struct history_series *lacking = NULL;
    for (size_t i = 0; !lacking && i < history->series.count; i++) {
        const struct history_series *series = &history->series.items[i];
        if (is_current(gate, series, newest) && series->points.count < CHANGES_MIN_RUNS &&
            (gate->rules.strict || name_set_find(&judged_machines, series->machine) == NAME_ABSENT))
            lacking = series;
    }
    name_set_free(&judged_machines);
    if (lacking)
        say(gate,
            "gate tripped: too little history to judge: %s of %s has %zu run%s on %s, and that takes %d; measure it "
            "again, or use `benchdb ab`, which needs no history",
            lacking->metric.name, lacking->benchmark, lacking->points.count, lacking->points.count == 1 ? "" : "s",
            lacking->machine, CHANGES_MIN_RUNS);
    return lacking != NULL;
}

static void name_change_point(const struct gate *gate, const char *lead, const struct change_point *point,
                              const char *advice)
{
    say(gate, "%s: %s of %s on %s: %s at run %lld%s", lead, point->series->metric.name, point->series->benchmark,
        point->series->machine, change_point_size(point).text, (long long)point->run->id, advice);
}

static bool got_worse(const struct gate *gate)
{
    const struct annotated_history *annotated = gate->annotated;
    ARRAY(const struct series_changes *) watched = {0};
    for (size_t i = 0; i < annotated->history.series.count; i++) {
        const struct history_series *series = &annotated->history.series.items[i];
        if (is_watched(gate, series) && series->points.count >= CHANGES_MIN_RUNS)
            *PUSH(watched) = &annotated->changes[i];
    }
    size_t tripping = 0, doubtful = 0;
    for (size_t i = 0; i < annotated->change_points.count; i++) {
        const struct change_point *point = &annotated->change_points.items[i];
        if (!is_watched(gate, point->series) || !change_point_is_worse(point))
            continue;
        if (gate->rules.strict || change_is_certain(point->change, watched.items, watched.count)) {
            if (tripping++ < MOST_NAMED)
                name_change_point(gate, "gate tripped", point, "");
        } else if (doubtful++ < MOST_NAMED) {
            name_change_point(gate, "inconclusive", point, " could still be noise; measure again to settle it");
        }
    }
    if (tripping > MOST_NAMED)
        say(gate, "gate tripped: %zu more got worse", tripping - MOST_NAMED);
    free(watched.items);
    return tripping > 0;
}

bool history_gate_trips(const struct annotated_history *annotated, struct history_gate rules, struct strings *messages)
{
    struct gate gate = {annotated, rules, .messages = messages};
    /* A guess at a metric's direction decides only where there is nothing else to go by. */
    gate.watches_every_metric = !newest_watched_run(&gate);
    const struct run *newest = newest_watched_run(&gate);
    if (!newest) {
        say(&gate, "gate tripped: too little history to judge: no complete run%s",
            rules.has_start ? " after --since" : "");
        return true;
    }
    if (gate.watches_every_metric)
        say(&gate, "no_direction: the gate takes lower to be better; if it is not, give --direction higher");
    bool is_worse = got_worse(&gate);
    return lacks_history(&gate, newest) || is_worse;
}

#include "history/gate.h"

enum { MOST_NAMED = 10 };

struct gate {
    const struct survey *survey;
    const struct survey_options *options;
    bool strict, watches_every_metric;
};

static bool is_watched(const struct gate *gate, const struct history_series *series)
{
    return history_has_recent_run(series) && (series->metric.direction != DIRECTION_NONE || gate->watches_every_metric);
}

static const struct history_run *newest_watched_run(const struct gate *gate)
{
    const struct history_run *newest = NULL;
    for (size_t i = 0; i < gate->survey->history.series.count; i++) {
        const struct history_series *series = &gate->survey->history.series.items[i];
        if (is_watched(gate, series) && (!newest || history_newest_run(series)->order > newest->order))
            newest = history_newest_run(series);
    }
    return newest;
}

/* Whether the gate is being asked about this series, as opposed to one that was given up long ago. */
static bool is_current(const struct gate *gate, const struct history_series *series, const struct history_run *newest)
{
    const struct history_run *own = history_newest_run(series);
    bool same_commit = own->commit && same_text(own->commit, newest->commit);
    return is_watched(gate, series) && (gate->options->since || own == newest || same_commit);
}

/* A new benchmark beside established ones may pass. A machine on which nothing could be judged may not. */
static bool lacks_history(const struct gate *gate, const struct history_run *newest)
{
    const struct history *history = &gate->survey->history;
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
            (gate->strict || name_set_find(&judged_machines, series->machine) == NAME_ABSENT))
            lacking = series;
    }
    name_set_free(&judged_machines);
    if (lacking)
        notice("gate tripped: too little history to judge: %s of %s has %zu run%s on %s, and that takes %d; measure it "
               "again, or use `benchdb ab`, which needs no history",
               lacking->metric.name, lacking->benchmark, lacking->points.count, lacking->points.count == 1 ? "" : "s",
               lacking->machine, CHANGES_MIN_RUNS);
    return lacking != NULL;
}

static void name_finding(const char *lead, const struct change_point *finding, const char *advice)
{
    notice("%s: %s of %s on %s: %s at run %lld%s", lead, finding->series->metric.name, finding->series->benchmark,
           finding->series->machine, change_point_size(finding).text, (long long)finding->run->id, advice);
}

static bool got_worse(const struct gate *gate)
{
    const struct survey *survey = gate->survey;
    ARRAY(const struct series_changes *) watched = {0};
    for (size_t i = 0; i < survey->history.series.count; i++) {
        const struct history_series *series = &survey->history.series.items[i];
        if (is_watched(gate, series) && series->points.count >= CHANGES_MIN_RUNS)
            *PUSH(watched) = &survey->changes[i];
    }
    size_t tripping = 0, doubtful = 0;
    for (size_t i = 0; i < survey->findings.count; i++) {
        const struct change_point *finding = &survey->findings.items[i];
        if (!is_watched(gate, finding->series) || !change_point_is_worse(finding))
            continue;
        if (gate->strict || change_is_certain(finding->change, watched.items, watched.count)) {
            if (tripping++ < MOST_NAMED)
                name_finding("gate tripped", finding, "");
        } else if (doubtful++ < MOST_NAMED) {
            name_finding("inconclusive", finding, " could still be noise; measure again to settle it");
        }
    }
    if (tripping > MOST_NAMED)
        notice("gate tripped: %zu more got worse", tripping - MOST_NAMED);
    free(watched.items);
    return tripping > 0;
}

bool history_gate_trips(const struct survey *survey, const struct survey_options *options, bool strict)
{
    struct gate gate = {survey, options, .strict = strict};
    /* A guess at a metric's direction decides only where there is nothing else to go by. */
    gate.watches_every_metric = !newest_watched_run(&gate);
    const struct history_run *newest = newest_watched_run(&gate);
    if (!newest) {
        notice("gate tripped: too little history to judge: no complete run%s", options->since ? " after --since" : "");
        return true;
    }
    if (gate.watches_every_metric)
        notice("no_direction: the gate takes lower to be better; if it is not, give --direction higher");
    bool is_worse = got_worse(&gate);
    return lacks_history(&gate, newest) || is_worse;
}

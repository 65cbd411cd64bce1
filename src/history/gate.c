#include "history/gate.h"

#include "base/buffer.h"
#include "history/lines.h"
#include "history/standing.h"

enum { MOST_NAMED = 10 };

struct gate {
    const struct annotated_history *annotated;
    const struct history *history;
    struct history_gate rules;
    struct strings *messages;
    const char *branch;
    bool watches_harnesses;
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

static bool say_rest(const struct gate *gate, size_t count, const char *what)
{
    if (count > MOST_NAMED)
        say(gate, "gate tripped: %zu more %s", count - MOST_NAMED, what);
    return count > 0;
}

/* The sides of an experiment say nothing about what is being gated. */
static bool is_attempt(const struct run *run)
{
    return run->in_history.is_selected && (run->is_mainline || !run->pairing_side);
}

static void choose_branch(struct gate *gate)
{
    const struct run *last = NULL;
    bool has_checked_out = false, has_several = false;
    for (size_t i = 0; i < gate->history->runs.count; i++) {
        const struct run *run = gate->history->runs.items[i];
        if (!is_attempt(run))
            continue;
        const char *branch = history_branch_of(gate->history, run);
        has_checked_out = has_checked_out || (branch && same_text(branch, gate->rules.checked_out));
        has_several = has_several || (last && !same_text(branch, history_branch_of(gate->history, last)));
        last = !last || run->time >= last->time ? run : last;
    }
    gate->branch = has_checked_out ? gate->rules.checked_out : last ? history_branch_of(gate->history, last) : NULL;
    if (has_several)
        say(gate, "the gate judges branch %s; --branch names another", gate->branch);
}

static bool is_on_branch(const struct gate *gate, const struct run *run)
{
    return same_text(history_branch_of(gate->history, run), gate->branch);
}

static const struct run_place *place_of(const struct gate *gate, const struct run *run)
{
    return &gate->annotated->presence.runs[run->in_history.order];
}

static const struct series_presence *presence_in(const struct gate *gate, const struct history_series *series)
{
    return &gate->annotated->presence.series[series - gate->history->series.items];
}

static bool is_gated(const struct gate *gate, const struct history_series *series)
{
    return !series->is_aside && same_text(series->branch, gate->branch) && !presence_in(gate, series)->is_retired &&
           (series->is_primary || series->metric.direction != DIRECTION_NONE) &&
           (gate->watches_harnesses || !history_is_of_harness(series));
}

static bool is_watched(const struct gate *gate, const struct history_series *series)
{
    return is_gated(gate, series) && history_has_recent_run(series);
}

static bool watches_any(const struct gate *gate)
{
    for (size_t i = 0; i < gate->history->series.count; i++) {
        if (is_watched(gate, &gate->history->series.items[i]))
            return true;
    }
    return false;
}

static void name_change_point(const struct gate *gate, const char *lead, const struct change_point *point,
                              const char *advice)
{
    say(gate, "%s: %s of %s on %s: %s at run %lld%s%s", lead, point->series->metric.name, point->series->benchmark,
        point->series->where, change_point_size(point).text, (long long)point->run->id,
        change_point_has_new_recipe(point) ? ", where its recipe changed" : "", advice);
}

/* Kept by their kind of noise, since a hiccup in the machine's speed says nothing about a size. */
struct judged_series {
    series_list by_noise[NOISE_CLASSES];
    size_t count;
};

static bool is_certain_among(const struct gate *gate, const struct judged_series *judged,
                             const struct history_series *series, const struct change *change)
{
    return gate->rules.strict || change_is_certain(change, judged->count, &judged->by_noise[series->metric.noise]);
}

static bool got_worse(const struct gate *gate)
{
    const struct annotated_history *annotated = gate->annotated;
    struct judged_series judged = {0};
    bool guesses_direction = false;
    for (size_t i = 0; i < gate->history->series.count; i++) {
        const struct history_series *series = &gate->history->series.items[i];
        if (is_watched(gate, series) && history_can_judge(series)) {
            *PUSH(judged.by_noise[series->metric.noise]) = &annotated->changes[i];
            judged.count++;
            guesses_direction = guesses_direction || series->metric.direction == DIRECTION_NONE;
        }
    }
    if (guesses_direction)
        say(gate, "no_direction: the gate takes lower to be better; if it is not, give --direction higher");
    size_t tripping = 0, doubtful = 0;
    for (size_t i = 0; i < annotated->change_points.count; i++) {
        const struct change_point *point = &annotated->change_points.items[i];
        if (!is_watched(gate, point->series) || !change_point_is_worse(point))
            continue;
        bool is_certain = is_certain_among(gate, &judged, point->series, point->change);
        const struct change *echoed =
            point->echoed.change && is_watched(gate, point->echoed.series) ? point->echoed.change : NULL;
        /* An echo is named only where it says more than the primary metric did. */
        if (echoed && (!is_certain || is_certain_among(gate, &judged, point->echoed.series, echoed)))
            continue;
        if (is_certain) {
            if (tripping++ < MOST_NAMED)
                name_change_point(gate, "gate tripped", point, "");
        } else if (doubtful++ < MOST_NAMED) {
            name_change_point(gate, "inconclusive", point, " could still be noise; measure again to settle it");
        }
    }
    for (size_t i = 0; i < NOISE_CLASSES; i++)
        free(judged.by_noise[i].items);
    return say_rest(gate, tripping, "got worse");
}

static bool has_failures(const struct gate *gate, struct name_set *failed)
{
    size_t count = 0;
    for (size_t i = 0; i < gate->history->failures.count; i++) {
        const struct history_failure *failure = &gate->history->failures.items[i];
        const struct run *run = failure->run;
        if (!is_on_branch(gate, run) || !failure_is_current(gate->annotated, failure))
            continue;
        name_set_add(failed, failure->benchmark);
        if (count++ < MOST_NAMED)
            say(gate, "gate tripped: %s on %s %s in run %lld", failure->benchmark, run->machine,
                run->state == RUN_INTERRUPTED ? "was interrupted" : "failed", (long long)run->id);
    }
    return say_rest(gate, count, "failed");
}

static bool has_vanished(const struct gate *gate, const struct name_set *failed)
{
    size_t count = 0;
    for (size_t i = 0; i < gate->history->series.count; i++) {
        const struct history_series *series = &gate->history->series.items[i];
        const struct run *missed = presence_in(gate, series)->missed;
        if (!missed || !missed->in_history.is_recent || !series->is_primary || !is_gated(gate, series) ||
            name_set_find(failed, series->benchmark) != NAME_ABSENT || count++ >= MOST_NAMED)
            continue;
        say(gate,
            "gate tripped: %s of %s on %s has not been measured since run %lld; if it is gone on purpose, give "
            "--since %lld",
            series->metric.name, series->benchmark, series->where, (long long)history_newest_run(series)->id,
            (long long)missed->id);
    }
    return say_rest(gate, count, "vanished");
}

/* Otherwise a build that edits a tracked file would pass for ever, on the runs from before it did. */
static bool has_only_edits(const struct gate *gate)
{
    const struct run *newest = NULL;
    for (size_t i = gate->history->runs.count; i-- > 0;) {
        const struct run *run = gate->history->runs.items[i];
        if (!is_attempt(run) || !is_on_branch(gate, run))
            continue;
        if (newest && !same_text(run->git_commit, newest->git_commit))
            break;
        if (run->is_mainline)
            return false;
        newest = newest ? newest : run;
    }
    if (newest)
        say(gate,
            "cannot judge yet: the newest commit was measured only with uncommitted edits, in run %lld; measure a "
            "clean work tree, or give --every-run",
            (long long)newest->id);
    return newest != NULL;
}

/* About the newest commit only. A new benchmark beside established ones may pass; a machine on which nothing could be
 * judged may not. */
static bool lacks_history(const struct gate *gate)
{
    ARRAY(const struct history_series *) short_ones = {0};
    struct name_set judged_machines = {0};
    for (size_t i = 0; i < gate->history->series.count; i++) {
        const struct history_series *series = &gate->history->series.items[i];
        if (!is_watched(gate, series) || !place_of(gate, history_newest_run(series))->is_newest)
            continue;
        if (history_can_judge(series))
            name_set_add(&judged_machines, series->machine);
        else
            *PUSH(short_ones) = series;
    }
    const struct history_series *lacking = NULL;
    for (size_t i = 0; !lacking && i < short_ones.count; i++) {
        if (gate->rules.strict || name_set_find(&judged_machines, short_ones.items[i]->machine) == NAME_ABSENT)
            lacking = short_ones.items[i];
    }
    for (size_t i = 0; !lacking && !judged_machines.names.count && i < gate->history->series.count; i++) {
        const struct history_series *series = &gate->history->series.items[i];
        if (is_watched(gate, series) && history_can_judge(series))
            break;
        lacking = is_watched(gate, series) ? series : NULL;
    }
    if (lacking) {
        say(gate,
            "cannot judge yet: too little history: %s of %s has %zu run%s on %s, and that takes %d; measure it "
            "again, or use `benchdb ab`, which needs no history",
            lacking->metric.name, lacking->benchmark, lacking->points.count, lacking->points.count == 1 ? "" : "s",
            lacking->where, CHANGES_MIN_RUNS);
    }
    name_set_free(&judged_machines);
    free(short_ones.items);
    return lacking != NULL;
}

static bool has_nothing_to_watch(const struct gate *gate)
{
    if (watches_any(gate))
        return false;
    say(gate, "cannot judge yet: too little history: no complete mainline run%s",
        gate->rules.has_start ? " after --since" : " of what is still measured");
    return true;
}

enum gate_outcome history_gate_judge(const struct annotated_history *annotated, struct history_gate rules,
                                     struct strings *messages)
{
    struct gate gate = {annotated, &annotated->history, rules, .messages = messages};
    choose_branch(&gate);
    gate.watches_harnesses = !watches_any(&gate);
    struct name_set failed = {0};
    bool trips = got_worse(&gate);
    trips = has_failures(&gate, &failed) || trips;
    trips = has_vanished(&gate, &failed) || trips;
    name_set_free(&failed);
    if (trips)
        return GATE_TRIPPED;
    return has_only_edits(&gate) || has_nothing_to_watch(&gate) || lacks_history(&gate) ? GATE_CANNOT_JUDGE
                                                                                        : GATE_PASSED;
}

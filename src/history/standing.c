#include "history/standing.h"

#include "history/events.h"
#include "history/lines.h"

const char *const standing_names[] = {"elsewhere", "retired", "unjudged", "steady",   "reverted", "outOfLine",
                                      "machine",   "better",  "changed",  "vanished", "worse",    "failed"};

/* What the change points say about one series. */
struct series_news {
    bool is_lasting;                            /* a change of its own lasts */
    ARRAY(const struct change *) machine_steps; /* those that went with a change of machine */
};

static bool is_worse(const struct standing *standing)
{
    struct change_point point = change_point_of(standing->series, &standing->change);
    return standing->series->metric.direction != DIRECTION_NONE && change_point_is_worse(&point);
}

static bool is_more_pressing(const struct standing *a, const struct standing *b)
{
    if (a->kind != b->kind)
        return a->kind > b->kind;
    if (!a->series || !b->series)
        return false;
    return is_worse(a) != is_worse(b) ? is_worse(a) : change_size(&a->change) > change_size(&b->change);
}

/* A run that missed the benchmark is kept, whatever outranks that. */
static void offer(struct standings *standings, const char *benchmark, struct standing standing)
{
    size_t number = name_set_add(&standings->benchmarks, benchmark);
    if (number == standings->of_benchmarks.count)
        *PUSH(standings->of_benchmarks) = standing;
    struct standing *held = &standings->of_benchmarks.items[number];
    bool wins = is_more_pressing(&standing, held);
    struct standing loser = wins ? *held : standing;
    if (wins)
        *held = standing;
    if (!held->run) {
        held->run = loser.run;
        held->has_failed = loser.has_failed;
    }
}

static bool went_with_machine(const struct series_news *news, const struct change *change)
{
    for (size_t i = 0; i < news->machine_steps.count; i++) {
        if (news->machine_steps.items[i] == change)
            return change_ratio(change) > 0;
    }
    return false;
}

/* As if the series had always run on today's machine. */
static struct course course_on_one_machine(const struct annotated_history *annotated, size_t index,
                                           const struct series_news *news)
{
    struct series_changes own = {0};
    for (size_t i = 0; i < annotated->changes[index].found.count; i++) {
        const struct change *change = &annotated->changes[index].found.items[i];
        if (!went_with_machine(news, change)) {
            *PUSH(own.found) = *change;
            continue;
        }
        for (size_t j = 0; j < own.found.count; j++) {
            own.found.items[j].before *= change_ratio(change);
            own.found.items[j].after *= change_ratio(change);
        }
    }
    struct course course =
        course_of(&annotated->history.series.items[index], &own, annotated->courses[index].threshold);
    free(own.found.items);
    return course;
}

/* A change of machine is a guess, so only what holds both with it and without it is put down to the code. */
static struct standing standing_after_steps(const struct annotated_history *annotated, size_t index,
                                            const struct series_news *news)
{
    const struct history_series *series = &annotated->history.series.items[index];
    struct standing standing = {STANDING_MACHINE, series, .change = annotated->courses[index].net};
    if (news->machine_steps.count) {
        struct course own = course_on_one_machine(annotated, index, news);
        free(own.remainders);
        if (!own.has_moved || (own.net.after > own.net.before) != (standing.change.after > standing.change.before))
            return standing;
        if (change_size(&own.net) < change_size(&standing.change))
            standing.change = own.net;
    }
    standing.kind = series->metric.direction == DIRECTION_NONE ? STANDING_CHANGED
                    : is_worse(&standing)                      ? STANDING_WORSE
                                                               : STANDING_BETTER;
    return standing;
}

static struct standing standing_when_missed(const struct history *history, const struct history_series *series,
                                            const struct run *missed)
{
    struct standing standing = {STANDING_VANISHED, .run = missed};
    for (size_t i = 0; i < history->failures.count; i++) {
        const struct run *run = history->failures.items[i].run;
        if (same_text(history->failures.items[i].benchmark, series->benchmark) && run->in_history.is_recent &&
            run->machine_id == series->machine_id && same_text(history_branch_of(history, run), series->branch) &&
            run->in_history.order > history_newest_run(series)->in_history.order)
            standing = (struct standing){STANDING_VANISHED, .run = run, .has_failed = true};
    }
    return standing;
}

static enum standing_kind kind_without_changes(const struct annotated_history *annotated,
                                               const struct history_series *series)
{
    if (!history_is_current(annotated, series))
        return same_text(series->branch, annotated->history.main_branch) ? STANDING_RETIRED : STANDING_ELSEWHERE;
    return history_can_judge(series) ? STANDING_STEADY : STANDING_UNJUDGED;
}

static void offer_series(struct standings *standings, const struct annotated_history *annotated, size_t index,
                         const struct series_news *news)
{
    const struct history_series *series = &annotated->history.series.items[index];
    const struct run *missed = annotated->presence.series[index].missed;
    if (!history_is_current(annotated, series))
        return;
    if (missed && missed->in_history.is_recent && series->is_primary)
        offer(standings, series->benchmark, standing_when_missed(&annotated->history, series, missed));
    if (news->is_lasting && annotated->courses[index].has_moved)
        offer(standings, series->benchmark, standing_after_steps(annotated, index, news));
}

bool failure_is_current(const struct annotated_history *annotated, const struct history_failure *failure)
{
    const struct run_place *place = &annotated->presence.runs[failure->run->in_history.order];
    return failure->run->in_history.is_recent && place->is_newest_on_machine && !place->is_retired;
}

struct standings standings_of(const struct annotated_history *annotated)
{
    const struct history *history = &annotated->history;
    struct standings standings = {0};
    for (size_t i = 0; i < history->series.count; i++) {
        const struct history_series *series = &history->series.items[i];
        if (history_has_recent_run(series))
            offer(&standings, series->benchmark, (struct standing){.kind = kind_without_changes(annotated, series)});
    }
    struct series_news *news = xcalloc(history->series.count, sizeof *news);
    for (size_t i = 0; i < annotated->change_points.count; i++) {
        const struct change_point *point = &annotated->change_points.items[i];
        struct series_news *own = &news[point->series - history->series.items];
        if (change_point_went_with_machine(annotated, point))
            *PUSH(own->machine_steps) = point->change;
        if (point->is_folded || !history_is_current(annotated, point->series))
            continue;
        own->is_lasting = own->is_lasting || point->left.fate == FATE_LASTING;
        offer(&standings, point->series->benchmark,
              point->left.fate == FATE_UNCONFIRMED
                  ? (struct standing){STANDING_OUT_OF_LINE, point->series, .change = *point->change}
                  : (struct standing){.kind = STANDING_REVERTED});
    }
    for (size_t i = 0; i < history->series.count; i++) {
        offer_series(&standings, annotated, i, &news[i]);
        free(news[i].machine_steps.items);
    }
    free(news);
    for (size_t i = 0; i < history->failures.count; i++) {
        const struct history_failure *failure = &history->failures.items[i];
        if (failure_is_current(annotated, failure) &&
            same_text(history_branch_of(history, failure->run), history->main_branch))
            offer(&standings, failure->benchmark,
                  (struct standing){STANDING_FAILED, .run = failure->run, .has_failed = true});
    }
    return standings;
}

void standings_free(struct standings *standings)
{
    name_set_free(&standings->benchmarks);
    free(standings->of_benchmarks.items);
}

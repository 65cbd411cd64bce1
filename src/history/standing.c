#include "history/standing.h"

#include <math.h>

/* A level is back where it was if no more than this share of the step is left. */
#define LEFT_OF_A_STEP 0.25

const char *const fate_names[] = {"lasting", "undone", "undoing", "unconfirmed"};
const char *const standing_names[] = {"unjudged", "steady",  "reverted", "outOfLine", "vanished",
                                      "better",   "changed", "worse",    "failed"};

/* 1 if all of the step is left at that level, 0 if none, and less if it has gone further back. */
static double share_left(const struct change *step, double level)
{
    if (step->before > 0 && step->after > 0 && level > 0)
        return log(level / step->before) / log(step->after / step->before);
    return (level - step->before) / (step->after - step->before);
}

/* Steps are undone like brackets are closed: the last one that still stands goes first. */
static enum fate *fates_in(const struct history_series *series, const struct series_changes *changes)
{
    enum fate *fates = xcalloc(changes->found.count, sizeof *fates);
    for (size_t i = 0; i < changes->found.count; i++) {
        const struct change *change = &changes->found.items[i];
        fates[i] = change->kind == CHANGE_STEP ? FATE_LASTING : FATE_UNCONFIRMED;
        for (size_t j = i; fates[i] == FATE_LASTING && j-- > 0;) {
            const struct change *earlier = &changes->found.items[j];
            if (fates[j] != FATE_LASTING)
                continue;
            double left = share_left(earlier, change->after);
            if (left > LEFT_OF_A_STEP || !change_point_of(series, earlier).run->in_history.is_recent)
                break;
            fates[j] = FATE_UNDONE;
            if (left >= -LEFT_OF_A_STEP)
                fates[i] = FATE_UNDOING;
        }
    }
    return fates;
}

static enum fate *fates_of(const struct annotated_history *annotated)
{
    enum fate *fates = xcalloc(annotated->change_points.count, sizeof *fates);
    for (size_t i = 0; i < annotated->change_points.count; i++) {
        const struct change_point *point = &annotated->change_points.items[i];
        const struct series_changes *changes = &annotated->changes[point->series - annotated->history.series.items];
        enum fate *own = fates_in(point->series, changes);
        fates[i] = own[point->change - changes->found.items];
        free(own);
    }
    return fates;
}

static enum standing_kind kind_after(const struct change_point *point, enum fate fate)
{
    if (fate != FATE_LASTING)
        return fate == FATE_UNCONFIRMED ? STANDING_OUT_OF_LINE : STANDING_REVERTED;
    if (point->series->metric.direction == DIRECTION_NONE)
        return STANDING_CHANGED;
    return change_point_is_worse(point) ? STANDING_WORSE : STANDING_BETTER;
}

/* Of equally pressing ones, the first stays. */
static void offer(struct standings *standings, const char *benchmark, struct standing standing)
{
    size_t number = name_set_add(&standings->benchmarks, benchmark);
    if (number == standings->of_benchmarks.count)
        *PUSH(standings->of_benchmarks) = standing;
    struct standing *held = &standings->of_benchmarks.items[number];
    if (standing.kind > held->kind)
        *held = (struct standing){standing.kind, standing.point, standing.run ? standing.run : held->run};
}

bool failure_is_current(const struct annotated_history *annotated, const struct history_failure *failure)
{
    const struct run_place *place = &annotated->presence.runs[failure->run->in_history.order];
    return failure->run->in_history.is_recent && place->is_newest_on_machine && !place->is_retired;
}

struct standings standings_of(const struct annotated_history *annotated)
{
    const struct history *history = &annotated->history;
    struct standings standings = {.fates = fates_of(annotated)};
    for (size_t i = 0; i < history->series.count; i++) {
        const struct history_series *series = &history->series.items[i];
        const struct run *missed = annotated->presence.series[i].missed;
        if (missed && missed->in_history.is_recent && series->is_primary)
            offer(&standings, series->benchmark, (struct standing){STANDING_VANISHED, .run = missed});
        else if (history_has_recent_run(series))
            offer(&standings, series->benchmark,
                  (struct standing){.kind = history_can_judge(series) ? STANDING_STEADY : STANDING_UNJUDGED});
    }
    for (size_t i = 0; i < annotated->change_points.count; i++) {
        const struct change_point *point = &annotated->change_points.items[i];
        if (!point->echoed.change)
            offer(&standings, point->series->benchmark,
                  (struct standing){kind_after(point, standings.fates[i]), .point = point});
    }
    for (size_t i = 0; i < history->failures.count; i++) {
        const struct history_failure *failure = &history->failures.items[i];
        if (failure_is_current(annotated, failure))
            offer(&standings, failure->benchmark, (struct standing){STANDING_FAILED, .run = failure->run});
    }
    return standings;
}

void standings_free(struct standings *standings)
{
    name_set_free(&standings->benchmarks);
    free(standings->of_benchmarks.items);
    free(standings->fates);
}

#include "history/changes.h"

#include <math.h>

#include "history/creep.h"
#include "history/newest.h"
#include "history/segmentation.h"
#include "history/steps.h"

/* The chance that a gate trips on noise, in either direction, and on a first spike. */
#define GATE_CHANCE 0.02
#define GATE_SPIKE_CHANCE 0.05

/* A level that crept has no one height, so the step beside it is measured to its nearest stair. */
static void narrow_step(const struct trace *trace, struct change *step, double before, double after)
{
    if ((after > before) == (step->after > step->before) && trace_move_matters(trace, before, after)) {
        step->before = before;
        step->after = after;
    }
}

/* Puts the stairs of each level that crept among the steps, and cuts the series at them too. */
static void add_creep(const struct trace *trace, cut_list *cuts, struct series_changes *changes)
{
    struct series_changes all = {0};
    for (size_t level = 0; level <= cuts->count; level++) {
        bool is_last = level == cuts->count;
        size_t start = all.found.count;
        find_creep(trace, level ? cuts->items[level - 1] : 0, is_last ? trace->count : cuts->items[level], &all);
        if (all.found.count > start && level) {
            struct change *last = &all.found.items[start - 1];
            narrow_step(trace, last, last->before, all.found.items[start].before);
        }
        if (all.found.count > start && !is_last) {
            struct change *next = &changes->found.items[level];
            narrow_step(trace, next, all.found.items[all.found.count - 1].after, next->after);
        }
        if (!is_last)
            *PUSH(all.found) = changes->found.items[level];
    }
    free(changes->found.items);
    *changes = all;
    cuts->count = 0;
    for (size_t i = 0; i < all.found.count; i++)
        *PUSH(*cuts) = all.found.items[i].index;
}

struct series_changes find_changes(const double *values, size_t count, double threshold, double grain)
{
    struct series_changes changes = {0};
    if (count < CHANGES_MIN_RUNS)
        return changes;
    struct trace trace = trace_of(values, count, threshold, grain);
    cut_list cuts = propose_cuts(&trace);
    confirm_steps(&trace, &cuts, &changes);
    add_creep(&trace, &cuts, &changes);
    for (size_t i = 0; i < cuts.count; i++)
        changes.found.items[i].onset_chance = chance_at_onset(&trace, &cuts, i);
    judge_newest(&trace, &cuts, &changes);
    free(cuts.items);
    trace_free(&trace);
    return changes;
}

const char *change_kind_name(enum change_kind kind)
{
    return kind == CHANGE_STEP ? "step" : "latest";
}

double change_ratio(const struct change *change)
{
    if (change->before == 0)
        return NAN;
    double ratio = change->after / change->before;
    return ratio >= 0 && isfinite(ratio) ? ratio : NAN;
}

double change_size(const struct change *change)
{
    double ratio = change_ratio(change);
    return ratio > 0 ? fabs(log(ratio)) : INFINITY;
}

bool change_is_certain(const struct change *change, size_t count, const series_list *alike)
{
    /* What was certain when it began is no less so for having lasted. */
    if (change->kind == CHANGE_STEP)
        return fmin(step_chance(&change->evidence, count), change->onset_chance) * (double)count <= GATE_CHANCE;
    if (change->chance * (double)count > GATE_CHANCE)
        return false;
    /* A series that has never spiked may be about to. How many do so in one run is told by how many have spiked just
     * once (the Good-Turing estimate). */
    double first_spikes = 0;
    for (size_t i = 0; i < alike->count; i++) {
        if (alike->items[i]->lone_spike_sigmas >= ALIKE_SHARE * change->sigmas)
            first_spikes += alike->items[i]->lone_spike_share;
    }
    return first_spikes * pow(SPIKE_RATE, (double)(change->index - change->previous - 1)) <= GATE_SPIKE_CHANCE;
}

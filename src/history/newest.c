#include "history/newest.h"

#include <math.h>

#include "history/noise.h"
#include "stats/distribution.h"

#define LEVEL_RUNS 40  /* the present level is the median of so many */
#define NOISE_RUNS 200 /* enough to have seen how the series spikes */
#define NOISE_CHANCE 0.002
#define PRECEDENT_SHARE 0.02 /* a deviation that more of the earlier runs matched is no news */

/* The runs that the newest is judged by. */
struct earlier_runs {
    const double *values, *residuals;
    size_t count;
    double sigma, freedom;
};

static struct earlier_runs past_before(const struct trace *trace, const cut_list *cuts,
                                       const struct residual_noise *noise, size_t end)
{
    size_t from = end > NOISE_RUNS ? end - NOISE_RUNS : 0, levels = 1;
    struct earlier_runs past = {trace->values + from, noise->residuals + from, .count = end - from};
    for (size_t i = 0; i < cuts->count; i++)
        levels += cuts->items[i] > from;
    past.sigma = noise_sigma(trace, from, end) / sqrt(1 - noise->correlation);
    past.freedom = fmin((double)(past.count - levels), MAX_FREEDOM);
    return past;
}

static size_t count_alike(const struct earlier_runs *past, double deviation)
{
    size_t alike = 0;
    for (size_t i = 0; i < past->count; i++)
        alike += past->residuals[i] / deviation >= ALIKE_SHARE;
    return alike;
}

/* A move that would be ignored in the newest run, such as one clock tick among zeros, is no spike in an earlier one. */
static void describe_lone_spike(const struct trace *trace, const struct earlier_runs *past,
                                struct series_changes *changes)
{
    double largest = 0;
    for (size_t i = 0; i < past->count; i++) {
        if (fabs(past->residuals[i]) > fabs(largest) &&
            trace_move_matters(trace, past->values[i ? i - 1 : 1], past->values[i]))
            largest = past->residuals[i];
    }
    if (largest != 0 && count_alike(past, largest) == 1) {
        changes->lone_spike_sigmas = fabs(largest) / past->sigma;
        changes->lone_spike_share = 1 / (double)past->count;
    }
}

static bool is_out_of_line(const struct earlier_runs *past, double deviation, size_t level_runs, struct change *change)
{
    double streak = (double)(change->index - change->previous), alike = (double)count_alike(past, deviation);
    double precedent = alike > 0 ? pow((alike - 0.5) / (double)past->count, streak) : 0;
    change->sigmas = fabs(deviation) / past->sigma;
    double by_noise = 2 * student_tail(change->sigmas / sqrt(1 + M_PI_2 / (double)level_runs), past->freedom);
    change->chance = fmax(by_noise, precedent);
    /* A level of 0 has no scale: all that is known is that this has not happened in so many runs. */
    if (change->before == 0)
        change->chance = fmax(change->chance, pow(0.5 / (double)past->count, streak));
    return by_noise <= NOISE_CHANCE && precedent <= PRECEDENT_SHARE;
}

void judge_newest(const struct trace *trace, const cut_list *cuts, struct series_changes *changes)
{
    size_t newest = trace->count - 1, from = cuts->count ? cuts->items[cuts->count - 1] : 0;
    from = newest - from > LEVEL_RUNS ? newest - LEVEL_RUNS : from;
    double level = trace_median(trace, trace->x, from, newest), deviation = trace->x[newest] - level;

    /* The runs just before the newest may be out of line with it. They support it, and must not count as noise. */
    size_t end = newest;
    while (deviation != 0 && end + 1 >= CHANGES_MIN_RUNS && end > from + 2 &&
           (trace->x[end - 1] - level) / deviation >= ALIKE_SHARE)
        end--;
    struct trace earlier = *trace;
    earlier.count = end;
    struct residual_noise noise = noise_around(&earlier, cuts);
    struct earlier_runs past = past_before(trace, cuts, &noise, end);
    describe_lone_spike(trace, &past, changes);

    struct change change = {.kind = CHANGE_LATEST,
                            .index = newest,
                            .previous = end - 1,
                            .before = trace_median(trace, trace->values, from, end),
                            .after = trace->values[newest]};
    deviation = trace->x[newest] - trace_median(trace, trace->x, from, end);
    if (deviation != 0 && trace_move_matters(trace, change.before, change.after) &&
        is_out_of_line(&past, deviation, end - from, &change))
        *PUSH(changes->found) = change;
    free(noise.residuals);
}

double chance_at_onset(const struct trace *trace, const cut_list *cuts, size_t index)
{
    size_t cut = cuts->items[index], from = cut > NOISE_RUNS ? cut - NOISE_RUNS : 0, first = index;
    while (first && cuts->items[first - 1] > from)
        first--;
    cut_list earlier_cuts = {0};
    for (size_t i = first; i < index; i++)
        *PUSH(earlier_cuts) = cuts->items[i] - from;
    struct trace then = *trace;
    then.values += from;
    then.x += from;
    struct series_changes changes = {0};
    for (then.count = cut - from + 1; then.count <= cut - from + 2; then.count++) {
        if (then.count >= CHANGES_MIN_RUNS)
            judge_newest(&then, &earlier_cuts, &changes);
    }
    double chance = 1;
    for (size_t i = 0; i < changes.found.count; i++)
        chance = fmin(chance, changes.found.items[i].chance);
    free(changes.found.items);
    free(earlier_cuts.items);
    return chance;
}

/* A cut stays if the levels on its two sides pass two tests: a t test, which allows for runs that resemble their
 * neighbours, and a count of how unlikely it is that noise put so many runs in a row on the far side. The first is
 * fooled by spikes and by machines with two speeds, the second by slow drift. Amid drift that leaves the t
 * test no power, a jump that is far beyond the moves from run to run stands in for it. */
#include "history/steps.h"

#include <math.h>
#include <sys/param.h>

#include "history/noise.h"
#include "stats/describe.h"
#include "stats/distribution.h"

#define MIN_LEVEL_RUNS 3
#define SIDE_RUNS 500 /* runs farther from a cut add nothing that matters, and would make the time quadratic */
#define STEP_CHANCE 0.004
#define CLIP_SIGMAS 2.5
#define JUMP_SIGMAS \
    1.25              /* between the medians of three runs and of the next three, if runs resemble their neighbours */
#define HOPELESS 1e30 /* over its size, the chance of a cut that cannot be tested: of two, the smaller falls first */

/* The runs around one cut. */
struct cut_sides {
    size_t from, cut, to;
    double before, after, sigma; /* on the scale of trace->x */
};

static size_t window_start(size_t cut, size_t earliest)
{
    return cut - earliest > SIDE_RUNS ? cut - SIDE_RUNS : earliest;
}

static size_t window_end(size_t cut, size_t latest)
{
    return latest - cut > SIDE_RUNS ? cut + SIDE_RUNS : latest;
}

static struct cut_sides sides_of(const struct trace *trace, const cut_list *cuts, size_t index)
{
    struct cut_sides sides = {.cut = cuts->items[index]};
    sides.from = window_start(sides.cut, index ? cuts->items[index - 1] : 0);
    sides.to = window_end(sides.cut, index + 1 < cuts->count ? cuts->items[index + 1] : trace->count);
    sides.before = trace_median(trace, trace->x, sides.from, sides.cut);
    sides.after = trace_median(trace, trace->x, sides.cut, sides.to);
    sides.sigma = noise_sigma(trace, sides.from, sides.to);
    return sides;
}

/* Both sides are clipped alike, so clipping cannot make a difference between them. */
static double t_of_means(const struct trace *trace, const struct cut_sides *sides)
{
    double low = fmin(sides->before, sides->after) - CLIP_SIGMAS * sides->sigma;
    double high = fmax(sides->before, sides->after) + CLIP_SIGMAS * sides->sigma;
    for (size_t i = sides->from; i < sides->to; i++)
        trace->scratch[i] = clamp(trace->x[i], low, high);
    const double *left = trace->scratch + sides->from, *right = trace->scratch + sides->cut;
    size_t left_count = sides->cut - sides->from, right_count = sides->to - sides->cut;
    double m = (double)left_count, n = (double)right_count, freedom = m + n - 2;
    double left_variance = variance_of(left, left_count), right_variance = variance_of(right, right_count);
    double pooled = fmax(((m - 1) * left_variance + (n - 1) * right_variance) / freedom, pow(trace->least_sigma, 2));
    double variance = fmax(pooled * (1 / m + 1 / n), left_variance / m + right_variance / n);
    double rise = mean_of(right, right_count) - mean_of(left, left_count);
    return (sides->after > sides->before ? rise : -rise) / sqrt(variance);
}

/* Takes the longer side as the norm, and bounds the binomial tail of the shorter side's runs past the midpoint. */
static double chance_of_streak(const struct trace *trace, const struct cut_sides *sides,
                               const struct residual_noise *noise)
{
    bool right_is_shorter = sides->to - sides->cut <= sides->cut - sides->from;
    size_t from = right_is_shorter ? sides->cut : sides->from, to = right_is_shorter ? sides->to : sides->cut;
    double norm = right_is_shorter ? sides->before : sides->after;
    double half = ((right_is_shorter ? sides->after : sides->before) - norm) / 2, past = 0, past_by_noise = 0;
    for (size_t i = from; i < to; i++)
        past += (trace->x[i] - norm) / half > 1;
    size_t first = window_start(sides->cut, 0), end = window_end(sides->cut, trace->count);
    for (size_t i = first; i < end; i++)
        past_by_noise += noise->residuals[i] / half > 1;

    double runs = (double)(to - from), share = past / runs;
    /* A few precedents say little about their own rate, so they count double. */
    double rate = fmax((past_by_noise + fmin(past_by_noise, 2) + 0.5) / (double)(end - first + 1), SPIKE_RATE);
    if (share <= rate)
        return (double)trace->count;
    double surprise = past * log(share / rate) + (share < 1 ? (runs - past) * log((1 - share) / (1 - rate)) : 0);
    /* A streak at either end of the series had only that one place to be. */
    return exp(-surprise) * (from == 0 || to == trace->count ? 1 : (double)trace->count);
}

/* From the runs just before the cut to those just after, in units of its standard error. */
static double t_of_jump(const struct trace *trace, const struct cut_sides *sides)
{
    size_t cut = sides->cut;
    double jump = trace_median(trace, trace->x, cut, cut + MIN_LEVEL_RUNS) -
                  trace_median(trace, trace->x, cut - MIN_LEVEL_RUNS, cut);
    double sigma = noise_sigma(trace, window_start(cut, 0), window_end(cut, trace->count));
    return (sides->after > sides->before ? jump : -jump) / (JUMP_SIGMAS * sigma);
}

double step_chance(const struct step_evidence *evidence, size_t series_count)
{
    /* The worst of many series may well be one whose correlation came out too low. */
    double doubt = fmin(0.4 * log((double)series_count) / sqrt(evidence->runs), 0.5);
    double correlation = evidence->correlation + (1 - evidence->correlation) * doubt;
    double t = evidence->t * sqrt((1 - correlation) / (1 + correlation));
    /* Neighbouring differences share a run, so each is worth two thirds of a degree of freedom. */
    double jump_freedom = fmin(fmax((evidence->runs - 2) * 2 / 3, 1), MAX_FREEDOM);
    double by_t = 2 * student_tail(t, evidence->freedom) * evidence->runs;
    double by_jump = 2 * student_tail(evidence->jump * (1 - doubt), jump_freedom) * evidence->runs;
    return fmax(fmin(by_t, by_jump), evidence->streak_chance);
}

static struct change weigh_cut(const struct trace *trace, const cut_list *cuts, size_t index,
                               const struct residual_noise *noise)
{
    struct cut_sides sides = sides_of(trace, cuts, index);
    struct change step = {.kind = CHANGE_STEP,
                          .index = sides.cut,
                          .previous = sides.cut - 1,
                          .before = trace_median(trace, trace->values, sides.from, sides.cut),
                          .after = trace_median(trace, trace->values, sides.cut, sides.to),
                          .chance = HOPELESS / fabs(sides.after - sides.before)};
    if (sides.cut - sides.from >= MIN_LEVEL_RUNS && sides.to - sides.cut >= MIN_LEVEL_RUNS &&
        sides.before != sides.after && trace_move_matters(trace, step.before, step.after)) {
        step.evidence = (struct step_evidence){.t = t_of_means(trace, &sides),
                                               .freedom = (double)(sides.to - sides.from - 2),
                                               .correlation = noise->correlation,
                                               .runs = (double)trace->count,
                                               .jump = t_of_jump(trace, &sides),
                                               .streak_chance = chance_of_streak(trace, &sides, noise)};
        step.chance = step_chance(&step.evidence, 1);
    }
    return step;
}

/* Drops each failing cut that is weaker than its neighbours, which may then pass on the runs that they gain. Their
 * chances become NaN, to be weighed again. */
static bool drop_weakest(cut_list *cuts, double *chances)
{
    size_t kept = 0;
    bool after_drop = false;
    for (size_t i = 0; i < cuts->count; i++) {
        bool drop = !after_drop && chances[i] > STEP_CHANCE && !(i + 1 < cuts->count && chances[i + 1] > chances[i]) &&
                    !(kept && chances[kept - 1] > chances[i]);
        if (drop && kept)
            chances[kept - 1] = NAN;
        if (!drop) {
            chances[kept] = after_drop ? NAN : chances[i];
            cuts->items[kept++] = cuts->items[i];
        }
        after_drop = drop;
    }
    bool dropped = kept < cuts->count;
    cuts->count = kept;
    return dropped;
}

/* Fewer levels leave more of the drift in the noise, which may bring down further cuts: so go on until none falls. */
static void drop_failing(const struct trace *trace, cut_list *cuts)
{
    double *chances = xcalloc(cuts->count, sizeof *chances);
    for (size_t earlier_count = 0; cuts->count && cuts->count != earlier_count;) {
        earlier_count = cuts->count;
        struct residual_noise noise = noise_around(trace, cuts);
        for (size_t i = 0; i < cuts->count; i++)
            chances[i] = NAN;
        do {
            for (size_t i = 0; i < cuts->count; i++)
                chances[i] = isnan(chances[i]) ? weigh_cut(trace, cuts, i, &noise).chance : chances[i];
        } while (drop_weakest(cuts, chances));
        free(noise.residuals);
    }
    free(chances);
}

struct places {
    size_t earliest, middle, latest;
};

/* The 5%, 50% and 95% points of the cut's likelihood over its possible places, with heavy-tailed noise (Student's t).
 * The middle one is nearer to the truth, on average, than the likeliest place. */
static struct places likely_places(const struct trace *trace, const struct cut_sides *sides)
{
    const double freedom = 6, scale = freedom * sides->sigma * sides->sigma;
    double *weights = trace->scratch, sum = 0, highest = -INFINITY, total = 0;
    size_t first = sides->from + 1;
    for (size_t cut = first; cut < sides->to; cut++) {
        double x = trace->x[cut - 1];
        sum += (freedom + 1) / 2 * log((scale + pow(x - sides->after, 2)) / (scale + pow(x - sides->before, 2)));
        weights[cut] = sum;
        highest = fmax(highest, sum);
    }
    for (size_t cut = first; cut < sides->to; cut++) {
        total += exp(weights[cut] - highest);
        weights[cut] = total;
    }
    struct places places = {first, first, first};
    for (size_t cut = first; cut < sides->to; cut++) {
        places.earliest += weights[cut] < 0.05 * total;
        places.middle += weights[cut] < 0.5 * total;
        places.latest += weights[cut] < 0.95 * total;
    }
    return places;
}

static void move_to_best_places(const struct trace *trace, cut_list *cuts)
{
    for (size_t i = 0; i < cuts->count; i++) {
        struct cut_sides sides = sides_of(trace, cuts, i);
        cuts->items[i] = likely_places(trace, &sides).middle;
    }
}

void confirm_steps(const struct trace *trace, cut_list *cuts, struct series_changes *changes)
{
    /* Before, as a cut that is off by one spoils a short level; and after, when the levels are better known. */
    move_to_best_places(trace, cuts);
    drop_failing(trace, cuts);
    move_to_best_places(trace, cuts);
    drop_failing(trace, cuts);
    if (!cuts->count)
        return;
    struct residual_noise noise = noise_around(trace, cuts);
    for (size_t i = 0; i < cuts->count; i++) {
        struct change step = weigh_cut(trace, cuts, i, &noise);
        struct cut_sides sides = sides_of(trace, cuts, i);
        struct places places = likely_places(trace, &sides);
        step.margin = MAX(step.index - MIN(places.earliest, step.index), MAX(places.latest, step.index) - step.index);
        *PUSH(changes->found) = step;
    }
    free(noise.residuals);
}

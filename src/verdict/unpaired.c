/* The sides were recorded apart, so a change must exceed both the spread inside the runs and the drift between them. */
#include <math.h>

#include "stats/describe.h"
#include "stats/distribution.h"
#include "stats/drift.h"
#include "verdict/evidence.h"
#include "verdict/noise.h"

/* Drift has heavy tails. An allowance is the 95% point of a t distribution with this freedom, which matters in a suite.
 */
#define ALLOWANCE_FREEDOM 6.0
/* Three runs a side show their own drift. */
#define OWN_DRIFT_FREEDOM 4.0
/* How much of the scatter inside a run is taken to shift it as a whole, and over how many stretches it is seen. */
#define SCATTER_SHARE 0.5
#define SCATTER_BATCHES 10
/* Steady runs are not taken to drift apart by more than this ratio, whatever their history. */
#define MOST_DRIFT 1.75

struct side_summary {
    struct location location;
    double between_squares; /* of the runs' levels around their mean */
    double runs;
    double fewest; /* values in a run */
    double scatter;
};

/* The error of a sum or a difference, with Welch and Satterthwaite's freedom. */
static struct error_term add_errors(struct error_term a, struct error_term b)
{
    if (a.error == 0 || b.error == 0)
        return a.error == 0 ? b : a;
    double error = hypot(a.error, b.error), share = pow(a.error / error, 2);
    return (struct error_term){error, 1 / (share * share / a.freedom + (1 - share) * (1 - share) / b.freedom)};
}

static struct location summary_location(const struct series *series, struct scale scale)
{
    double level = scale_apply(scale, series_median(series)), count = fmax((double)series->statistics->n, 1);
    struct location location = {.trimmed = level, .mean = scale_apply(scale, series->statistics->mean)};
    if (series->statistics->stddev > 0) {
        location.mean_error =
            series->statistics->stddev / fabs(scale.logarithmic ? series->statistics->mean : scale.unit) / sqrt(count);
        location.trimmed_term = (struct error_term){location.mean_error, count > 1 ? count - 1 : INFINITY};
    }
    return location;
}

static struct location run_location(const struct series *series, struct scale scale)
{
    if (series->is_summary)
        return summary_location(series, scale);
    double *values = xcalloc(series->observations.count, sizeof *values);
    for (size_t i = 0; i < series->observations.count; i++)
        values[i] = scale_apply(scale, series->observations.items[i].value);
    struct location location = location_of(values, series->observations.count);
    free(values);
    return location;
}

/* The standard deviation among a run's successive stretches: the part of its spread that lasts. */
static double run_scatter(const struct series *series, struct scale scale)
{
    size_t count = series->observations.count, batches = count < SCATTER_BATCHES ? count : SCATTER_BATCHES;
    double means[SCATTER_BATCHES] = {0};
    for (size_t batch = 0; batch < batches; batch++) {
        size_t first = batch * count / batches, end = (batch + 1) * count / batches;
        for (size_t i = first; i < end; i++)
            means[batch] += scale_apply(scale, series->observations.items[i].value) / (double)(end - first);
    }
    return batches > 1 ? sqrt(variance_of(means, batches)) : 0;
}

static struct side_summary summarise_side(const struct result *result, enum role which, struct scale scale)
{
    size_t count = result->series[which].count;
    struct side_summary side = {.runs = (double)count, .fewest = INFINITY};
    struct location *total = &side.location;
    double *levels = xcalloc(count, sizeof *levels);
    for (size_t i = 0; i < count; i++) {
        const struct series *series = result->series[which].items[i];
        struct location run = run_location(series, scale);
        double values = series->is_summary
                            ? (isnan(series->statistics->stddev) ? 1 : fmax((double)series->statistics->n, 2))
                            : (double)series->observations.count;
        levels[i] = run.trimmed;
        total->mean += run.mean / side.runs;
        total->mean_error = hypot(total->mean_error, run.mean_error / side.runs);
        run.trimmed_term.error /= side.runs;
        total->trimmed_term = add_errors(total->trimmed_term, run.trimmed_term);
        side.fewest = fmin(side.fewest, values);
        side.scatter = hypot(side.scatter, run_scatter(series, scale) / sqrt(side.runs));
    }
    total->trimmed = mean_of(levels, count);
    side.between_squares = count > 1 ? variance_of(levels, count) * (side.runs - 1) : 0;
    free(levels);
    return side;
}

/* A lone value is taken to be as uncertain as one of the other side's. */
static struct error_term error_inside_runs(const struct side_summary sides[SIDE_COUNT])
{
    for (enum role lone = BASE; lone < SIDE_COUNT; lone++) {
        const struct side_summary *other = &sides[!lone];
        if (sides[lone].fewest == 1 && sides[lone].location.mean_error == 0 && other->fewest > 1) {
            struct error_term term = other->location.trimmed_term;
            term.error *= sqrt(1 + other->fewest * other->runs / sides[lone].runs);
            return term;
        }
    }
    return add_errors(sides[BASE].location.trimmed_term, sides[CANDIDATE].location.trimmed_term);
}

static struct drift pool_drifts(struct drift a, struct drift b)
{
    double freedom = a.freedom + b.freedom;
    double squares = a.sigma * a.sigma * a.freedom + b.sigma * b.sigma * b.freedom;
    return (struct drift){freedom > 0 ? sqrt(squares / freedom) : 0, freedom, fmax(a.stray, b.stray)};
}

static bool ran_one_build(const struct run *a, const struct run *b)
{
    return same_text(a->command, b->command) &&
           same_text(pairs_find(&a->facts, "executable_hash"), pairs_find(&b->facts, "executable_hash"));
}

struct past_level {
    double value, time;
    double build_time; /* of the first run of its command and executable */
    size_t build, age;
};

static int by_build_then_time(const void *left, const void *right)
{
    const struct past_level *a = left, *b = right;
    if (a->build_time != b->build_time)
        return a->build_time < b->build_time ? -1 : 1;
    if (a->build != b->build)
        return a->build > b->build ? -1 : 1;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return a->age > b->age ? -1 : 1;
}

/* In order of time, except that the runs of one build stand together: going back and forth between two is no drift. */
static double *medians_in_order(const struct history_point *points, size_t count)
{
    struct past_level *levels = xcalloc(count, sizeof *levels);
    for (size_t i = 0; i < count; i++) {
        levels[i] = (struct past_level){points[i].value, points[i].run->time, INFINITY, i, i};
        for (size_t other = count; other-- > 0;) {
            if (ran_one_build(points[i].run, points[other].run)) {
                levels[i].build = other;
                levels[i].build_time = fmin(levels[i].build_time, points[other].run->time);
            }
        }
    }
    qsort(levels, count, sizeof *levels, by_build_then_time);
    double *medians = xcalloc(count, sizeof *medians);
    for (size_t i = 0; i < count; i++)
        medians[i] = levels[i].value;
    free(levels);
    return medians;
}

static struct drift drift_of_medians(const struct history_point *points, size_t count, struct scale scale)
{
    double *medians = medians_in_order(points, count);
    /* Wherever it can be, drift is relative: the history may have been at quite another level. */
    scale.logarithmic = true;
    for (size_t i = 0; i < count; i++)
        scale.logarithmic = scale.logarithmic && medians[i] / scale.unit > 0;
    double *levels = xcalloc(count, sizeof *levels);
    for (size_t i = 0; i < count; i++)
        levels[i] = scale_apply(scale, medians[i]);
    struct drift drift = drift_learn(levels, count);
    free(medians);
    free(levels);
    return drift;
}

/* It has no freedom if there is too little history. */
static struct drift drift_of_history(const struct result *result, struct scale scale)
{
    struct drift drift = {0};
    for (enum role side = BASE; side <= (result->histories_differ ? CANDIDATE : BASE); side++) {
        if (result->history[side].count < DRIFT_MIN_RUNS)
            return (struct drift){0};
        drift = pool_drifts(drift, drift_of_medians(result->history[side].items, result->history[side].count, scale));
    }
    return drift;
}

static struct error_term allowance_term(double fraction)
{
    return (struct error_term){log1p(fraction) / student_critical(0.025, ALLOWANCE_FREEDOM), ALLOWANCE_FREEDOM};
}

/* The error of the change, in standard deviations of one run. Runs taken in a block share part of their drift. */
static double runs_factor(const struct side_summary sides[SIDE_COUNT], bool independent)
{
    double power = independent ? -1 : -0.5;
    return sqrt(pow(sides[BASE].runs, power) + pow(sides[CANDIDATE].runs, power));
}

static double scatter_of(const struct side_summary sides[SIDE_COUNT])
{
    return hypot(sides[BASE].scatter, sides[CANDIDATE].scatter) / M_SQRT2;
}

/* Where nearly every run was of new code, the history shows the edits and not the machine. */
static void discount_edits(struct drift *history, const struct side_summary sides[SIDE_COUNT],
                           struct evidence *evidence)
{
    if (history->freedom == 0 || !evidence->scale.logarithmic || sides[BASE].fewest == 1 ||
        sides[CANDIDATE].fewest == 1)
        return;
    double most =
        hypot(log(MOST_DRIFT) / error_margin((struct error_term){M_SQRT2, history->freedom}, ALPHA), scatter_of(sides));
    evidence->history_discounted = history->sigma > most;
    history->sigma = fmin(history->sigma, most);
}

static void choose_drift(const struct result *result, const struct rules *rules,
                         const struct side_summary sides[SIDE_COUNT], struct evidence *evidence)
{
    bool varied = evidence->change.mean_error > 0;
    bool spread_known = sides[BASE].fewest > 1 || sides[CANDIDATE].fewest > 1;
    double expected = expected_drift(&result->metric, spread_known && !varied);
    struct drift own = {.freedom = sides[BASE].runs + sides[CANDIDATE].runs - 2};
    own.sigma =
        own.freedom > 0 ? sqrt((sides[BASE].between_squares + sides[CANDIDATE].between_squares) / own.freedom) : 0;
    double factor = runs_factor(sides, rules->alternating || rules->noise == 0);

    if (!isnan(rules->noise)) {
        evidence->method = rules->noise > 0 ? METHOD_ALLOWANCE : METHOD_WELCH;
        evidence->drift = (struct error_term){own.sigma * factor, own.freedom};
        evidence->allowance = allowance_term(rules->noise);
        if (rules->noise == 0 && !spread_known && own.freedom == 0 && expected > NOISE_FLOOR)
            evidence->drift.error = INFINITY;
        return;
    }
    evidence->grain = scale_step(evidence->scale, result->metric.grain);
    struct drift history = drift_of_history(result, evidence->scale);
    discount_edits(&history, sides, evidence);
    struct drift drift = pool_drifts(history, own);
    if (history.freedom > 0 || own.freedom >= OWN_DRIFT_FREEDOM) {
        evidence->method = history.freedom > 0 ? METHOD_HISTORY : METHOD_RUNS;
        evidence->drift = (struct error_term){drift.sigma * factor, drift.freedom};
        /* A short history may not have met all that a benchmark does, so the assumption fades rather than ends. */
        double least = fmax(expected / (2 * drift.freedom + 1), NOISE_FLOOR);
        evidence->allowance = allowance_term(least);
        evidence->stray = history.stray;
        evidence->assumed = allowance_term(expected);
        return;
    }
    evidence->method = METHOD_ALLOWANCE;
    evidence->allowance = allowance_term(expected);
    /* Lone values hide their spread: take it to be as large as the drift. */
    double one_run = evidence->allowance.error / (spread_known ? M_SQRT2 : 1);
    /* A machine that scatters a run's samples shifts whole runs too, and more samples do not average that out. */
    one_run = hypot(one_run, fmin(SCATTER_SHARE * scatter_of(sides), 3 * one_run));
    evidence->allowance.error = fmax(one_run, own.sigma) * factor;
}

static bool is_one_constant(const struct result *result, const struct side_summary sides[SIDE_COUNT])
{
    for (enum role side = BASE; side < SIDE_COUNT; side++)
        if (sides[side].location.mean_error > 0 || sides[side].between_squares > 0)
            return false;
    const double *median = result->judgement.median;
    /* Two lone readings of a clock may be equal by chance. */
    bool repeated = result->judgement.n[BASE] > 1 && result->judgement.n[CANDIDATE] > 1;
    return median[BASE] == median[CANDIDATE] &&
           (repeated || median[BASE] == 0 || expected_drift(&result->metric, false) <= NOISE_FLOOR);
}

void unpaired_evidence(const struct result *result, const struct rules *rules, struct evidence *evidence)
{
    struct scale scale = evidence->scale;
    struct side_summary sides[] = {summarise_side(result, BASE, scale), summarise_side(result, CANDIDATE, scale)};
    if (is_one_constant(result, sides)) {
        evidence->method = METHOD_EXACT;
        return;
    }
    const struct location *base = &sides[BASE].location, *candidate = &sides[CANDIDATE].location;
    const double *median = result->judgement.median;
    evidence->estimate = scale_apply(scale, median[CANDIDATE]) - scale_apply(scale, median[BASE]);
    evidence->count = (size_t)fmin(sides[BASE].fewest, sides[CANDIDATE].fewest);
    evidence->change = (struct location){.trimmed = candidate->trimmed - base->trimmed,
                                         .mean = candidate->mean - base->mean,
                                         .trimmed_term = error_inside_runs(sides),
                                         .mean_error = hypot(base->mean_error, candidate->mean_error)};
    choose_drift(result, rules, sides, evidence);
}

/* A suite asks for a confidence far beyond what a short history can vouch for. Out there, the drift that is assumed of
 * any machine bounds both the t distribution's tail and the strays. */
static double drift_margin(const struct evidence *evidence, double alpha)
{
    double margin = error_margin(evidence->drift, alpha);
    if (evidence->assumed.error == 0 || alpha >= ALPHA)
        return margin;
    double assumed = error_margin(evidence->assumed, alpha);
    margin = fmin(margin, fmax(assumed, 2 * error_margin(evidence->drift, ALPHA)));
    return fmax(margin, fmin(2 * evidence->stray, 1.25 * (assumed - error_margin(evidence->assumed, ALPHA))));
}

struct interval unpaired_interval(const struct evidence *evidence, double alpha)
{
    struct error_term inside = add_errors(evidence->change.trimmed_term, evidence->allowance);
    double drift = drift_margin(evidence, alpha), estimate = evidence->estimate, centre = evidence->change.trimmed;
    double margin = fmax(hypot(error_margin(inside, alpha), drift), evidence->grain);
    /* The spread is that of the trimmed means, but drift moves the medians, and in a skewed run the two are apart. */
    double around_medians = hypot(error_margin(evidence->allowance, alpha), drift);
    return (struct interval){estimate, fmin(centre - margin, estimate - around_medians),
                             fmax(centre + margin, estimate + around_medians)};
}

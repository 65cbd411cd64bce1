/* The sides were recorded apart: what their runs show is handed to the model of stats/apart.h. */
#include <math.h>

#include "stats/apart.h"
#include "stats/describe.h"
#include "verdict/evidence.h"
#include "verdict/noise.h"

/* A run is cut into at most so many, in order. What lasts for one of them does not average out. */
#define STRETCHES 10
/* Steady runs are not taken to drift apart by more than this ratio, whatever their history. */
#define MOST_DRIFT 1.75

struct side_summary {
    struct location location;
    struct drift drift; /* among its own runs */
    double runs;
    double fewest;       /* values in a run */
    double below, above; /* how far a run's stretches reach from its median */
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

/* Adds the run's share to the side's `below` and `above`. */
static struct location sampled_location(const struct series *series, struct scale scale, struct side_summary *side)
{
    size_t count = series->observations.count, stretches = count < STRETCHES ? count : STRETCHES;
    double *values = xcalloc(count, sizeof *values), medians[STRETCHES] = {0};
    for (size_t i = 0; i < count; i++)
        values[i] = scale_apply(scale, series->observations.items[i].value);
    for (size_t i = 0; i < stretches; i++) {
        size_t first = i * count / stretches, end = (i + 1) * count / stretches;
        medians[i] = median_in_place(values + first, end - first);
    }
    double middle = median_of(medians, stretches);
    sort_values(medians, stretches);
    side->below = hypot(side->below, (middle - medians[0]) / sqrt(side->runs));
    side->above = hypot(side->above, (medians[stretches - 1] - middle) / sqrt(side->runs));
    struct location location = location_of(values, count);
    free(values);
    return location;
}

static struct side_summary summarise_side(const struct result *result, enum role which, struct scale scale)
{
    size_t count = result->series[which].count;
    struct side_summary side = {.runs = (double)count, .fewest = INFINITY};
    struct location *total = &side.location;
    double *levels = xcalloc(count, sizeof *levels);
    for (size_t i = 0; i < count; i++) {
        const struct series *series = result->series[which].items[i];
        struct location run =
            series->is_summary ? summary_location(series, scale) : sampled_location(series, scale, &side);
        double values = series->is_summary
                            ? (isnan(series->statistics->stddev) ? 1 : fmax((double)series->statistics->n, 2))
                            : (double)series->observations.count;
        levels[i] = run.trimmed;
        total->mean_error = hypot(total->mean_error, run.mean_error / side.runs);
        run.trimmed_term.error /= side.runs;
        total->trimmed_term = add_errors(total->trimmed_term, run.trimmed_term);
        side.fewest = fmin(side.fewest, values);
    }
    total->trimmed = mean_of(levels, count);
    total->mean = scale_apply(scale, result->judgement.mean[which]);
    if (count > 1)
        side.drift = (struct drift){sqrt(variance_of(levels, count)), .steps = side.runs - 1};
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

/* The share of two runs' drift that the sides' averages keep. Runs taken in a block have part of it in common. */
static double averaging(const struct side_summary sides[SIDE_COUNT], bool independent)
{
    double power = independent ? -1 : -0.5;
    return sqrt((pow(sides[BASE].runs, power) + pow(sides[CANDIDATE].runs, power)) / 2);
}

/* Other work on the machine only ever makes a run worse, so a change may be the bad luck of its worse side. */
static double disturbance(const struct result *result, const struct side_summary sides[SIDE_COUNT],
                          const struct evidence *evidence)
{
    enum direction direction = result->metric.direction;
    bool worse_is_up = (direction == DIRECTION_LOWER) == (evidence->scale.unit > 0);
    double most = 0;
    for (enum role higher = BASE; higher < SIDE_COUNT; higher++) {
        if (higher == BASE ? evidence->estimate > 0 : evidence->estimate < 0)
            continue;
        if (direction == DIRECTION_NONE || worse_is_up)
            most = fmax(most, sides[higher].below);
        if (direction == DIRECTION_NONE || !worse_is_up)
            most = fmax(most, sides[!higher].above);
    }
    return most;
}

static struct drift drift_of_history(const struct result *result, const struct side_summary sides[SIDE_COUNT],
                                     struct evidence *evidence)
{
    const struct past_drift *past = &result->past;
    struct drift drift = {past->sigma * (past->unit > 0 ? past->unit / fabs(evidence->scale.unit) : 1),
                          .steps = past->steps};
    /* Where nearly every run was of new code, the history shows the edits and not the machine. */
    if (evidence->scale.logarithmic && sides[BASE].fewest > 1 && sides[CANDIDATE].fewest > 1) {
        double spread = (sides[BASE].below + sides[BASE].above + sides[CANDIDATE].below + sides[CANDIDATE].above) / 2;
        double excess = drift_margin(drift) / hypot(log(MOST_DRIFT), spread);
        evidence->history_discounted = excess > 1;
        drift.sigma /= fmax(excess, 1);
    }
    return drift;
}

static struct error_term term_of_margin(double margin, enum method method)
{
    double freedom = method == METHOD_ALLOWANCE ? ASSUMED_FREEDOM : LEARNED_FREEDOM;
    return (struct error_term){margin / error_margin((struct error_term){1, freedom}, ALPHA), freedom};
}

static bool spread_is_known(const struct side_summary sides[SIDE_COUNT])
{
    return sides[BASE].fewest > 1 || sides[CANDIDATE].fewest > 1;
}

static void apply_model(const struct result *result, const struct rules *rules,
                        const struct side_summary sides[SIDE_COUNT], struct evidence *evidence)
{
    bool never_varied = spread_is_known(sides) && evidence->change.mean_error == 0;
    struct drift history = drift_of_history(result, sides, evidence);
    struct apart apart = {.assumed = log1p(expected_drift(&result->metric, never_varied)),
                          .least = log1p(NOISE_FLOOR),
                          .drift = drift_pool(history, drift_pool(sides[BASE].drift, sides[CANDIDATE].drift)),
                          .shift = result->past.shift,
                          .averaging = averaging(sides, rules->alternating),
                          .sampling = evidence->change.trimmed_term.error,
                          .sampling_freedom = evidence->change.trimmed_term.freedom,
                          .disturbance = disturbance(result, sides, evidence)};
    if (drift_is_learned(apart.drift)) {
        evidence->method = history.steps > 0 ? METHOD_HISTORY : METHOD_RUNS;
    } else {
        evidence->method = METHOD_ALLOWANCE;
        /* Lone values hide their spread: take it to be as large as the drift. */
        apart.assumed *= spread_is_known(sides) ? 1 : M_SQRT2;
        evidence->allowance = term_of_margin(apart_drift_margin(&apart), evidence->method);
    }
    evidence->drift = term_of_margin(apart_margin(&apart), evidence->method);
    evidence->assumed = term_of_margin(STRAY_SIZE * apart.averaging * apart.assumed, evidence->method);
    evidence->stray = result->past.stray_share;
    evidence->grain = scale_step(evidence->scale, result->metric.grain);
}

/* --noise stands for all the drift but that among the sides' own runs. */
static void apply_given_noise(const struct result *result, const struct rules *rules,
                              const struct side_summary sides[SIDE_COUNT], struct evidence *evidence)
{
    struct drift own = drift_pool(sides[BASE].drift, sides[CANDIDATE].drift);
    struct error_term between = {M_SQRT2 * own.sigma * averaging(sides, rules->alternating || rules->noise == 0),
                                 own.steps};
    if (rules->noise == 0) {
        bool has_no_limit =
            !spread_is_known(sides) && own.steps == 0 && expected_drift(&result->metric, false) > NOISE_FLOOR;
        evidence->method = METHOD_WELCH;
        evidence->drift = has_no_limit ? (struct error_term){INFINITY, 1} : between;
        return;
    }
    struct error_term seen = add_errors(between, evidence->change.trimmed_term);
    evidence->method = METHOD_ALLOWANCE;
    evidence->allowance = term_of_margin(log1p(rules->noise), evidence->method);
    struct apart apart = {log1p(rules->noise), .averaging = 1, .sampling = seen.error,
                          .sampling_freedom = seen.freedom};
    evidence->drift = term_of_margin(apart_margin(&apart), evidence->method);
}

static bool is_one_constant(const struct result *result, const struct side_summary sides[SIDE_COUNT])
{
    for (enum role side = BASE; side < SIDE_COUNT; side++)
        if (sides[side].location.mean_error > 0 || sides[side].drift.sigma > 0)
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
    if (rules->noise != 0 && sides[BASE].fewest > 1 && sides[CANDIDATE].fewest > 1)
        evidence->change.trimmed_term.freedom = base->trimmed_term.freedom + candidate->trimmed_term.freedom;
    (isnan(rules->noise) ? apply_model : apply_given_noise)(result, rules, sides, evidence);
}

struct interval unpaired_interval(const struct evidence *evidence, double alpha)
{
    double margin = error_margin(evidence->drift, alpha);
    if (evidence->stray > alpha)
        margin = fmax(margin, error_margin(evidence->assumed, alpha / evidence->stray));
    margin = fmax(margin, evidence->grain);
    /* The sampling error is that of the trimmed means. In a run with two modes the median can be far from those. */
    double inside = evidence->method == METHOD_WELCH ? hypot(error_margin(evidence->change.trimmed_term, alpha), margin)
                                                     : error_margin(evidence->change.trimmed_term, ALPHA);
    double estimate = evidence->estimate, centre = evidence->change.trimmed;
    return (struct interval){estimate, fmin(estimate - margin, centre - inside),
                             fmax(estimate + margin, centre + inside)};
}

/* The sides ran in turns, in random order, so the machine's drift cancels within a pair. The pairs are read in two
 * ways: by their typical ratio, which is sharp, and by their totals, which are what a user would spend. */
#include <math.h>

#include "stats/betting.h"
#include "stats/describe.h"
#include "stats/distribution.h"
#include "verdict/evidence.h"
#include "verdict/stopping.h"

/* A side's share of a round or an execution. */
struct turn {
    int64_t key;
    double value; /* the median, if it has several */
    double cost;  /* their mean; for a rate, that of their inverses, since it is the times that add up */
};

static int by_key(const void *left, const void *right)
{
    int64_t a = ((const struct turn *)left)->key, b = ((const struct turn *)right)->key;
    return (a > b) - (a < b);
}

/* In their order. The caller frees them. */
static struct turn *turns_of(const struct series *series, enum pairing pairing, bool is_rate, size_t *count)
{
    size_t total = series->observations.count;
    struct turn *turns = xcalloc(total + 1, sizeof *turns);
    bool in_order = true;
    for (size_t i = 0; i < total; i++) {
        const struct observation *seen = &series->observations.items[i];
        turns[i] = (struct turn){pairing == PAIRING_BY_ROUND ? seen->round : seen->execution, seen->value,
                                 is_rate ? 1 / seen->value : seen->value};
        in_order = in_order && (i == 0 || turns[i - 1].key <= turns[i].key);
    }
    if (!in_order)
        qsort(turns, total, sizeof *turns, by_key);

    double *values = xcalloc(total + 1, sizeof *values), *costs = xcalloc(total + 1, sizeof *costs);
    *count = 0;
    for (size_t i = 0; i < total;) {
        int64_t key = turns[i].key;
        size_t size = 0;
        for (; i < total && turns[i].key == key; i++, size++) {
            values[size] = turns[i].value;
            costs[size] = turns[i].cost;
        }
        if (key)
            turns[(*count)++] = (struct turn){key, median_in_place(values, size), mean_of(costs, size)};
    }
    free(values);
    free(costs);
    return turns;
}

/* Leaves each side with the turns that the other has too, and counts them. */
static size_t keep_pairs(struct turn *turns[SIDE_COUNT], const size_t counts[SIDE_COUNT])
{
    size_t count = 0;
    for (size_t b = 0, c = 0; b < counts[BASE] && c < counts[CANDIDATE];) {
        int order = by_key(&turns[BASE][b], &turns[CANDIDATE][c]);
        if (order == 0) {
            turns[BASE][count] = turns[BASE][b];
            turns[CANDIDATE][count++] = turns[CANDIDATE][c];
        }
        b += order <= 0;
        c += order >= 0;
    }
    return count;
}

/* A few coarse values can agree by chance. */
static double least_error(const struct metric *metric, struct scale scale, size_t count)
{
    return scale_step(scale, metric->grain) / 2 / sqrt((double)count);
}

static struct pair_totals totals_of(struct turn *const turns[SIDE_COUNT], size_t count, bool is_rate)
{
    double *values = xcalloc(count, sizeof *values), cost[SIDE_COUNT];
    struct pair_totals totals = {0};
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < count; i++)
            values[i] = turns[side][i].cost;
        cost[side] = mean_of(values, count);
        totals.mean[side] = is_rate ? 1 / cost[side] : cost[side];
    }
    struct scale of_costs = scale_between(cost, 1);
    for (size_t i = 0; i < count; i++)
        values[i] = scale_apply(of_costs, turns[CANDIDATE][i].cost - turns[BASE][i].cost);
    totals.scale = scale_between(totals.mean, 1);
    totals.change = scale_apply(totals.scale, totals.mean[CANDIDATE] - totals.mean[BASE]);
    totals.error = sqrt(variance_of(values, count) / (double)count);
    free(values);
    return totals;
}

static void weigh_pairs(const struct result *result, const struct rules *rules, struct evidence *evidence)
{
    double *pairs = evidence->pairs;
    size_t count = evidence->count;
    struct location *change = &evidence->change;
    *change = location_of(pairs, count);
    evidence->estimate = (pairs[(count - 1) / 2] + pairs[count / 2]) / 2;
    evidence->method = rules->open_ended && count >= MIN_ROUNDS ? METHOD_PAIRED_SIGN : METHOD_PAIRED_T;
    if (rules->open_ended && count < MIN_ROUNDS) { /* so few may end it only if every one of them agrees */
        change->trimmed = change->mean;
        change->trimmed_term = (struct error_term){change->mean_error, (double)count - 1};
    }
    if (pairs[0] != 0 || pairs[count - 1] != 0) {
        struct pair_totals *totals = &evidence->totals;
        change->trimmed_term.error =
            fmax(change->trimmed_term.error, least_error(&result->metric, evidence->scale, count));
        totals->error = fmax(totals->error, least_error(&result->metric, totals->scale, count));
    }
}

bool paired_evidence(const struct result *result, const struct rules *rules, struct evidence *evidence)
{
    struct scale scale = evidence->scale;
    bool is_rate = result->metric.direction == DIRECTION_HIGHER && scale.logarithmic && scale.unit > 0;
    struct turn *turns[SIDE_COUNT];
    size_t counts[SIDE_COUNT];
    for (enum role side = BASE; side < SIDE_COUNT; side++)
        turns[side] = turns_of(result->series[side].items[0], rules->pairing, is_rate, &counts[side]);
    size_t count = keep_pairs(turns, counts);
    if (count >= 2) {
        evidence->count = count;
        evidence->pairs = xcalloc(count, sizeof *evidence->pairs);
        for (size_t i = 0; i < count; i++)
            evidence->pairs[i] =
                scale_apply(scale, turns[CANDIDATE][i].value) - scale_apply(scale, turns[BASE][i].value);
        evidence->totals = totals_of(turns, count, is_rate);
        weigh_pairs(result, rules, evidence);
    }
    free(turns[BASE]);
    free(turns[CANDIDATE]);
    return count >= 2;
}

static struct interval typical_change(const struct evidence *evidence, double alpha)
{
    size_t count = evidence->count;
    const double *pairs = evidence->pairs;
    double centre = evidence->change.trimmed, estimate = evidence->estimate;
    if (evidence->method == METHOD_PAIRED_T) {
        double margin = error_margin(evidence->change.trimmed_term, alpha);
        return interval_holding((struct interval){estimate, centre - margin, centre + margin}, estimate);
    }
    struct bounds bounds = betting_bounds(pairs, count, alpha);
    if (isinf(bounds.low)) /* not even unanimous pairs could rule out that nothing changed */
        return interval_holding((struct interval){estimate, pairs[0], pairs[count - 1]}, 0);
    return interval_holding((struct interval){estimate, bounds.low, bounds.high}, estimate);
}

/* Student's t on the differences. As a second test, or one that is looked at again and again, it gets only the risk
 * that Robbins's mixture boundary leaves to this many pairs. A change must then also pass that boundary on the root of
 * the summed squares, which needs only the symmetry that the random order gives: t trusts a few that happen to be
 * alike.
 */
static struct finding read_totals(const struct evidence *evidence, double alpha)
{
    const struct pair_totals *totals = &evidence->totals;
    double count = (double)evidence->count, change = totals->change, boundary = 0;
    if (evidence->scale.logarithmic || evidence->method == METHOD_PAIRED_SIGN) {
        boundary = sqrt(log(count / (alpha * alpha)));
        alpha = 2 * normal_tail(boundary);
    }
    double margin = error_margin((struct error_term){totals->error, count - 1}, alpha);
    if (fabs(change) <= boundary * sqrt((totals->error * totals->error * (count - 1) + change * change) / count))
        margin = fmax(margin, fabs(change));
    return (struct finding){{totals->mean[BASE], totals->mean[CANDIDATE]},
                            totals->scale,
                            {change, change - margin, change + margin},
                            .method = METHOD_PAIRED_MEAN};
}

static bool totals_overrule(const struct result *result, const struct evidence *evidence, const struct finding *typical,
                            const struct finding *total)
{
    struct interval usual = typical->change, sum = total->change;
    if (fmax(usual.low - sum.high, sum.low - usual.high) > log1p(result->threshold))
        return true;
    enum verdict verdict = verdict_of_finding(typical, result);
    if (verdict_is_change(verdict))
        return !have_one_sign(usual.estimate, sum.estimate);
    return verdict_is_change(verdict_of_finding(total, result)) ||
           (verdict == VERDICT_SAME &&
            mean_is_elsewhere(sum.estimate, evidence->totals.error, evidence->count, result->threshold));
}

struct finding paired_finding(const struct result *result, const struct evidence *evidence, double alpha)
{
    struct finding total = read_totals(evidence, alpha);
    if (!evidence->scale.logarithmic) /* where there are zeros, a round has no ratio */
        return total;
    /* Within rounds the ratio is far surer than the candidate's own median, which drift can put on the wrong side. */
    const double *median = result->judgement.median;
    double candidate = median[BASE] * exp(evidence->estimate);
    if (fabs(candidate / median[CANDIDATE] - 1) < 1e-12) /* so that a whole number stays one */
        candidate = median[CANDIDATE];
    struct finding typical = {
        {median[BASE], candidate}, evidence->scale, typical_change(evidence, alpha), .method = evidence->method};
    total.tail_differs = totals_overrule(result, evidence, &typical, &total);
    return total.tail_differs ? total : typical;
}

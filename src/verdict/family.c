#include "verdict/family.h"

#include <math.h>

#include "stats/describe.h"
#include "verdict/evidence.h"

#define WIDE_INTERVAL 1.1

/* With several runs the run is the unit, so each counts alike. */
static void describe_side(struct result *result, enum role side)
{
    struct judgement *judgement = &result->judgement;
    size_t count = result->series[side].count;
    double *medians = xcalloc(count, sizeof *medians);
    for (size_t i = 0; i < count; i++) {
        const struct series *series = result->series[side].items[i];
        medians[i] = series_median(series);
        judgement->mean[side] += series_mean(series) / (double)count;
        judgement->n[side] += series->is_summary ? (series->statistics->n ? series->statistics->n : 1)
                                                 : (int64_t)series->observations.count;
    }
    judgement->median[side] = median_in_place(medians, count);
    free(medians);
}

static bool have_one_sign(double a, double b)
{
    return (a > 0 && b > 0) || (a < 0 && b < 0);
}

static bool side_has_sign_of(const struct result *result, enum role side, double sign)
{
    for (size_t i = 0; i < result->series[side].count; i++) {
        const struct series *series = result->series[side].items[i];
        if (series->is_summary &&
            !(have_one_sign(series->statistics->mean, sign) && have_one_sign(series_median(series), sign)))
            return false;
        for (size_t v = 0; v < series->observations.count; v++)
            if (!have_one_sign(series->observations.items[v].value, sign))
                return false;
    }
    return true;
}

static struct scale choose_scale(const struct result *result)
{
    const double *median = result->judgement.median, *mean = result->judgement.mean;
    double larger = fmax(fabs(median[BASE]), fabs(median[CANDIDATE]));
    double smaller = fmin(fabs(median[BASE]), fabs(median[CANDIDATE]));
    if (!have_one_sign(median[BASE], median[CANDIDATE])) {
        double size = larger > 0 ? larger : fmax(fabs(mean[BASE]), fabs(mean[CANDIDATE]));
        return (struct scale){.unit = size > 0 ? size : 1};
    }
    double log_ratio = log(larger) - log(smaller), sign = median[BASE];
    double logarithmic_mean = log_ratio > 1e-6 ? (larger - smaller) / log_ratio : larger;
    return (struct scale){side_has_sign_of(result, BASE, sign) && side_has_sign_of(result, CANDIDATE, sign),
                          copysign(logarithmic_mean, sign)};
}

static struct evidence gather_evidence(struct result *result, const struct rules *rules)
{
    result->judgement = (struct judgement){0};
    describe_side(result, BASE);
    describe_side(result, CANDIDATE);
    struct evidence evidence = {.scale = choose_scale(result)};
    if (rules->pairing != PAIRING_NONE && paired_evidence(result, rules, &evidence))
        result->judgement.pairs = evidence.count;
    else
        unpaired_evidence(result, rules, &evidence);
    result->judgement.history_discounted = evidence.history_discounted;
    if (evidence.method == METHOD_ALLOWANCE)
        result->judgement.allowance = expm1(error_margin(evidence.allowance, ALPHA));
    return evidence;
}

static struct interval as_ratio(struct interval change)
{
    return (struct interval){exp(change.estimate), exp(change.low), exp(change.high)};
}

static enum verdict verdict_of_change(struct interval change, const struct result *result,
                                      const struct evidence *evidence)
{
    if (evidence->scale.unit < 0) /* a negative value that grows in size falls */
        change = (struct interval){-change.estimate, -change.high, -change.low};
    return verdict_of_ratio(as_ratio(change), result->threshold, result->metric.direction);
}

static struct interval ratio_to_report(struct interval change, const struct judgement *judgement, struct scale scale)
{
    double base = judgement->median[BASE], candidate = judgement->median[CANDIDATE];
    struct interval ratio = as_ratio(change);
    if (!have_one_sign(base, candidate) && base != candidate && change.estimate != 0) {
        if (base == 0)
            return (struct interval){NAN, NAN, NAN};
        double low = 1 + change.low * scale.unit / base, high = 1 + change.high * scale.unit / base;
        ratio = (struct interval){1 + change.estimate * scale.unit / base, fmin(low, high), fmax(low, high)};
        if (candidate == 0) /* what vanished cannot, as a rule, fall further */
            ratio.low = fmax(ratio.low, 0);
    }
    if (!judgement->pairs && base != 0)
        ratio.estimate = candidate / base; /* to the last digit */
    return interval_holding(ratio, ratio.estimate);
}

/* A median is blind to a tail, so the mean must not be clearly elsewhere. One stray value makes a mean about one
 * standard error; among few values that has to count, since it may be all that a tail has shown so far. */
static bool mean_contradicts(enum verdict verdict, const struct evidence *evidence, double threshold)
{
    double errors = fmin(fmax((double)evidence->count / 60, 0.5), 2), mean = evidence->change.mean;
    if (verdict == VERDICT_INCONCLUSIVE || fabs(mean) <= log1p(threshold) + errors * evidence->change.mean_error)
        return false;
    return verdict == VERDICT_SAME || !have_one_sign(mean, evidence->estimate);
}

static void judge_at(struct result *result, const struct evidence *evidence, double alpha)
{
    struct judgement *judgement = &result->judgement;
    struct interval change = evidence->pairs ? paired_interval(evidence, alpha) : unpaired_interval(evidence, alpha);
    judgement->method = evidence->method;
    judgement->tail_differs =
        mean_contradicts(verdict_of_change(change, result, evidence), evidence, result->threshold);
    if (judgement->tail_differs)
        change = interval_holding(change, evidence->change.mean);
    judgement->verdict = verdict_of_change(change, result, evidence);

    if (evidence->pairs && judgement->verdict == VERDICT_INCONCLUSIVE) {
        struct interval mean = paired_mean_interval(evidence, alpha);
        enum verdict verdict = verdict_of_change(mean, result, evidence);
        if (verdict_is_change(verdict)) {
            change = mean;
            judgement->verdict = verdict;
            judgement->method = METHOD_PAIRED_MEAN;
            judgement->tail_differs = true;
        }
    }
    judgement->ratio = ratio_to_report(change, judgement, evidence->scale);
    judgement->confidence = 1 - alpha;
}

/* Benjamini and Hochberg's step-up, with Benjamini and Yekutieli's intervals: the most claims that all hold when each
 * is given the share of alpha that so many claims earn. */
static void control_discoveries(struct result *const *family, const struct evidence *evidence, size_t count,
                                double alpha)
{
    size_t claims = 0, tried = count;
    for (size_t i = 0; i < count; i++)
        claims += verdict_is_change(family[i]->judgement.verdict);
    while (claims && claims < tried) {
        tried = claims;
        for (size_t i = 0; i < count; i++) {
            struct judgement *judgement = &family[i]->judgement;
            if (!verdict_is_change(judgement->verdict))
                continue;
            judge_at(family[i], &evidence[i], alpha * (double)tried / (double)count);
            judgement->held_back = !verdict_is_change(judgement->verdict);
            claims -= judgement->held_back;
        }
    }
}

/* The signs need many rounds to single out one benchmark of many. The sizes of the changes point to it much sooner. */
static bool is_suspect(const struct result *result, struct evidence evidence, size_t count)
{
    if (result->judgement.verdict != VERDICT_INCONCLUSIVE || evidence.method != METHOD_PAIRED_SIGN)
        return false;
    evidence.method = METHOD_PAIRED_T;
    struct interval change = paired_interval(&evidence, fmin(ALPHA, 1 / (double)count));
    return result->judgement.held_back || verdict_is_change(verdict_of_change(change, result, &evidence));
}

/* Where the pairs scatter widely, a small change is nearly a fair coin, and an early streak may point the wrong way.
 * So there a change must also hold at a tenth of the risk. */
static bool is_shaky(struct result result, const struct evidence *evidence, const struct rules *rules)
{
    struct interval ratio = result.judgement.ratio;
    if (!rules->open_ended || !verdict_is_change(result.judgement.verdict) || ratio.high < WIDE_INTERVAL * ratio.low)
        return false;
    judge_at(&result, evidence, rules_alpha(rules) / 10);
    return !verdict_is_change(result.judgement.verdict);
}

double rules_alpha(const struct rules *rules)
{
    return ALPHA / fmax((double)rules->candidates, 1);
}

void judge_family(struct result *const *family, size_t count, const struct rules *rules)
{
    struct evidence *evidence = xcalloc(count + 1, sizeof *evidence);
    double stray = 0;
    for (size_t i = 0; i < count; i++) {
        evidence[i] = gather_evidence(family[i], rules);
        stray = fmax(stray, evidence[i].stray);
    }
    for (size_t i = 0; i < count; i++) {
        evidence[i].stray = stray;
        judge_at(family[i], &evidence[i], rules_alpha(rules));
    }
    control_discoveries(family, evidence, count, rules_alpha(rules));
    for (size_t i = 0; i < count; i++) {
        family[i]->judgement.suspect = count > 1 && is_suspect(family[i], evidence[i], count);
        family[i]->judgement.shaky = is_shaky(*family[i], &evidence[i], rules);
        free(evidence[i].pairs);
    }
    free(evidence);
}

#include "verdict/family.h"

#include <math.h>

#include "stats/describe.h"
#include "verdict/evidence.h"
#include "verdict/stopping.h"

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
    double size = fmax(fabs(mean[BASE]), fabs(mean[CANDIDATE]));
    struct scale scale = scale_between(median, size > 0 ? size : 1);
    scale.logarithmic =
        side_has_sign_of(result, BASE, median[BASE]) && side_has_sign_of(result, CANDIDATE, median[BASE]);
    return scale;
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

static struct interval ratio_to_report(const struct finding *finding)
{
    double base = finding->value[BASE], candidate = finding->value[CANDIDATE], unit = finding->scale.unit;
    struct interval change = finding->change, ratio = as_ratio(change);
    if (!have_one_sign(base, candidate) && base != candidate) {
        if (base == 0)
            return (struct interval){NAN, NAN, NAN};
        double low = 1 + change.low * unit / base, high = 1 + change.high * unit / base;
        ratio = (struct interval){.low = fmin(low, high), .high = fmax(low, high)};
        if (candidate == 0) /* what vanished cannot, as a rule, fall further */
            ratio.low = fmax(ratio.low, 0);
    }
    if (base != 0)
        ratio.estimate = candidate / base; /* to the last digit */
    return interval_holding(ratio, ratio.estimate);
}

/* A median is blind to a tail. So where the means do not bear it out, the interval is stretched to hold their change.
 */
static struct finding unpaired_finding(const struct result *result, const struct evidence *evidence, double alpha)
{
    const double *median = result->judgement.median, *mean = result->judgement.mean;
    struct finding finding = {{median[BASE], median[CANDIDATE]},
                              evidence->scale,
                              unpaired_interval(evidence, alpha),
                              .method = evidence->method};
    enum verdict verdict = verdict_of_finding(&finding, result);
    double change = evidence->change.mean;
    if (verdict_is_change(verdict)) {
        change = scale_apply(evidence->scale, mean[CANDIDATE]) - scale_apply(evidence->scale, mean[BASE]);
        finding.tail_differs = !have_one_sign(change, finding.change.estimate);
    } else if (verdict == VERDICT_SAME) {
        finding.tail_differs =
            mean_is_elsewhere(change, evidence->change.mean_error, evidence->count, result->threshold);
    }
    if (finding.tail_differs)
        finding.change = interval_holding(finding.change, change);
    return finding;
}

static void judge_at(struct result *result, const struct evidence *evidence, double alpha)
{
    struct judgement *judgement = &result->judgement;
    struct finding finding =
        evidence->pairs ? paired_finding(result, evidence, alpha) : unpaired_finding(result, evidence, alpha);
    memcpy(judgement->value, finding.value, sizeof judgement->value);
    judgement->method = finding.method;
    judgement->tail_differs = finding.tail_differs;
    judgement->verdict = verdict_of_finding(&finding, result);
    judgement->ratio = ratio_to_report(&finding);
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

static bool is_change_at(struct result result, const struct evidence *evidence, double alpha)
{
    judge_at(&result, evidence, alpha);
    return verdict_is_change(result.judgement.verdict);
}

/* The bets need many rounds to single out one benchmark of many. Student's t points to it much sooner. */
static bool is_suspect(const struct result *result, struct evidence evidence, size_t count)
{
    if (result->judgement.verdict != VERDICT_INCONCLUSIVE || evidence.method != METHOD_PAIRED_SIGN)
        return false;
    evidence.method = METHOD_PAIRED_T;
    return result->judgement.held_back || is_change_at(*result, &evidence, fmin(ALPHA, 1 / (double)count));
}

/* A gain of which the totals show under half may yet be eaten up by a tail. And an early streak can mislead where the
 * pairs are few or scatter widely, so there a change must also hold at a tenth of the risk. */
static bool is_shaky(const struct result *result, const struct evidence *evidence, const struct rules *rules)
{
    const struct judgement *judgement = &result->judgement;
    if (!rules->open_ended || !evidence->pairs || !verdict_is_change(judgement->verdict))
        return false;
    if (judgement->verdict == VERDICT_BETTER && judgement->method != METHOD_PAIRED_MEAN &&
        fabs(evidence->totals.change) < fabs(evidence->estimate) / 2)
        return true;
    bool is_firm = evidence->count >= MIN_ROUNDS && judgement->ratio.high < WIDE_INTERVAL * judgement->ratio.low;
    return !is_firm && !is_change_at(*result, evidence, rules_alpha(rules) / 10);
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
        family[i]->judgement.shaky = is_shaky(family[i], &evidence[i], rules);
        free(evidence[i].pairs);
    }
    free(evidence);
}

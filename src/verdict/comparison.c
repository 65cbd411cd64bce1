#include "verdict/comparison.h"

#include <math.h>

#include "model/repeatability.h"
#include "verdict/evidence.h"
#include "verdict/explanation.h"
#include "verdict/family.h"
#include "verdict/matching.h"
#include "verdict/noise.h"
#include "verdict/past.h"

/* Whether neither side's runs all came before the other's. */
static bool sides_alternate(const struct selection sides[SIDE_COUNT])
{
    double first[] = {INFINITY, INFINITY}, last[] = {-INFINITY, -INFINITY};
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < sides[side].runs.count; i++) {
            first[side] = fmin(first[side], sides[side].runs.items[i]->time);
            last[side] = fmax(last[side], sides[side].runs.items[i]->time);
        }
    }
    return first[BASE] < last[CANDIDATE] && first[CANDIDATE] < last[BASE];
}

static struct rules rules_of(const struct comparison *comparison)
{
    struct rules rules = {.noise = comparison->settings.noise, .alternating = sides_alternate(comparison->sides)};
    if (comparison->sides[BASE].runs.count > 1 || comparison->sides[CANDIDATE].runs.count > 1)
        return rules;
    const struct run *base = first_run(comparison, BASE), *candidate = first_run(comparison, CANDIDATE);
    if (same_text(base->uuid.text, candidate->uuid.text) && base->id == candidate->id) {
        rules.pairing = PAIRING_BY_EXECUTION;
    } else if (*base->pairing_uuid.text && same_text(base->pairing_uuid.text, candidate->pairing_uuid.text)) {
        rules.pairing = PAIRING_BY_ROUND;
        rules.open_ended = !base->fixed_rounds;
        rules.candidates = base->side_count > 1 ? (size_t)base->side_count - 1 : 1;
    }
    return rules;
}

static void collect_metric_names(const struct selection *side, struct name_set *names)
{
    for (size_t r = 0; r < side->runs.count; r++) {
        const struct run *run = side->runs.items[r];
        for (size_t b = 0; b < run->benchmarks.count; b++)
            for (size_t s = 0; s < run->benchmarks.items[b]->series.count; s++)
                name_set_add(names, run->benchmarks.items[b]->series.items[s]->metric.name);
    }
}

static bool resolve_metric(struct comparison *comparison, struct error *err)
{
    const char *asked = comparison->settings.metric;
    if (!asked)
        return true;
    struct name_set known = {0};
    collect_metric_names(&comparison->sides[BASE], &known);
    collect_metric_names(&comparison->sides[CANDIDATE], &known);
    struct strings meant = metrics_meant(asked, &known);
    comparison->metric = xstrdup(meant.count ? meant.items[0] : asked);
    bool ok = meant.count > 1
                  ? error_input(err, "--metric %s could be %s or %s", asked, meant.items[0], meant.items[1])
                  : meant.count || !known.names.count || error_unknown_name(err, "metric", asked, &known.names);
    strings_free(&meant);
    name_set_free(&known);
    return ok;
}

/* Notes why a metric of one side is not compared. */
static void note_lone_metric(struct comparison *comparison, const struct match *match, enum role side,
                             const struct metric *metric)
{
    char *bare = metric_bare_name(metric->name), *mismatch = NULL;
    const struct series *rival = benchmark_find_event(match->benchmark[!side], metric->name);
    rival = series_has_data(rival) ? rival : benchmark_series_meant(match->benchmark[!side], bare);
    if (series_has_data(rival)) {
        const struct metric *a = side == BASE ? metric : &rival->metric, *b = side == BASE ? &rival->metric : metric;
        mismatch = same_text(a->name, b->name) ? xasprintf("%s in '%s' against '%s'", a->name, a->unit, b->unit)
                                               : xasprintf("%s against %s", a->name, b->name);
    }
    name_set_add(mismatch ? &comparison->mismatches : &comparison->lone_metrics, mismatch ? mismatch : metric->name);
    free(mismatch);
    free(bare);
}

static double threshold_of(const struct comparison *comparison, const struct match *match)
{
    double own = match->benchmark[CANDIDATE]->threshold;
    return !isnan(comparison->settings.threshold) ? comparison->settings.threshold : own > 0 ? own : DEFAULT_THRESHOLD;
}

/* NULL unless both sides have data. */
static struct result *add_result(struct comparison *comparison, struct match *match, const struct metric *metric)
{
    struct result result = {match, *metric, threshold_of(comparison, match),
                            .histories_differ = !same_text(match->benchmark[0]->name, match->benchmark[1]->name)};
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        struct occurrences found = selection_find(&comparison->sides[side], match->benchmark[side]->name);
        for (size_t i = 0; i < found.count; i++) {
            const struct series *series = benchmark_find_event(found.items[i], metric->name);
            if (!series_has_data(series) || !same_text(series->metric.unit, metric->unit))
                continue;
            *PUSH(result.series[side]) = series;
            result.metric.grain = fmax(result.metric.grain, series->metric.grain);
            if (series->metric.direction != DIRECTION_NONE)
                result.metric.direction = series->metric.direction;
        }
    }
    if (!result.series[BASE].count || !result.series[CANDIDATE].count) {
        if (result.series[BASE].count)
            note_lone_metric(comparison, match, BASE, metric);
        result_free(&result);
        return NULL;
    }
    match->result_count++;
    return memcpy(PUSH(comparison->results), &result, sizeof result);
}

/* The one that was asked for, else the base's primary metric, unless the candidate has another that both measured. */
static const char *deciding_metric(const struct comparison *comparison, const struct match *match)
{
    if (comparison->settings.metric)
        return comparison->metric;
    const char *newer = benchmark_primary_metric(match->benchmark[CANDIDATE]);
    bool is_declared = newer && match->benchmark[CANDIDATE]->recipe && match->benchmark[CANDIDATE]->recipe->metric;
    return is_declared && series_has_data(benchmark_find_event(match->benchmark[BASE], newer))
               ? newer
               : benchmark_primary_metric(match->benchmark[BASE]);
}

/* Of several processes, max-rss is only the largest, and a verdict on it would read as one on the whole. */
static bool is_part_of_peak(const struct match *match, const struct series *series)
{
    return same_text(series->metric.name, metric_max_rss.name) && match->benchmark[CANDIDATE]->recipe &&
           series_has_data(benchmark_find_series(match->benchmark[CANDIDATE], metric_peak_memory.name));
}

/* The deciding metric comes first. */
static void add_results(struct comparison *comparison, struct match *match)
{
    const struct benchmark *base = match->benchmark[BASE], *candidate = match->benchmark[CANDIDATE];
    const struct series *deciding = benchmark_find_event(base, deciding_metric(comparison, match));
    match->first_result = comparison->results.count;
    struct result *result = deciding ? add_result(comparison, match, &deciding->metric) : NULL;
    if (result) {
        result->decides = true;
        if (is_part_of_peak(match, deciding) && !caveats_have(&comparison->caveats, CAVEAT_LARGEST_PROCESS))
            caveats_add(&comparison->caveats, CAVEAT_LARGEST_PROCESS, NULL, metric_max_rss.name,
                        "max-rss is only the largest of several processes; --metric peak-memory judges the whole");
        if (comparison->settings.direction != DIRECTION_NONE)
            result->metric.direction = comparison->settings.direction;
    } else if (series_has_data(deciding)) {
        strings_add(&comparison->lost, base->name);
    } else if (!match->wraps_harness) {
        strings_add(&comparison->unjudged, base->name);
    }
    for (size_t i = 0; i < base->series.count; i++)
        if (base->series.items[i] != deciding && !is_part_of_peak(match, base->series.items[i]))
            add_result(comparison, match, &base->series.items[i]->metric);
    for (size_t i = 0; i < candidate->series.count; i++) {
        const struct series *series = candidate->series.items[i];
        if (series_has_data(series) && !series_has_data(benchmark_find_event(base, series->metric.name)))
            note_lone_metric(comparison, match, CANDIDATE, &series->metric);
    }
}

/* In a suite, other benchmarks do not stand in for a harness whose cases lack the metric that it names. */
static bool is_its_own_metric(const struct result *result)
{
    const struct benchmark *process = result->match->benchmark[CANDIDATE];
    const struct run *run = process->run;
    bool is_own = process->recipe && process->recipe->in_suite && process->recipe->metric;
    for (size_t i = 0; is_own && i < run->benchmarks.count; i++)
        is_own = run->benchmarks.items[i]->parent != process || run->benchmarks.items[i]->kind != BENCHMARK_CASE ||
                 !benchmark_find_event(run->benchmarks.items[i], result->metric.name);
    return is_own;
}

/* The process around a harness decides only what the harness does not measure, such as max-rss, and never its time. */
static void choose_deciding(struct comparison *comparison)
{
    struct result *first = comparison->results.items, *end = first + comparison->results.count;
    bool others_decide = false;
    for (struct result *result = first; result < end; result++)
        others_decide |= result->decides && !result->match->wraps_harness;
    const char *metric = NULL;
    for (struct result *result = first; result < end; result++) {
        bool is_wall_time = same_text(result->metric.name, metric_wall_time.name);
        result->decides &=
            !(result->match->wraps_harness && (is_wall_time || (others_decide && !is_its_own_metric(result))));
        if (!result->decides)
            continue;
        *PUSH(comparison->deciding) = result;
        comparison->metrics_differ |= metric && !same_text(metric, result->metric.name);
        metric = metric && !is_wall_time ? metric : result->metric.name;
    }
    if (!comparison->metric) {
        metric = !metric && comparison->matches.count ? deciding_metric(comparison, comparison->matches.items) : metric;
        comparison->metric = xstrdup(metric ? metric : metric_wall_time.name);
    }
    double given = comparison->settings.threshold;
    comparison->threshold = comparison->deciding.count ? comparison->deciding.items[0]->threshold
                            : isnan(given)             ? DEFAULT_THRESHOLD
                                                       : given;
}

/* Simulated counts do not drift, but two shells' environments cost a program's loader a little more or less. Where
 * that is much of the count, the model of any other count stands. */
static void allow_for_simulation(struct comparison *comparison)
{
    double noise = SIMULATED_NOISE;
    for (size_t i = 0; i < comparison->deciding.count; i++) {
        struct result *result = comparison->deciding.items[i];
        if (comparison->rules.pairing || !same_text(result->metric.name, metric_simulated_instructions.name))
            return;
        result->metric.grain = ENVIRONMENT_INSTRUCTIONS;
        noise = fmax(noise, ENVIRONMENT_INSTRUCTIONS / series_median(result->series[BASE].items[0]));
    }
    if (comparison->deciding.count && isnan(comparison->rules.noise) && noise < NOISE_FLOOR &&
        !comparison_spans_machines(comparison))
        comparison->rules.noise = noise;
}

bool comparison_match(struct comparison *comparison, struct error *err)
{
    selection_index(&comparison->sides[BASE]);
    selection_index(&comparison->sides[CANDIDATE]);
    if (!resolve_metric(comparison, err) || !match_benchmarks(comparison, err))
        return false;
    comparison->rules = rules_of(comparison);
    for (size_t i = 0; i < comparison->matches.count; i++)
        add_results(comparison, &comparison->matches.items[i]);
    choose_deciding(comparison);
    allow_for_simulation(comparison);
    return true;
}

bool comparison_wants_history(const struct comparison *comparison)
{
    /* Two sides' own drift says nothing about how their machines differ. */
    return !comparison->rules.pairing && isnan(comparison->rules.noise) && !comparison_spans_machines(comparison);
}

static void tally_verdicts(struct comparison *comparison)
{
    size_t *tally = memset(comparison->tally, 0, sizeof comparison->tally), ratios = 0;
    double log_sum = 0;
    for (size_t i = 0; i < comparison->deciding.count; i++) {
        const struct judgement *judgement = &comparison->deciding.items[i]->judgement;
        tally[judgement->verdict]++;
        if (judgement->median[BASE] > 0 && judgement->ratio.estimate > 0) {
            log_sum += log(judgement->ratio.estimate);
            ratios++;
        }
    }
    comparison->geomean = ratios > 1 && !comparison->metrics_differ ? exp(log_sum / (double)ratios) : NAN;
    comparison->verdict = tally[VERDICT_WORSE]                                  ? VERDICT_WORSE
                          : tally[VERDICT_BETTER]                               ? VERDICT_BETTER
                          : tally[VERDICT_SAME] && !tally[VERDICT_INCONCLUSIVE] ? VERDICT_SAME
                                                                                : VERDICT_INCONCLUSIVE;
}

void comparison_decide(struct comparison *comparison)
{
    learn_from_past(comparison->deciding.items, comparison->deciding.count);
    judge_family(comparison->deciding.items, comparison->deciding.count, &comparison->rules);
    tally_verdicts(comparison);
}

static void withhold_verdicts(struct comparison *comparison)
{
    for (size_t m = 0; m < comparison->matches.count; m++) {
        const struct match *match = &comparison->matches.items[m];
        for (size_t i = fatal_caveat(comparison, match) ? match->result_count : 0; i-- > 0;) {
            struct judgement *judgement = &comparison->results.items[match->first_result + i].judgement;
            judgement->verdict = VERDICT_INCONCLUSIVE;
            judgement->ratio.low = judgement->ratio.high = NAN;
        }
    }
    tally_verdicts(comparison);
}

/* Each of the metrics that do not decide is a family of its own. */
static void judge_other_metrics(struct comparison *comparison)
{
    struct name_set names = {0};
    ARRAY(struct result *) *families = xcalloc(comparison->results.count + 1, sizeof *families);
    for (size_t i = 0; i < comparison->results.count; i++) {
        struct result *result = &comparison->results.items[i];
        if (!result->decides) {
            size_t family = name_set_add(&names, result->metric.name);
            *PUSH(families[family]) = result;
        }
    }
    for (size_t i = 0; i < names.names.count; i++) {
        learn_from_past(families[i].items, families[i].count);
        judge_family(families[i].items, families[i].count, &comparison->rules);
        free(families[i].items);
    }
    free(families);
    name_set_free(&names);
}

void comparison_judge(struct comparison *comparison)
{
    comparison_decide(comparison);
    judge_other_metrics(comparison);
    find_set_up_caveats(comparison);
    find_grave_caveats(comparison);
    withhold_verdicts(comparison);
    for (size_t i = 0; i < comparison->matches.count; i++)
        find_causes(comparison, &comparison->matches.items[i]);
    find_differences(comparison);
    find_caveats(comparison);
    comparison->summary = summary_sentence(comparison);
    comparison->gate_reason = gate_reason(comparison);
}

bool comparison_spans_machines(const struct comparison *comparison)
{
    for (enum role side = BASE; side < SIDE_COUNT; side++)
        for (size_t i = 0; i < comparison->sides[side].runs.count; i++)
            if (!same_text(comparison->sides[side].runs.items[i]->machine, first_run(comparison, BASE)->machine))
                return true;
    return false;
}

void comparison_recall(struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->results.count; i++) {
        struct result *result = &comparison->results.items[i];
        if (result->decides) {
            *PUSH(comparison->deciding) = result;
            comparison->metrics_differ |= !same_text(result->metric.name, comparison->metric);
        }
    }
    tally_verdicts(comparison);
    find_differences(comparison);
}

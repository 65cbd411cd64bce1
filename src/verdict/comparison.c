#include "verdict/comparison.h"

#include <math.h>
#include <string.h>

#include "verdict/matching.h"

static bool check_states(const struct selection *side, struct error *err)
{
    for (size_t i = 0; i < side->runs.count; i++) {
        const struct snapshot *run = &side->runs.items[i];
        long long id = run->id;
        if (same_text(run->state, "failed"))
            return error_input(err, "run %lld failed, so it gives no verdict; `benchdb show %lld` says why", id, id);
        if (same_text(run->state, "running"))
            return error_input(err, "run %lld is still running", id);
    }
    return true;
}

/* Whether neither side's runs all came before the other's. */
static bool sides_alternate(const struct selection sides[SIDE_COUNT])
{
    double first[] = {INFINITY, INFINITY}, last[] = {-INFINITY, -INFINITY};
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < sides[side].runs.count; i++) {
            first[side] = fmin(first[side], sides[side].runs.items[i].time);
            last[side] = fmax(last[side], sides[side].runs.items[i].time);
        }
    }
    return first[BASE] < last[CANDIDATE] && first[CANDIDATE] < last[BASE];
}

static struct rules rules_of(const struct comparison *comparison)
{
    struct rules rules = {.threshold = comparison->settings.threshold,
                          .noise = comparison->settings.noise,
                          .alternating = sides_alternate(comparison->sides)};
    if (comparison->sides[BASE].runs.count > 1 || comparison->sides[CANDIDATE].runs.count > 1)
        return rules;
    const struct snapshot *base = first_run(comparison, BASE), *candidate = first_run(comparison, CANDIDATE);
    if (base->id == candidate->id) {
        rules.pairing = PAIRING_BY_EXECUTION;
    } else if (base->pairing_uuid && same_text(base->pairing_uuid, candidate->pairing_uuid)) {
        rules.pairing = PAIRING_BY_ROUND;
        rules.open_ended = !base->fixed_rounds;
        rules.candidates = (size_t)base->side_count - 1;
    }
    return rules;
}

static void collect_metric_names(const struct selection *side, struct name_set *names)
{
    for (size_t r = 0; r < side->runs.count; r++) {
        const struct snapshot *run = &side->runs.items[r];
        for (size_t b = 0; b < run->benchmarks.count; b++)
            for (size_t s = 0; s < run->benchmarks.items[b].series.count; s++)
                name_set_add(names, run->benchmarks.items[b].series.items[s].metric.name);
    }
}

static bool resolve_metric(struct comparison *comparison, struct error *err)
{
    const char *asked = comparison->settings.metric;
    if (!asked) {
        comparison->metric = xstrdup(metric_wall_time.name);
        return true;
    }
    struct name_set known = {0};
    collect_metric_names(&comparison->sides[BASE], &known);
    collect_metric_names(&comparison->sides[CANDIDATE], &known);
    bool ok = true, exact = name_set_find(&known, asked) != NAME_ABSENT || !known.names.count;
    const char *found = exact ? asked : NULL;
    for (size_t i = 0; ok && !exact && i < known.names.count; i++) {
        const char *name = known.names.items[i];
        if (metric_is_variant(name, asked)) {
            ok = !found || error_input(err, "--metric %s could be %s or %s", asked, found, name);
            found = name;
        }
    }
    ok = ok && (found || error_unknown_name(err, "metric", asked, &known.names));
    comparison->metric = xstrdup(found);
    name_set_free(&known);
    return ok;
}

/* The name without perf's modifiers. The caller frees it. */
static char *bare_metric(const char *name)
{
    const char *colon = strrchr(name, ':'), *slash = strrchr(name, '/');
    char *bare = xstrndup(name, colon ? (size_t)(colon - name) : slash ? (size_t)(slash - name) + 1 : strlen(name));
    if (!metric_is_variant(name, bare))
        replace_text(&bare, name);
    return bare;
}

/* Notes why a metric of one side is not compared. */
static void note_lone_metric(struct comparison *comparison, const struct match *match, enum role side,
                             const struct metric *metric)
{
    const struct snapshot_benchmark *other = match->benchmark[!side];
    char *bare = bare_metric(metric->name), *mismatch = NULL;
    for (size_t i = 0; !mismatch && i < other->series.count; i++) {
        const struct metric *rival = &other->series.items[i].metric;
        const struct metric *a = side == BASE ? metric : rival, *b = side == BASE ? rival : metric;
        if (!snapshot_series_has_data(&other->series.items[i]))
            continue;
        if (strcmp(a->name, b->name) == 0)
            mismatch = xasprintf("%s in '%s' against '%s'", a->name, a->unit, b->unit);
        else if (metric_is_variant(rival->name, bare))
            mismatch = xasprintf("%s against %s", a->name, b->name);
    }
    name_set_add(mismatch ? &comparison->mismatches : &comparison->lone_metrics, mismatch ? mismatch : metric->name);
    free(mismatch);
    free(bare);
}

static struct contrast contrast_of(const struct comparison *comparison, const struct match *match,
                                   const struct metric *metric)
{
    struct contrast contrast = {.metric = *metric, .histories_differ = !same_text(match->name[0], match->name[1])};
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < comparison->sides[side].runs.count; i++) {
            const struct snapshot *run = &comparison->sides[side].runs.items[i];
            const struct snapshot_series *series =
                snapshot_find_series(snapshot_find_benchmark(run, match->name[side]), metric->name);
            if (!snapshot_series_has_data(series) || !same_text(series->metric.unit, metric->unit))
                continue;
            *PUSH(contrast.runs[side]) = series;
            if (series->metric.direction != DIRECTION_NONE)
                contrast.metric.direction = series->metric.direction;
        }
    }
    if (comparison->settings.direction != DIRECTION_NONE && same_text(metric->name, comparison->metric))
        contrast.metric.direction = comparison->settings.direction;
    return contrast;
}

static bool add_result(struct comparison *comparison, struct match *match, const struct metric *metric)
{
    struct contrast contrast = contrast_of(comparison, match, metric);
    if (!contrast.runs[BASE].count || !contrast.runs[CANDIDATE].count) {
        if (contrast.runs[BASE].count)
            note_lone_metric(comparison, match, BASE, metric);
        contrast_free(&contrast);
        return false;
    }
    *PUSH(comparison->results) = (struct result){.match = match, .contrast = contrast};
    match->result_count++;
    return true;
}

/* The deciding metric comes first. */
static void add_results(struct comparison *comparison, struct match *match)
{
    const struct snapshot_benchmark *base = match->benchmark[BASE], *candidate = match->benchmark[CANDIDATE];
    const struct snapshot_series *deciding = snapshot_find_series(base, comparison->metric);
    match->first_result = comparison->results.count;
    if (!deciding || !add_result(comparison, match, &deciding->metric)) {
        if (snapshot_series_has_data(deciding))
            strings_add(&comparison->lost, match->name[BASE]);
        else if (!match->wraps_harness)
            strings_add(&comparison->unjudged, match->name[BASE]);
    }
    for (size_t i = 0; i < base->series.count; i++)
        if (!same_text(base->series.items[i].metric.name, comparison->metric))
            add_result(comparison, match, &base->series.items[i].metric);
    for (size_t i = 0; i < candidate->series.count; i++) {
        const struct snapshot_series *series = &candidate->series.items[i];
        if (snapshot_series_has_data(series) &&
            !snapshot_series_has_data(snapshot_find_series(base, series->metric.name)))
            note_lone_metric(comparison, match, CANDIDATE, &series->metric);
    }
}

/* The process around a harness decides only what the harness does not measure, such as max-rss, and never its time. */
static void choose_deciding(struct comparison *comparison)
{
    bool process_may_decide = !same_text(comparison->metric, metric_wall_time.name);
    for (int pass = 0; pass <= process_may_decide && !comparison->deciding.count; pass++) {
        for (size_t i = 0; i < comparison->results.count; i++) {
            struct result *result = &comparison->results.items[i];
            result->decides =
                same_text(result->contrast.metric.name, comparison->metric) && result->match->wraps_harness == pass;
            if (result->decides)
                *PUSH(comparison->deciding) = &result->contrast;
        }
    }
}

bool comparison_match(struct comparison *comparison, struct error *err)
{
    if (!check_states(&comparison->sides[BASE], err) || !check_states(&comparison->sides[CANDIDATE], err) ||
        !resolve_metric(comparison, err) || !match_benchmarks(comparison, err))
        return false;
    comparison->rules = rules_of(comparison);
    for (size_t i = 0; i < comparison->matches.count; i++)
        add_results(comparison, &comparison->matches.items[i]);
    choose_deciding(comparison);
    return true;
}

/* Each of the metrics that do not decide is a family of its own. */
static void judge_other_metrics(struct comparison *comparison)
{
    struct name_set names = {0};
    struct family {
        ARRAY(struct contrast *) members;
    } *families = xcalloc(comparison->results.count + 1, sizeof *families);
    for (size_t i = 0; i < comparison->results.count; i++) {
        struct result *result = &comparison->results.items[i];
        if (!result->decides) {
            struct family *family = &families[name_set_add(&names, result->contrast.metric.name)];
            *PUSH(family->members) = &result->contrast;
        }
    }
    for (size_t i = 0; i < names.names.count; i++) {
        judge_family(families[i].members.items, families[i].members.count, &comparison->rules);
        free(families[i].members.items);
    }
    free(families);
    name_set_free(&names);
}

void comparison_judge(struct comparison *comparison)
{
    judge_family(comparison->deciding.items, comparison->deciding.count, &comparison->rules);
    judge_other_metrics(comparison);

    size_t *tally = comparison->tally, ratios = 0;
    double log_sum = 0;
    for (size_t i = 0; i < comparison->deciding.count; i++) {
        const struct outcome *outcome = &comparison->deciding.items[i]->outcome;
        tally[outcome->verdict]++;
        if (outcome->median[BASE] > 0 && outcome->ratio.estimate > 0) {
            log_sum += log(outcome->ratio.estimate);
            ratios++;
        }
    }
    comparison->geomean = ratios > 1 ? exp(log_sum / (double)ratios) : NAN;
    comparison->verdict = tally[VERDICT_WORSE]                                  ? VERDICT_WORSE
                          : tally[VERDICT_BETTER]                               ? VERDICT_BETTER
                          : tally[VERDICT_SAME] && !tally[VERDICT_INCONCLUSIVE] ? VERDICT_SAME
                                                                                : VERDICT_INCONCLUSIVE;
}

bool comparison_trips_gate(const struct comparison *comparison)
{
    const struct comparison_settings *settings = &comparison->settings;
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (comparison->tally[verdict] && (settings->fail_on & 1U << verdict))
            return true;
    return settings->fail_on && (!comparison->deciding.count || (comparison->lost.count && !settings->allow_missing));
}

bool comparison_spans_machines(const struct comparison *comparison)
{
    for (enum role side = BASE; side < SIDE_COUNT; side++)
        for (size_t i = 0; i < comparison->sides[side].runs.count; i++)
            if (!same_text(comparison->sides[side].runs.items[i].machine, first_run(comparison, BASE)->machine))
                return true;
    return false;
}

void comparison_free(struct comparison *comparison)
{
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < comparison->sides[side].runs.count; i++)
            snapshot_free(&comparison->sides[side].runs.items[i]);
        free(comparison->sides[side].runs.items);
    }
    for (size_t i = 0; i < comparison->results.count; i++)
        contrast_free(&comparison->results.items[i].contrast);
    free(comparison->metric);
    free(comparison->matches.items);
    free(comparison->results.items);
    free(comparison->deciding.items);
    strings_free(&comparison->lost);
    strings_free(&comparison->added);
    strings_free(&comparison->unjudged);
    name_set_free(&comparison->lone_metrics);
    name_set_free(&comparison->mismatches);
    *comparison = (struct comparison){0};
}

#include "cli/verdict_options.h"

#include <math.h>

#include "stats/drift.h"
#include "output/comparison.h"
#include "store/past_medians.h"
#include "store/run_reader.h"
#include "store/comparisons.h"

#define FIELD(name) offsetof(struct judging_options, name)

struct judging_options judging_defaults(void)
{
    return (struct judging_options){
        .settings = {.direction = DIRECTION_NONE, .threshold = DEFAULT_THRESHOLD, .noise = NAN}};
}

struct option_group judging_option_group(struct judging_options *options)
{
    static const struct option_spec specs[] = {
        {"metric", .kind = OPTION_TEXT, FIELD(settings.metric), "NAME", "The metric that decides (default wall-time)"},
        {"direction", .kind = OPTION_CHOICE, FIELD(settings.direction), "WAY",
         "Which is better in the metric that decides, lower or higher (default: as recorded, else lower)",
         .choices = direction_choices},
        {"threshold", .kind = OPTION_PERCENT, FIELD(settings.threshold), "PCT",
         "The smallest change that matters (default 1%)", 0, 1000},
        {0},
    };
    return (struct option_group){"Verdict:", specs, options};
}

struct option_group gate_option_group(struct judging_options *options)
{
    static const struct option_spec specs[] = {
        {"fail-on", .kind = OPTION_TEXT, FIELD(fail_on), "VERDICTS",
         "Exit 1 on `worse` or on `worse,inconclusive`, and if a benchmark was lost or none was compared"},
        {"allow-missing", .kind = OPTION_FLAG, FIELD(settings.allow_missing), NULL,
         "A benchmark that only the base has does not trip the gate"},
        {"all", .kind = OPTION_FLAG, FIELD(every_metric), NULL, "Show every metric of a suite, changed or not"},
        {0},
    };
    return (struct option_group){"Gate and output:", specs, options};
}

bool parse_fail_on(const char *list, unsigned *fail_on, struct error *err)
{
    if (!list)
        return true;
    struct strings asked = {0};
    struct name_set verdicts = {0};
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        name_set_add(&verdicts, verdict_name(verdict));
    strings_split(&asked, list, ',');
    bool ok = true;
    for (size_t i = 0; ok && i < asked.count; i++) {
        size_t verdict = name_set_find(&verdicts, asked.items[i]);
        if (verdict < VERDICT_COUNT)
            *fail_on |= 1U << verdict;
        else
            ok = error_unknown_name(err, "verdict", asked.items[i], &verdicts.names) || error_prefix(err, "--fail-on");
    }
    strings_free(&asked);
    name_set_free(&verdicts);
    return ok;
}

bool check_gate_options(struct judging_options *options, struct error *err)
{
    return parse_fail_on(options->fail_on, &options->settings.fail_on, err);
}

/* The ids of those sides' runs as a JSON array. The caller frees it. */
static char *run_list(const struct selection *sides, size_t side_count)
{
    struct buffer list = {0};
    for (size_t side = 0; side < side_count; side++)
        for (size_t i = 0; i < sides[side].runs.count; i++)
            buffer_printf(&list, "%c%lld", list.length ? ',' : '[', (long long)sides[side].runs.items[i].id);
    buffer_add_char(&list, ']');
    return buffer_take(&list);
}

static bool load_histories(struct store *store, struct comparison *comparison, struct error *err)
{
    /* Two sides' own drift says nothing about how their machines differ. */
    if (comparison->rules.pairing || !isnan(comparison->rules.noise) || comparison_spans_machines(comparison))
        return true;
    char *compared = run_list(comparison->sides, SIDE_COUNT);
    struct past_runs *past = past_runs_start(store, first_run(comparison, BASE)->machine, compared);
    bool ok = true;
    for (size_t i = 0; ok && i < comparison->results.count; i++) {
        struct result *result = &comparison->results.items[i];
        struct contrast *contrast = &result->contrast;
        for (enum role side = BASE; ok && side <= (contrast->histories_differ ? CANDIDATE : BASE); side++) {
            struct past_series series = {result->match->benchmark[side]->id, contrast->runs[side].items[0]->metric_id,
                                         DRIFT_MAX_RUNS};
            contrast->history[side].items = xcalloc(series.most, sizeof(double));
            ok = past_runs_medians(past, &series, contrast->history[side].items, &contrast->history[side].count, err);
        }
    }
    past_runs_free(past);
    free(compared);
    return ok;
}

bool judge_stored_runs(struct store *store, const struct chosen_runs sides[SIDE_COUNT],
                       const struct comparison_settings *settings, struct comparison *comparison, struct error *err)
{
    *comparison = (struct comparison){.settings = *settings};
    if (!store_begin_reading(store, err))
        return false;
    bool ok = true;
    for (enum role side = BASE; side < SIDE_COUNT; side++) {
        comparison->sides[side].benchmark = sides[side].benchmark;
        for (size_t i = 0; ok && i < sides[side].ids.count; i++)
            ok = store_load_snapshot(store, sides[side].ids.items[i], PUSH(comparison->sides[side].runs), err);
    }
    ok = ok && comparison_match(comparison, err) && load_histories(store, comparison, err);
    if (!store_end(store, ok, err))
        return false;
    comparison_judge(comparison);
    return true;
}

static struct stored_result result_to_store(const struct result *result)
{
    const struct outcome *outcome = &result->contrast.outcome;
    return (struct stored_result){.base_benchmark_id = result->match->benchmark[BASE]->id,
                                  .benchmark_id = result->match->benchmark[CANDIDATE]->id,
                                  .metric_id = result->contrast.runs[CANDIDATE].items[0]->metric_id,
                                  .n_base = outcome->n[BASE],
                                  .n_candidate = outcome->n[CANDIDATE],
                                  .base = outcome->median[BASE],
                                  .candidate = outcome->median[CANDIDATE],
                                  .ratio = outcome->ratio.estimate,
                                  .ratio_low = outcome->ratio.low,
                                  .ratio_high = outcome->ratio.high,
                                  .method = method_name(outcome->method),
                                  .verdict = verdict_name(outcome->verdict)};
}

static bool store_verdict(struct store *store, const struct comparison *comparison, struct error *err)
{
    struct findings findings = findings_of(comparison, 'B');
    struct stored_result *results = xcalloc(comparison->results.count + 1, sizeof *results);
    for (size_t i = 0; i < comparison->results.count; i++)
        results[i] = result_to_store(&comparison->results.items[i]);
    struct stored_caveat *caveats = xcalloc(findings.caveats.count + 1, sizeof *caveats);
    for (size_t i = 0; i < findings.caveats.count; i++)
        caveats[i] = (struct stored_caveat){findings.caveats.items[i].kind, findings.caveats.items[i].message};
    char *base = run_list(&comparison->sides[BASE], 1), *candidate = run_list(&comparison->sides[CANDIDATE], 1);

    struct stored_comparison stored = {.base_runs = base,
                                       .candidate_runs = candidate,
                                       .deciding_metric = comparison->metric,
                                       .summary = findings.summary,
                                       .threshold = comparison->settings.threshold,
                                       .noise = comparison->settings.noise,
                                       .results = results,
                                       .result_count = comparison->results.count,
                                       .caveats = caveats,
                                       .caveat_count = findings.caveats.count};
    bool ok = store_save_comparison(store, &stored, err);
    free(base);
    free(candidate);
    free(caveats);
    free(results);
    findings_free(&findings);
    return ok;
}

bool store_verdicts(struct store *store, const struct comparison *comparisons, size_t count, struct error *err)
{
    for (size_t i = 0; i < count && store_is_writable(store); i++)
        if (comparisons[i].results.count && !store_verdict(store, &comparisons[i], err))
            return error_prefix(err, "storing the verdict");
    return true;
}

static const char *gate_reason(const struct comparison *comparison)
{
    for (enum verdict verdict = VERDICT_COUNT; verdict-- > 0;)
        if (comparison->tally[verdict] && (comparison->settings.fail_on & 1U << verdict))
            return verdict_name(verdict);
    return comparison->deciding.count ? "a benchmark is missing" : "nothing was compared";
}

bool deliver_verdicts(struct invocation *call, struct store *store, const struct comparison *comparisons, size_t count,
                      const struct judging_options *options, struct error *err)
{
    struct findings *findings = xcalloc(count, sizeof *findings);
    for (size_t i = 0; i < count; i++)
        findings[i] = findings_of(&comparisons[i], (char)('B' + i));
    print_findings(stdout, call->format, findings, count, options->every_metric);
    fflush(stdout); /* before the messages, and before any wait for the lock */
    for (size_t i = 0; i < count; i++) {
        /* A table has no place for them. */
        for (size_t c = 0; call->format == FORMAT_CSV && c < findings[i].caveats.count; c++)
            notice("%s: %s", findings[i].caveats.items[c].kind, findings[i].caveats.items[c].message);
        if (comparison_trips_gate(&comparisons[i])) {
            notice("the gate tripped for %c: %s", findings[i].letter, gate_reason(&comparisons[i]));
            call->gate_tripped = true;
        }
        findings_free(&findings[i]);
    }
    free(findings);
    return store_verdicts(store, comparisons, count, err);
}

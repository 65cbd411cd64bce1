/* Why a verdict may mislead, and what to do about it. The gravest come first. */
#include <math.h>

#include "base/buffer.h"
#include "base/number.h"
#include "model/repeatability.h"
#include "model/together.h"
#include "verdict/explanation.h"
#include "verdict/stopping.h"

#define NAMES_SHOWN 5

#define add(comparison, kind, ...) caveats_add(&(comparison)->caveats, kind, NULL, NULL, __VA_ARGS__)

/* "LEAD: a, b and 3 more", unless there are no names. */
static void add_list(struct comparison *comparison, enum caveat_kind kind, const char *lead,
                     const struct strings *names)
{
    if (!names->count)
        return;
    struct buffer list = {0};
    for (size_t i = 0; i < names->count && i < NAMES_SHOWN; i++)
        buffer_printf(&list, "%s%s", i ? ", " : "", names->items[i]);
    if (names->count > NAMES_SHOWN)
        buffer_printf(&list, " and %zu more", names->count - NAMES_SHOWN);
    add(comparison, kind, "%s: %s", lead, buffer_text(&list));
    buffer_free(&list);
}

static void add_what_was_not_compared(struct comparison *comparison)
{
    const struct comparison_settings *settings = &comparison->settings;
    bool trips = settings->fail_on && !settings->allow_missing;
    add_list(comparison, CAVEAT_MISSING_BENCHMARK,
             trips ? "measured only for the base (--allow-missing lets the gate pass)" : "measured only for the base",
             &comparison->lost);
    add_list(comparison, CAVEAT_NEW_BENCHMARK, "measured only for the candidate", &comparison->added);
    if (comparison->deciding.count)
        add_list(comparison, CAVEAT_NOT_JUDGED, "the base lacks the deciding metric", &comparison->unjudged);
    add_list(comparison, CAVEAT_DIFFERENT_MODIFIERS, "not compared, since they measure different things",
             &comparison->mismatches.names);
    add_list(comparison, CAVEAT_MISSING_METRIC, "measured on one side only", &comparison->lone_metrics.names);
}

static void add_assumed_directions(struct comparison *comparison)
{
    struct name_set metrics = {0};
    for (size_t i = 0; i < comparison->results.count; i++) {
        const struct result *result = &comparison->results.items[i];
        if (result->metric.direction == DIRECTION_NONE && verdict_is_change(result->judgement.verdict))
            name_set_add(&metrics, result->metric.name);
    }
    add_list(comparison, CAVEAT_NO_DIRECTION,
             "lower is taken to be better (if not, give --metric NAME --direction higher)", &metrics.names);
    name_set_free(&metrics);
}

static bool same_from(const struct strings *a, const struct strings *b, size_t first)
{
    bool same = a->count == b->count;
    for (size_t i = first; same && i < a->count; i++)
        same = same_text(a->items[i], b->items[i]);
    return same;
}

/* Modules, plugins and data files are not in a fingerprint. They are alike too where one command ran twice in one tree.
 * Revisions were built by benchdb, so there nothing was forgotten. */
static bool hides_nothing(const struct match *match)
{
    const struct benchmark *a = match->benchmark[BASE], *b = match->benchmark[CANDIDATE];
    bool in_turns =
        a->run->pairing_side && memcmp(&a->run->pairing_uuid, &b->run->pairing_uuid, sizeof(struct uuid)) == 0;
    if (in_turns && (!same_text(a->run->git_commit, b->run->git_commit) || a->run->git_dirty != b->run->git_dirty))
        return false;
    return fingerprint_is_whole(&a->fingerprint) || (in_turns && same_text(a->recipe->command, b->recipe->command));
}

static bool ran_the_same(const struct match *match)
{
    const struct recipe *a = match->benchmark[BASE]->recipe, *b = match->benchmark[CANDIDATE]->recipe;
    return a && b &&
           fingerprints_match(&match->benchmark[BASE]->fingerprint, &match->benchmark[CANDIDATE]->fingerprint) &&
           (a->words.count ? same_from(&a->words, &b->words, 1) : same_text(a->command, b->command)) &&
           same_from(&a->environment, &b->environment, 0) && same_text(a->cpus, b->cpus) &&
           same_text(a->setup, b->setup) && same_text(a->prepare, b->prepare) && hides_nothing(match);
}

static bool all_ran_the_same(const struct comparison *comparison)
{
    size_t processes = 0, same = 0;
    for (size_t i = 0; i < comparison->matches.count; i++) {
        processes += comparison->matches.items[i].benchmark[BASE]->kind == BENCHMARK_PROCESS;
        same += ran_the_same(&comparison->matches.items[i]);
    }
    return same && same == processes;
}

static void add_not_together(struct comparison *comparison)
{
    const struct run *stray = NULL;
    for (enum role side = BASE; side < SIDE_COUNT; side++)
        for (size_t i = 0; i < comparison->sides[side].runs.count; i++)
            if (run_was_together(comparison->sides[side].runs.items[i]))
                stray = comparison->sides[side].runs.items[i];
    if (stray && !comparison->rules.pairing)
        add(comparison, CAVEAT_NOT_TOGETHER,
            "run %lld shared a CPU with the other sides of its `ab --together`, and compares only with one of those",
            (long long)stray->id);
}

void find_set_up_caveats(struct comparison *comparison)
{
    add_not_together(comparison);
    const struct run *base = first_run(comparison, BASE), *candidate = first_run(comparison, CANDIDATE);
    bool same_pick = same_text(comparison->sides[BASE].benchmark, comparison->sides[CANDIDATE].benchmark);
    if (comparison_spans_machines(comparison))
        add(comparison, CAVEAT_DIFFERENT_MACHINES,
            "the runs come from different machines, so this compares the machines too");
    if (base->id == candidate->id && same_pick)
        add(comparison, CAVEAT_SAME_RUN, "both sides are run %lld", (long long)base->id);
    else if (base->id == candidate->id && comparison->deciding.count && comparison->deciding.items[0]->judgement.pairs)
        add(comparison, CAVEAT_FIXED_ORDER,
            "the two always ran in the same order in one process, so the later may gain from warm caches or pay for "
            "the earlier; swap them to check");
    else if (base->id != candidate->id && !comparison->sides[BASE].benchmark && all_ran_the_same(comparison))
        add(comparison, CAVEAT_SAME_EXECUTABLE,
            "both sides ran the very same executable, libraries, scripts, inputs and arguments; was a rebuild "
            "forgotten?");
}

static bool bears_on(const struct caveat *caveat, const struct comparison *comparison)
{
    unsigned bearing = caveat_bearings[caveat->kind];
    return !(bearing & BEARS_NEVER) &&
           !(bearing & BEARS_IF_DECIDING && !same_text(caveat->metric, comparison->metric)) &&
           !(bearing & BEARS_IF_UNPAIRED && (comparison->rules.pairing || comparison->deciding.count > 1));
}

/* The first of each kind; `show` has the rest. */
static void add_caveats_of_runs(struct comparison *comparison, const struct selection *side)
{
    for (size_t r = 0; r < side->runs.count; r++) {
        const struct run *run = side->runs.items[r];
        if (run->state == RUN_INTERRUPTED && !caveats_have(&comparison->caveats, CAVEAT_INTERRUPTED))
            add(comparison, CAVEAT_INTERRUPTED, "run %lld was cut short; this is the verdict so far",
                (long long)run->id);
        for (size_t i = 0; i < run->caveats.count; i++) {
            const struct caveat *caveat = &run->caveats.items[i];
            bool is_about_side =
                !side->benchmark || !caveat->benchmark || same_text(caveat->benchmark, side->benchmark);
            if (is_about_side && bears_on(caveat, comparison) && !caveats_have(&comparison->caveats, caveat->kind))
                caveats_add(&comparison->caveats, caveat->kind, caveat->benchmark, NULL, "run %lld: %s",
                            (long long)run->id, caveat->message);
        }
    }
}

static void add_unpaired(struct comparison *comparison)
{
    const struct judgement *assumed = NULL;
    bool unsettled = false, discounted = false;
    for (size_t i = 0; i < comparison->deciding.count; i++) {
        const struct judgement *judgement = &comparison->deciding.items[i]->judgement;
        if (!assumed && (judgement->method == METHOD_ALLOWANCE || judgement->method == METHOD_WELCH))
            assumed = judgement;
        discounted = discounted || (judgement->history_discounted && verdict_is_change(judgement->verdict));
        unsettled = unsettled || (!judgement->pairs && judgement->verdict == VERDICT_INCONCLUSIVE);
    }
    const char *command = comparison->settling_command
                              ? comparison->settling_command
                              : "measure both versions in turns; `benchdb ab --help` shows how";
    if (comparison->rules.pairing == PAIRING_BY_ROUND && assumed)
        add(comparison, CAVEAT_UNPAIRED, "a single round cannot be judged in pairs; use -r 3 or more");
    else if (assumed && assumed->method == METHOD_WELCH)
        add(comparison, CAVEAT_UNPAIRED, "recorded apart, and the machine's drift is ignored. To be sure: %s", command);
    else if (assumed)
        add(comparison, CAVEAT_UNPAIRED, "recorded apart, so a drift of %.2g%% is allowed for. Sharper: %s",
            100 * assumed->allowance, command);
    else if (discounted)
        add(comparison, CAVEAT_UNPAIRED,
            "the history's large moves are taken for real changes, not drift. To be sure: %s", command);
    else if (unsettled)
        add(comparison, CAVEAT_INCONCLUSIVE, "the drift between runs hides a smaller change. To settle it: %s",
            command);
}

static void add_rounds_needed(struct comparison *comparison, const struct judgement *judgement)
{
    double threshold = comparison->threshold, rounds = rounds_to_settle(judgement, threshold);
    const char *more = comparison->rules.open_ended                    ? "--max-time"
                       : run_was_together(first_run(comparison, BASE)) ? "--max-time or -r"
                                                                       : "-r";
    double widest = fmax(judgement->ratio.high, 1 / judgement->ratio.low);
    if (isfinite(rounds))
        add(comparison, CAVEAT_INCONCLUSIVE, "about %.0f rounds should settle it: raise %s, or quieten the machine",
            rounds, more);
    else if (widest > 1 && widest < 2)
        add(comparison, CAVEAT_INCONCLUSIVE, "more rounds (%s) may settle it; with --threshold %g it is the same", more,
            ceil(1000 * (widest - 1)) / 10);
    else
        add(comparison, CAVEAT_INCONCLUSIVE, "more rounds may settle it: raise %s", more);
}

static void add_doubts(struct comparison *comparison)
{
    struct strings tails = {0}, held = {0};
    const struct judgement *unsettled = NULL, *brief = NULL;
    for (size_t i = 0; i < comparison->results.count; i++) {
        const struct result *result = &comparison->results.items[i];
        const struct judgement *judgement = &result->judgement;
        if (!result->decides || fatal_caveat(comparison, result->match))
            continue;
        if (judgement->held_back)
            strings_add(&held, result->match->title);
        if (judgement->tail_differs && (verdict_is_change(judgement->verdict) || comparison->deciding.count == 1))
            strings_add(&tails, result->match->title);
        if (judgement->pairs && judgement->verdict == VERDICT_INCONCLUSIVE)
            unsettled = judgement;
        if (judgement->pairs && judgement->pairs < ROUNDS_TO_SEE_A_TAIL &&
            !same_text(result->metric.name, metric_simulated_instructions.name) &&
            (judgement->verdict == VERDICT_SAME || judgement->verdict == VERDICT_BETTER))
            brief = judgement;
    }
    if (tails.count && comparison->deciding.count == 1) {
        const struct result *sole = comparison->deciding.items[0];
        const double *mean = sole->judgement.pairs ? sole->judgement.value : sole->judgement.mean;
        add(comparison, CAVEAT_TAIL,
            "some executions are far from the typical one: the means are %s for A and %s for %c",
            scaled_number(mean[BASE], sole->metric.unit).text, scaled_number(mean[CANDIDATE], sole->metric.unit).text,
            comparison->letter);
    } else {
        add_list(comparison, CAVEAT_TAIL, "judged by their totals, since some executions are far from the typical one",
                 &tails);
    }
    add_list(comparison, CAVEAT_MANY_BENCHMARKS, "may be chance among so many; measure these alone", &held);
    if (unsettled && comparison->deciding.count == 1)
        add_rounds_needed(comparison, unsettled);
    else if (unsettled)
        add(comparison, CAVEAT_INCONCLUSIVE,
            "more rounds (--max-time or -r) or a wider --threshold would settle more of them");
    if (brief && !caveats_have(&comparison->caveats, CAVEAT_SAME_RUN))
        add(comparison, CAVEAT_FEW_ROUNDS, "%zu rounds can miss an occasional slow execution; %d would be safe",
            brief->pairs, ROUNDS_TO_SEE_A_TAIL);
    strings_free(&tails);
    strings_free(&held);
}

void find_caveats(struct comparison *comparison)
{
    add_assumed_directions(comparison);
    add_what_was_not_compared(comparison);
    add_caveats_of_runs(comparison, &comparison->sides[BASE]);
    add_caveats_of_runs(comparison, &comparison->sides[CANDIDATE]);
    add_doubts(comparison);
    if (!caveats_have(&comparison->caveats, CAVEAT_NOT_TOGETHER))
        add_unpaired(comparison);
}

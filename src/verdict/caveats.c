/* Why a verdict may mislead, and what to do about it. The gravest come first. */
#include <math.h>

#include "verdict/stopping.h"
#include "base/escape.h"
#include "output/comparison.h"

#define NAMES_SHOWN 5

PRINTF_LIKE(3) static void add(struct findings *findings, const char *kind, const char *format, ...)
{
    struct buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    *PUSH(findings->caveats) = (struct finding_caveat){kind, buffer_take(&message)};
}

/* "LEAD: a, b and 3 more", unless there are no names. */
static void add_list(struct findings *findings, const char *kind, const char *lead, const struct strings *names)
{
    if (!names->count)
        return;
    struct buffer list = {0};
    for (size_t i = 0; i < names->count && i < NAMES_SHOWN; i++)
        buffer_printf(&list, "%s%s", i ? ", " : "", names->items[i]);
    if (names->count > NAMES_SHOWN)
        buffer_printf(&list, " and %zu more", names->count - NAMES_SHOWN);
    add(findings, kind, "%s: %s", lead, buffer_text(&list));
    buffer_free(&list);
}

static void add_what_was_not_compared(struct findings *findings)
{
    const struct comparison *comparison = findings->comparison;
    const struct comparison_settings *settings = &comparison->settings;
    bool trips = settings->fail_on && !settings->allow_missing;
    add_list(findings, "missing_benchmark",
             trips ? "measured only for the base (--allow-missing lets the gate pass)" : "measured only for the base",
             &comparison->lost);
    add_list(findings, "new_benchmark", "measured only for the candidate", &comparison->added);
    if (comparison->deciding.count)
        add_list(findings, "not_judged", "the base lacks the deciding metric", &comparison->unjudged);
    add_list(findings, "different_modifiers", "not compared, since they measure different things",
             &comparison->mismatches.names);
    add_list(findings, "missing_metric", "measured on one side only", &comparison->lone_metrics.names);
}

static void add_assumed_directions(struct findings *findings)
{
    const struct comparison *comparison = findings->comparison;
    struct name_set metrics = {0};
    for (size_t i = 0; i < comparison->results.count; i++) {
        const struct contrast *contrast = &comparison->results.items[i].contrast;
        if (contrast->metric.direction == DIRECTION_NONE && verdict_is_change(contrast->outcome.verdict))
            name_set_add(&metrics, contrast->metric.name);
    }
    add_list(findings, "no_direction", "lower is taken to be better (if not, give --metric NAME --direction higher)",
             &metrics.names);
    name_set_free(&metrics);
}

/* What follows the program's name, and the NAME=value words before it. */
static const char *arguments_of(const char *command)
{
    for (;;) {
        size_t length = strcspn(command, " ");
        if (!command[length] || !memchr(command, '=', length))
            return command + length;
        command += length + 1;
    }
}

static bool ran_the_same(const struct snapshot *base, const struct snapshot *candidate)
{
    static const char *const keys[] = {"executable_hash", "environment", "input", "pinned_cpus"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (!same_text(snapshot_fact(base, keys[i]), snapshot_fact(candidate, keys[i])))
            return false;
    return snapshot_fact(base, "executable_hash") && base->command && candidate->command &&
           same_text(arguments_of(base->command), arguments_of(candidate->command));
}

static void add_set_up(struct findings *findings)
{
    const struct comparison *comparison = findings->comparison;
    const struct snapshot *base = first_run(comparison, BASE), *candidate = first_run(comparison, CANDIDATE);
    bool same_pick = same_text(comparison->sides[BASE].benchmark, comparison->sides[CANDIDATE].benchmark);
    if (comparison_spans_machines(comparison))
        add(findings, "different_machines", "the runs come from different machines, so this compares the machines too");
    if (base->id == candidate->id && same_pick)
        add(findings, "same_run", "both sides are run %lld", (long long)base->id);
    else if (base->id == candidate->id && comparison->deciding.count && comparison->deciding.items[0]->outcome.pairs)
        add(findings, "fixed_order",
            "the two always ran in the same order in one process, so the later may gain from warm caches or pay for "
            "the earlier; swap them to check");
    else if (base->id != candidate->id && !comparison->sides[BASE].benchmark && ran_the_same(base, candidate))
        add(findings, "same_executable",
            "both sides ran the very same executable and arguments; unless a script, library or input differs, a "
            "rebuild was forgotten");
}

/* Whether a run's own caveat bears on the verdict. Pairing takes care of a noisy machine. */
static bool carries_over(const struct snapshot_note *caveat, const struct comparison *comparison)
{
    static const char *const never[] = {"add_counter_repetitions", "separate_executions", "tool_unavailable"};
    static const char *const if_deciding[] = {"permission_denied",      "not_supported", "not_counted",
                                              "excluded_kernel_events", "unstable",      "outliers"};
    static const char *const if_unpaired[] = {"unstable", "outliers", "busy_host"};
    for (size_t i = 0; i < COUNT_OF(never); i++)
        if (same_text(caveat->key, never[i]))
            return false;
    for (size_t i = 0; i < COUNT_OF(if_deciding); i++)
        if (same_text(caveat->key, if_deciding[i]) && !same_text(caveat->metric, comparison->metric))
            return false;
    for (size_t i = 0; i < COUNT_OF(if_unpaired); i++)
        if (same_text(caveat->key, if_unpaired[i]) && (comparison->rules.pairing || comparison->deciding.count > 1))
            return false;
    return true;
}

static bool has_kind(const struct findings *findings, const char *kind)
{
    for (size_t i = 0; i < findings->caveats.count; i++)
        if (same_text(findings->caveats.items[i].kind, kind))
            return true;
    return false;
}

/* The first of each kind; `show` has the rest. */
static void add_caveats_of_runs(struct findings *findings, const struct selection *side)
{
    for (size_t r = 0; r < side->runs.count; r++) {
        const struct snapshot *run = &side->runs.items[r];
        if (same_text(run->state, "interrupted") && !has_kind(findings, "interrupted"))
            add(findings, "interrupted", "run %lld was cut short; this is the verdict so far", (long long)run->id);
        for (size_t i = 0; i < run->caveats.count; i++) {
            const struct snapshot_note *caveat = &run->caveats.items[i];
            bool is_about_side =
                !side->benchmark || !caveat->benchmark || same_text(caveat->benchmark, side->benchmark);
            if (is_about_side && carries_over(caveat, findings->comparison) && !has_kind(findings, caveat->key))
                add(findings, caveat->key, "run %lld: %s", (long long)run->id, caveat->text);
        }
    }
}

static bool was_measured(const struct snapshot *run)
{
    return run->command && (same_text(run->source, "run") || same_text(run->source, "ab"));
}

/* The `ab` that would compare the same two things. The caller frees it. */
static char *settling_command(const struct comparison *comparison)
{
    const struct snapshot *base = first_run(comparison, BASE), *candidate = first_run(comparison, CANDIDATE);
    if (!was_measured(base) || !was_measured(candidate))
        return xstrdup("benchdb ab [--read-output] OLD NEW");
    struct buffer line = {0};
    bool shell = snapshot_fact(base, "shell") || snapshot_fact(candidate, "shell"), harness = false;
    for (size_t i = 0; i < comparison->matches.count; i++)
        harness = harness || comparison->matches.items[i].wraps_harness;
    buffer_printf(&line, "benchdb ab %s%s", shell ? "--shell " : "", harness ? "--read-output " : "");
    if (same_text(base->command, candidate->command) && base->git_commit && candidate->git_commit &&
        (!same_text(base->git_commit, candidate->git_commit) || candidate->git_dirty != base->git_dirty)) {
        buffer_printf(&line, "--revs %.12s,%.12s --build BUILD -- ", base->git_commit,
                      candidate->git_dirty ? "." : candidate->git_commit);
        shell ? escape_shell(&line, base->command) : buffer_add_text(&line, base->command);
    } else {
        escape_shell(&line, base->command);
        buffer_add_char(&line, ' ');
        escape_shell(&line, candidate->command);
    }
    return buffer_take(&line);
}

static void add_unpaired(struct findings *findings)
{
    const struct comparison *comparison = findings->comparison;
    const struct outcome *assumed = NULL;
    bool unsettled = false, discounted = false;
    for (size_t i = 0; i < comparison->deciding.count; i++) {
        const struct outcome *outcome = &comparison->deciding.items[i]->outcome;
        if (!assumed && (outcome->method == METHOD_ALLOWANCE || outcome->method == METHOD_WELCH))
            assumed = outcome;
        discounted = discounted || (outcome->history_discounted && verdict_is_change(outcome->verdict));
        unsettled = unsettled || (!outcome->pairs && outcome->verdict == VERDICT_INCONCLUSIVE);
    }
    char *command = settling_command(comparison);
    if (comparison->rules.pairing == PAIRING_BY_ROUND && assumed)
        add(findings, "unpaired", "a single round cannot be judged in pairs; use -r 3 or more");
    else if (assumed && assumed->method == METHOD_WELCH)
        add(findings, "unpaired", "recorded apart, and the machine's drift is ignored. To be sure: %s", command);
    else if (assumed)
        add(findings, "unpaired", "recorded apart, so a drift of %.2g%% is allowed for. Sharper: %s",
            100 * assumed->allowance, command);
    else if (discounted)
        add(findings, "unpaired", "the history's large moves are taken for real changes, not drift. To be sure: %s",
            command);
    else if (unsettled)
        add(findings, "inconclusive", "the drift between runs hides a smaller change. To settle it: %s", command);
    free(command);
}

static void add_rounds_needed(struct findings *findings, const struct outcome *outcome)
{
    double threshold = findings->comparison->settings.threshold, rounds = rounds_to_settle(outcome, threshold);
    const char *more = findings->comparison->rules.open_ended ? "--max-time" : "-r";
    double widest = fmax(outcome->ratio.high, 1 / outcome->ratio.low);
    if (isfinite(rounds))
        add(findings, "inconclusive", "about %.0f rounds should settle it: raise %s, or quieten the machine", rounds,
            more);
    else if (widest > 1 && widest < 2)
        add(findings, "inconclusive", "more rounds (%s) may settle it; with --threshold %g it is the same", more,
            ceil(1000 * (widest - 1)) / 10);
    else
        add(findings, "inconclusive", "more rounds may settle it: raise %s", more);
}

static void add_doubts(struct findings *findings)
{
    const struct comparison *comparison = findings->comparison;
    struct strings tails = {0}, held = {0};
    const struct outcome *unsettled = NULL, *brief = NULL;
    for (size_t i = 0; i < comparison->results.count; i++) {
        const struct result *result = &comparison->results.items[i];
        const struct outcome *outcome = &result->contrast.outcome;
        if (!result->decides)
            continue;
        if (outcome->held_back)
            strings_add(&held, result->match->title);
        if (outcome->method == METHOD_PAIRED_MEAN || (outcome->tail_differs && comparison->deciding.count == 1))
            strings_add(&tails, result->match->title);
        if (outcome->pairs && outcome->verdict == VERDICT_INCONCLUSIVE)
            unsettled = outcome;
        if (outcome->pairs && outcome->verdict == VERDICT_SAME && outcome->pairs < ROUNDS_TO_SEE_A_TAIL)
            brief = outcome;
    }
    if (tails.count && comparison->deciding.count == 1) {
        const struct contrast *sole = comparison->deciding.items[0];
        add(findings, "tail", "some executions are far from the typical one: the means are %s for A and %s for %c",
            scaled_number(sole->outcome.mean[BASE], sole->metric.unit).text,
            scaled_number(sole->outcome.mean[CANDIDATE], sole->metric.unit).text, findings->letter);
    } else {
        add_list(findings, "tail", "the mean changed, though the median did not", &tails);
    }
    add_list(findings, "many_benchmarks", "may be chance among so many; measure these alone", &held);
    if (unsettled && comparison->deciding.count == 1)
        add_rounds_needed(findings, unsettled);
    else if (unsettled)
        add(findings, "inconclusive",
            "more rounds (--max-time or -r) or a wider --threshold would settle more of them");
    if (brief && !has_kind(findings, "same_run"))
        add(findings, "few_rounds", "%zu rounds can miss an occasional slow execution; %d would be safe", brief->pairs,
            ROUNDS_TO_SEE_A_TAIL);
    strings_free(&tails);
    strings_free(&held);
}

void find_caveats(struct findings *findings)
{
    add_set_up(findings);
    add_assumed_directions(findings);
    add_what_was_not_compared(findings);
    add_caveats_of_runs(findings, &findings->comparison->sides[BASE]);
    add_caveats_of_runs(findings, &findings->comparison->sides[CANDIDATE]);
    add_doubts(findings);
    add_unpaired(findings);
}

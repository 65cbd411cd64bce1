#include "experiment/commit_trials.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "experiment/judging.h"
#include "experiment/rounds.h"
#include "measure/session/workload.h"
#include "model/function_changes.h"
#include "output/notice.h"

#define MOST_BUILT 4 /* the good commit, both ends of what is left, and the candidate */

/* Moves the commit's worktree to the end of those built, building it if need be. */
static bool have_built(struct commit_trials *trials, const char *commit)
{
    struct worktree tree = {0}, *built = trials->built.items;
    size_t at = 0;
    while (at < trials->built.count && strcmp(built[at].git.commit, commit) != 0)
        at++;
    if (at < trials->built.count) {
        tree = built[at];
    } else if (at == MOST_BUILT) {
        worktree_remove(&built[at = 0]);
    }
    if (at < trials->built.count)
        memmove(&built[at], &built[at + 1], (--trials->built.count - at) * sizeof *built);
    struct revision revision = {(char *)commit, (char *)commit, false};
    if (!tree.root && !build_revision(trials->experiment, &revision, &tree, &trials->failure)) {
        worktree_remove(&tree);
        return false;
    }
    *PUSH(trials->built) = tree;
    return true;
}

static double bounded_log(double ratio)
{
    return fmax(-LARGEST_LOG, fmin(log(ratio), LARGEST_LOG));
}

static struct slowdown slowdown_of(const struct judgement *judgement, bool worse_is_lower)
{
    struct interval ratio = judgement->ratio;
    if (isnan(ratio.estimate))
        ratio = (struct interval){INFINITY, verdict_is_change(judgement->verdict) ? INFINITY : 0, INFINITY};
    double estimate = bounded_log(ratio.estimate), low = bounded_log(ratio.low), high = bounded_log(ratio.high);
    struct slowdown found = worse_is_lower ? (struct slowdown){-estimate, -high, -low, false}
                                           : (struct slowdown){estimate, low, high, false};
    found.is_clear = judgement->verdict == VERDICT_WORSE && found.estimate > 0;
    return found;
}

static double badness(const struct result *result)
{
    const struct judgement *judgement = &result->judgement;
    return judgement->verdict == VERDICT_WORSE ? fabs(slowdown_of(judgement, false).estimate) : 0;
}

/* The rest of a suite need not be measured again. */
static void keep_only_recipe_of(struct side *side, const struct benchmark *benchmark)
{
    const struct recipe *stored = (benchmark->parent ? benchmark->parent : benchmark)->recipe;
    for (size_t i = 0; stored && side->recipe_count > 1 && i < side->recipe_count; i++) {
        char *name = recipe_full_name(&side->recipes[i]);
        bool is_it = same_text(name, stored->name);
        free(name);
        if (is_it) {
            side->recipes += i;
            side->recipe_count = 1;
        }
    }
}

/* In a suite, the search follows one benchmark. NULL if this comparison lacks it. */
static const struct result *followed_result(struct commit_trials *trials, const struct comparison *comparison)
{
    const struct result *chosen = NULL;
    for (size_t i = 0; i < comparison->results.count; i++) {
        const struct result *result = &comparison->results.items[i];
        if (result->decides &&
            (trials->record.benchmark ? same_text(trials->record.benchmark, result->match->benchmark[BASE]->name)
                                      : !chosen || badness(result) > badness(chosen)))
            chosen = result;
    }
    if (chosen && !trials->record.benchmark) {
        replace_text(&trials->record.metric, chosen->metric.name);
        trials->record.worse_is_lower =
            badness(chosen) > 0 ? chosen->judgement.ratio.estimate < 1 : chosen->metric.direction == DIRECTION_HIGHER;
        trials->record.benchmark = badness(chosen) > 0 ? xstrdup(chosen->match->benchmark[BASE]->name) : NULL;
        if (trials->record.benchmark)
            keep_only_recipe_of(&trials->side, chosen->match->benchmark[BASE]);
    }
    return chosen;
}

/* A phase or a case is in the profile of its process. */
static struct function_changes *take_functions(struct comparison *comparison, const struct result *followed)
{
    const struct benchmark *own = followed->match->benchmark[BASE], *process = own->parent ? own->parent : own;
    struct function_changes *functions = NULL;
    for (struct match *match = comparison->matches.items; match < comparison->matches.items + comparison->matches.count;
         match++) {
        if (match->benchmark[BASE] == process) {
            functions = match->functions;
            match->functions = NULL;
        }
    }
    return functions;
}

static bool measure_built(struct commit_trials *trials, double resolution, struct commit_trial *trial,
                          struct slowdown *found)
{
    struct error *err = &trials->failure;
    struct experiment_settings settings = *trials->experiment->settings;
    struct experiment step = {&settings, trials->experiment->launcher, trials->experiment->store};
    settings.session.profile = trials->is_profiling;
    /* At first, each benchmark of a suite has its own. */
    if (trials->record.benchmark || !trials->side.recipes->in_suite)
        settings.verdict.threshold = expm1(fmin(resolution, M_LN2));
    struct side sides[SIDE_COUNT] = {trials->side, trials->side};
    for (size_t side = 0; side < SIDE_COUNT; side++)
        worktree_place_side(&trials->built.items[trials->built.count - SIDE_COUNT + side], &sides[side]);

    struct comparisons comparisons = {0};
    bool ok =
        measure_in_turns(&step, sides, SIDE_COUNT, &comparisons, err) && store_verdicts(step.store, &comparisons, err);
    const struct result *result = ok ? followed_result(trials, comparisons.items) : NULL;
    if (result) {
        *found = slowdown_of(&result->judgement, trials->record.worse_is_lower);
        trials->record.functions = take_functions(comparisons.items, result);
        trial->verdict = result->judgement.verdict;
        trial->ratio = result->judgement.ratio;
        for (enum role side = BASE; side < SIDE_COUNT; side++)
            trial->run_ids[side] = first_run(comparisons.items, side)->id;
    } else if (ok) {
        error_set(err, EXIT_WORKLOAD, "commit %.10s gave nothing to compare", trial->candidate);
    }
    comparisons_free(&comparisons);
    return result;
}

enum trial_result try_commits(struct commit_trials *trials, const char *base, const char *candidate, double resolution,
                              struct slowdown *found)
{
    if (!have_built(trials, base))
        return TRIAL_STOP;
    struct commit_trial trial = {xstrdup(base), xstrdup(candidate), .ratio = {NAN, NAN, NAN}};
    trial.skipped = !have_built(trials, candidate) || !measure_built(trials, resolution, &trial, found);
    bool is_first = !trials->record.trials.count;
    if (launcher_interruption() || (trial.skipped && (is_first || trials->failure.status == EXIT_SYSTEM))) {
        free(trial.base);
        free(trial.candidate);
        return TRIAL_STOP;
    }
    *PUSH(trials->record.trials) = trial;
    if (trial.skipped)
        notice("skipping %.10s: %.*s", candidate, (int)strcspn(trials->failure.message, ";\n"),
               trials->failure.message);
    else
        notice("%.10s against %.10s: %s (%s to %s)", candidate, base, change_text(trial.ratio.estimate).text,
               change_text(trial.ratio.low).text, change_text(trial.ratio.high).text);
    return trial.skipped ? TRIAL_SKIPPED : TRIAL_MEASURED;
}

void commit_trials_free(struct commit_trials *trials)
{
    for (size_t i = 0; i < trials->built.count; i++)
        worktree_remove(&trials->built.items[i]);
    for (size_t i = 0; i < trials->record.trials.count; i++) {
        free(trials->record.trials.items[i].base);
        free(trials->record.trials.items[i].candidate);
    }
    free(trials->built.items);
    strings_free(&trials->record.commits);
    free(trials->record.trials.items);
    function_changes_free(trials->record.functions);
    free(trials->record.benchmark);
    free(trials->record.metric);
}

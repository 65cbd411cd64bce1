#include "experiment/commit_trials.h"

#include <math.h>
#include <string.h>

#include "output/comparison.h"

#define MOST_BUILT 4     /* the good commit, both ends of what is left, and the candidate */
#define LARGEST_LOG 20.0 /* stands for a change from or to 0 */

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
    if (!tree.root && !(worktree_create(&tree, &revision, &trials->failure) &&
                        worktree_build(&tree, trials->launcher, trials->build,
                                       trials->options->measuring.settings.show_output, &trials->failure))) {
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

static struct slowdown slowdown_of(const struct outcome *outcome, bool worse_is_lower)
{
    struct interval ratio = outcome->ratio;
    if (isnan(ratio.estimate))
        ratio = (struct interval){INFINITY, verdict_is_change(outcome->verdict) ? INFINITY : 0, INFINITY};
    double estimate = bounded_log(ratio.estimate), low = bounded_log(ratio.low), high = bounded_log(ratio.high);
    struct slowdown found = worse_is_lower ? (struct slowdown){-estimate, -high, -low, false}
                                           : (struct slowdown){estimate, low, high, false};
    found.is_clear = outcome->verdict == VERDICT_WORSE && found.estimate > 0;
    return found;
}

static double badness(const struct result *result)
{
    const struct outcome *outcome = &result->contrast.outcome;
    return outcome->verdict == VERDICT_WORSE ? fabs(slowdown_of(outcome, false).estimate) : 0;
}

/* In a suite, the search follows one benchmark. NULL if this comparison lacks it. */
static const struct result *followed_result(struct commit_trials *trials, const struct comparison *comparison)
{
    const struct result *chosen = NULL;
    for (size_t i = 0; i < comparison->results.count; i++) {
        const struct result *result = &comparison->results.items[i];
        if (result->decides && (trials->benchmark ? same_text(trials->benchmark, result->match->name[BASE])
                                                  : !chosen || badness(result) > badness(chosen)))
            chosen = result;
    }
    if (chosen && !trials->benchmark) {
        const struct contrast *contrast = &chosen->contrast;
        replace_text(&trials->metric, contrast->metric.name);
        trials->worse_is_lower =
            badness(chosen) > 0 ? contrast->outcome.ratio.estimate < 1 : contrast->metric.direction == DIRECTION_HIGHER;
        trials->benchmark = badness(chosen) > 0 ? xstrdup(chosen->match->name[BASE]) : NULL;
    }
    return chosen;
}

static bool measure_built(struct commit_trials *trials, double resolution, struct commit_trial *trial,
                          struct slowdown *found)
{
    struct error *err = &trials->failure;
    struct pairing_options options = *trials->options;
    options.judging.settings.threshold = expm1(fmin(resolution, M_LN2));
    struct side sides[SIDE_COUNT] = {{.words = trials->command}, {.words = trials->command}};
    for (size_t side = 0; side < SIDE_COUNT; side++)
        worktree_place_side(&trials->built.items[trials->built.count - SIDE_COUNT + side], &sides[side]);
    struct session *session = session_open(trials->launcher, &options.measuring.settings, sides, SIDE_COUNT, err);
    struct comparison comparison = {0};
    bool ok = session && measure_paired(trials->call, session, SIDE_COUNT, trials->store, &options, &comparison, err) &&
              store_verdicts(trials->store, &comparison, 1, err);
    const struct result *result = ok ? followed_result(trials, &comparison) : NULL;
    if (result) {
        *found = slowdown_of(&result->contrast.outcome, trials->worse_is_lower);
        trial->verdict = result->contrast.outcome.verdict;
        trial->ratio = result->contrast.outcome.ratio;
        for (enum role side = BASE; side < SIDE_COUNT; side++)
            trial->run_ids[side] = first_run(&comparison, side)->id;
    } else if (ok) {
        error_set(err, EXIT_WORKLOAD, "commit %.10s gave nothing to compare", trial->candidate);
    }
    comparison_free(&comparison);
    session_free(session);
    return result;
}

enum trial_result try_commits(struct commit_trials *trials, const char *base, const char *candidate, double resolution,
                              struct slowdown *found)
{
    if (!have_built(trials, base))
        return TRIAL_STOP;
    struct commit_trial trial = {xstrdup(base), xstrdup(candidate), .ratio = {NAN, NAN, NAN}};
    trial.skipped = !have_built(trials, candidate) || !measure_built(trials, resolution, &trial, found);
    bool is_first = !trials->done.count;
    if (launcher_interruption() || (trial.skipped && (is_first || trials->failure.status == EXIT_SYSTEM))) {
        free(trial.base);
        free(trial.candidate);
        return TRIAL_STOP;
    }
    *PUSH(trials->done) = trial;
    if (trial.skipped)
        notice("skipping %.10s: %.*s", candidate, (int)strcspn(trials->failure.message, ";\n"),
               trials->failure.message);
    else
        notice("%.10s against %.10s: %s (%s to %s)", candidate, base, change_text(trial.ratio.estimate).text,
               change_text(trial.ratio.low).text, change_text(trial.ratio.high).text);
    return trial.skipped ? TRIAL_SKIPPED : TRIAL_MEASURED;
}

double slowdown_ratio(const struct commit_trials *trials, double logarithm)
{
    return fabs(logarithm) >= LARGEST_LOG ? NAN : exp(trials->worse_is_lower ? -logarithm : logarithm);
}

void commit_trials_free(struct commit_trials *trials)
{
    for (size_t i = 0; i < trials->built.count; i++)
        worktree_remove(&trials->built.items[i]);
    for (size_t i = 0; i < trials->done.count; i++) {
        free(trials->done.items[i].base);
        free(trials->done.items[i].candidate);
    }
    free(trials->built.items);
    free(trials->done.items);
    free(trials->benchmark);
    free(trials->metric);
}

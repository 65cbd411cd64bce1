#include "experiment/bisect.h"

#include "base/number.h"
#include "output/bisection.h"
#include "output/notice.h"

struct commit_line {
    struct commit_trials *trials;
    struct strings commits;
    struct culprit culprit;
};

static enum trial_result measure_step(void *context, size_t base, size_t candidate, double resolution,
                                      struct slowdown *found)
{
    struct commit_line *line = context;
    return try_commits(line->trials, line->commits.items[base], line->commits.items[candidate], resolution, found);
}

static double log_threshold(const struct commit_trials *trials)
{
    double given = trials->experiment->settings->verdict.threshold;
    const struct side *side = &trials->side;
    for (size_t i = 0; side->recipes->in_suite && i < side->recipe_count; i++)
        given = fmin(given, side->recipes[i].threshold > 0 ? side->recipes[i].threshold : DEFAULT_THRESHOLD);
    return log1p(isnan(given) ? DEFAULT_THRESHOLD : given);
}

static void search_line(struct commit_line *line)
{
    double threshold = log_threshold(line->trials);
    line->culprit = bisection_search(&(struct bisection){line->commits.count, threshold, measure_step, line});
}

/* If the culprit is a merge and its branch is slower by itself, the search goes on inside the branch. */
static void follow_merges(struct commit_line *line)
{
    for (bool deeper = true; deeper;) {
        const struct culprit *culprit = &line->culprit;
        const char *commit = line->commits.items[culprit->first_slow];
        char *range = xasprintf("%s^1...%s^2", commit, commit);
        struct revisions ends = {0};
        struct commit_line branch = {.trials = line->trials};
        struct error no_merge;
        deeper = culprit->status == CULPRIT_FOUND && culprit->first_slow == culprit->last_fast + 1 &&
                 revisions_parse(&ends, range, &no_merge) &&
                 commits_between(&ends.list.items[0], &ends.list.items[1], &branch.commits, &no_merge);
        if (deeper) {
            search_line(&branch);
            branch.culprit.total = culprit->total;
            deeper = branch.culprit.status == CULPRIT_FOUND;
        }
        strings_free(deeper ? &line->commits : &branch.commits);
        if (deeper)
            *line = branch;
        revisions_free(&ends);
        free(range);
    }
}

bool bisect_commits(struct commit_trials *trials, const struct revision ends[2], struct error *err)
{
    struct bisection_record *record = &trials->record;
    struct commit_line line = {trials, .commits = record->commits};
    search_line(&line);
    follow_merges(&line);
    record->commits = line.commits;
    record->culprit = line.culprit;
    const struct culprit *culprit = &record->culprit;
    if (culprit->status == CULPRIT_NO_SLOWDOWN) {
        const struct commit_trial *trial = &record->trials.items[record->trials.count - 1];
        return error_input(err, "nothing to bisect: the %s of %s is not clearly worse than that of %s (%s, %s to %s)%s",
                           record->metric, ends[1].name, ends[0].name, change_text(trial->ratio.estimate).text,
                           change_text(trial->ratio.low).text, change_text(trial->ratio.high).text,
                           trial->verdict == VERDICT_INCONCLUSIVE ? "; a longer --max-time may show it" : "");
    }
    trials->is_profiling = trials->experiment->settings->session.profile && culprit->status != CULPRIT_STOPPED;
    if (trials->is_profiling &&
        measure_step(&line, culprit->last_fast, culprit->first_slow, log_threshold(trials), &(struct slowdown){0}) ==
            TRIAL_STOP &&
        !launcher_interruption())
        notice("the commit could not be profiled: %s", trials->failure.message);
    if (culprit->total.is_clear)
        print_bisection(record, trials->experiment->settings->format);
    *err = trials->failure;
    return culprit->status != CULPRIT_STOPPED || launcher_interruption();
}

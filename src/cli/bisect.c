#include "experiment/bisect.h"
#include "cli/measuring_options.h"
#include "cli/suite_options.h"
#include "cli/verdict_options.h"
#include "git/lineage.h"

/* A release branch's own commits are not on the way to BAD. */
static bool start_at_merge_base(struct revision ends[2], struct error *err)
{
    if (is_ancestor(ends[0].commit, ends[1].commit) || is_ancestor(ends[1].commit, ends[0].commit))
        return true;
    struct revisions fork = {0};
    char *range = xasprintf("%s...%s", ends[0].commit, ends[1].commit);
    bool ok = revisions_parse(&fork, range, err);
    if (ok) {
        char *name = xasprintf("%.10s", fork.list.items->commit);
        notice("%s is no ancestor of %s, so the search starts at their merge base, %s", ends[0].name, ends[1].name,
               name);
        replace_text(&ends[0].commit, fork.list.items->commit);
        free(ends[0].name);
        ends[0].name = name;
    }
    revisions_free(&fork);
    free(range);
    return ok;
}

static bool bisect(struct invocation *call, const struct experiment_settings *settings, const struct suite *suite,
                   struct error *err)
{
    char **operands = call->operands.items;
    if (call->operands_before_dashes != 2)
        return error_input(err, "bisect takes two commits, and a command unless there is a suite: benchdb bisect GOOD "
                                "BAD --build make -- ./bench");
    struct recipe recipe = settings->recipe;
    recipe.words = (struct strings){.items = operands + 2, .count = call->operands.count - 2};
    struct experiment experiment = {.settings = settings};
    struct commit_trials trials = {&experiment, .side = suite_or_command(suite, &recipe)};
    struct revisions ends = {0};
    bool ok = revisions_add(&ends, operands[0], err) && revisions_add(&ends, operands[1], err) &&
              (!ends.list.items[1].uncommitted ||
               error_input(err, "bisect searches commits; for uncommitted work use `ab --revs HEAD,.`")) &&
              start_at_merge_base(ends.list.items, err) &&
              commits_between(&ends.list.items[0], &ends.list.items[1], &trials.record.commits, err) &&
              check_sides(settings, (struct side[]){trials.side, trials.side}, SIDE_COUNT, err) &&
              (settings->dry_run ||
               (start_experiment(call, &experiment, err) && bisect_commits(&trials, ends.list.items, err)));
    stop_experiment(call, &experiment);
    commit_trials_free(&trials);
    revisions_free(&ends);
    return ok;
}

static bool run_bisect(struct invocation *call, struct error *err)
{
    struct suite suite = {0};
    struct experiment_settings settings = measuring_defaults();
    struct option_group groups[] = {build_option_group(&settings), suite_option_group(&suite),
                                    rounds_option_group(&settings), verdict_option_group(&settings.verdict),
                                    measuring_option_group(&settings)};
    bool ok =
        parse_options(call, groups, COUNT_OF(groups), err) &&
        choose_workloads(call, call->operands.count == 2 ? SUITE_AT_REVISIONS : ONE_COMMAND, &suite, &settings, err) &&
        apply_measuring_options(call, &settings, err) && bisect(call, &settings, &suite, err);
    suite_free(&suite);
    measuring_options_free(&settings);
    return ok;
}

const struct command command_bisect = {
    .name = "bisect",
    .usage = "GOOD BAD [--build COMMAND] [-- COMMAND [ARG...]]",
    .summary = "Find the commit that made a command slower",
    .details = "Each commit is built in a temporary git worktree and measured in turns with GOOD, as `ab` does; every "
               "step is stored, and a commit that does not build is skipped. Your work tree is not touched, and "
               "$BENCHDB_SOURCE leads back to it.\n\n"
               "Example:\n  benchdb bisect v1.2 HEAD --build 'make -j' -- ./bench",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = run_bisect,
};

#include "experiment/bisect.h"
#include "cli/measuring_options.h"
#include "cli/verdict_options.h"

static bool bisect(struct invocation *call, const struct experiment_settings *settings, struct error *err)
{
    char **operands = call->operands.items;
    if (call->operands_before_dashes != 2 || call->operands.count < 3)
        return error_input(err,
                           "bisect takes two commits and a command: benchdb bisect GOOD BAD --build make -- ./bench");
    struct recipe recipe = settings->recipe;
    recipe.words = (struct strings){.items = operands + 2, .count = call->operands.count - 2};
    struct experiment experiment = {.settings = settings};
    struct commit_trials trials = {&experiment, .side = {&recipe, .recipe_count = 1}};
    struct revisions ends = {0};
    bool ok = revisions_add(&ends, operands[0], err) && revisions_add(&ends, operands[1], err) &&
              (!ends.list.items[1].uncommitted ||
               error_input(err, "bisect searches commits; for uncommitted work use `ab --revs HEAD,.`")) &&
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
    static const struct option_spec specs[] = {
        {"build", 0, OPTION_TEXT, offsetof(struct experiment_settings, build), "COMMAND",
         .help = "A shell command that builds a commit; one that fails is skipped"},
        {0},
    };
    struct experiment_settings settings = measuring_defaults();
    struct option_group groups[] = {{NULL, specs, &settings},
                                    rounds_option_group(&settings),
                                    verdict_option_group(&settings.verdict),
                                    measuring_option_group(&settings)};
    bool ok = parse_options(call, groups, COUNT_OF(groups), err) && apply_measuring_options(call, &settings, err) &&
              bisect(call, &settings, err);
    measuring_options_free(&settings);
    return ok;
}

const struct command command_bisect = {
    .name = "bisect",
    .usage = "GOOD BAD [--build COMMAND] -- COMMAND [ARG...]",
    .summary = "Find the commit that made a command slower",
    .details = "Each commit is built in a temporary git worktree and measured in turns with GOOD, as `ab` does; every "
               "step is stored. Your work tree is not touched, and $BENCHDB_SOURCE leads back to it.\n\n"
               "Example:\n  benchdb bisect v1.2 HEAD --build 'make -j' -- ./bench",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = run_bisect,
};

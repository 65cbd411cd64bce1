#include "output/run.h"
#include "cli/database.h"
#include "cli/hyperfine_flags.h"
#include "cli/measuring_options.h"
#include "cli/suite_options.h"
#include "experiment/build.h"
#include "experiment/receipt.h"

static bool measure(struct invocation *call, struct experiment *experiment, const struct suite *suite,
                    const char *label, struct error *err)
{
    const struct experiment_settings *settings = experiment->settings;
    struct recipe recipe = settings->recipe;
    recipe.words = call->operands;
    struct side side = suite_or_command(suite, &recipe);
    side.label = label;
    struct session *session = session_open(experiment->launcher, &settings->session, &side, 1, err);
    int64_t run_id;
    bool ok = session && check_plan(session, settings, err);
    if (ok && !settings->dry_run) {
        ok = start_experiment(call, experiment, err) && run_build(experiment, &side, err) &&
             measure_alone(experiment, session, &run_id, err);
        if (ok)
            keep_run(experiment->store, run_id, side.folder);
        ok = ok && print_run(experiment->store, run_id, NULL, call->format, false, err);
    }
    session_free(session);
    return ok;
}

static bool run(struct invocation *call, struct error *err)
{
    static const struct option_spec specs[] = {
        {"label", 'l', OPTION_TEXT, 0, "NAME", .help = "A name to refer to this run by"},
        {0},
    };
    const char *label = NULL;
    struct experiment_settings settings = measuring_defaults();
    struct experiment experiment = {.settings = &settings};
    struct suite suite = {0};
    struct option_group groups[] = {{NULL, specs, &label},
                                    build_option_group(&settings),
                                    suite_option_group(&suite),
                                    measuring_option_group(&settings)};
    bool ok = parse_options(call, groups, COUNT_OF(groups), err) && check_label(label, err) &&
              refuse_quoted_commands(call, settings.recipe.shell, err) &&
              choose_workloads(call, groups, COUNT_OF(groups), call->operands.count ? ONE_COMMAND : SUITE_IN_PLACE,
                               &suite, &settings, err) &&
              apply_measuring_options(call, &settings, err) &&
              (settings.dry_run || (experiment.launcher = launcher_start(err))) &&
              measure(call, &experiment, &suite, label, err);
    stop_experiment(call, &experiment);
    measuring_options_free(&settings);
    suite_free(&suite);
    return ok;
}

const struct command command_run = {
    .name = "run",
    .usage = "[-- COMMAND [ARG...]]",
    .summary = "Measure a command and store the results",
    .details = "The command gets its arguments untouched, with no shell; leading NAME=value words set its environment. "
               "Its wall-time, user-time, system-time and max-rss are always taken. Events that this machine cannot "
               "count are left out: `benchdb doctor` lists them. Without a command, the benchmarks of benchdb.yaml are "
               "measured.\n\n"
               "Example:\n"
               "  benchdb run -r 10 --label before -- gzip -c big.txt\n"
               "  benchdb run --param threads=1,2,4 -- ./sort --threads {threads}",
    .max_operands = ANY_NUMBER,
    .operands_end_options = true,
    .run = run,
};

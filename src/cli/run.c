#include "output/run.h"

#include <unistd.h>

#include "cli/database.h"
#include "cli/given_options.h"
#include "cli/hyperfine_flags.h"
#include "cli/measuring_options.h"
#include "cli/suite_options.h"
#include "experiment/backfill.h"
#include "experiment/line.h"
#include "experiment/receipt.h"

struct run_options {
    const char *label, *range;
    int64_t every;
};

static void keep(const struct invocation *call, const struct experiment *experiment, const struct suite *suite,
                 int64_t run_id)
{
    struct buffer only = {0};
    add_each(&only, "--only", &suite->only);
    char *options = suite->real_path ? options_over_suite(call, suite, experiment->settings) : NULL;
    keep_run(experiment->store, run_id,
             &(struct run_call){experiment->settings->build, suite->real_path, options, only.data});
    free(options);
    buffer_free(&only);
}

static bool measure(struct invocation *call, struct experiment *experiment, const struct suite *suite,
                    const struct side *side, struct error *err)
{
    const struct experiment_settings *settings = experiment->settings;
    struct session *session = session_open(experiment->launcher, &settings->session, side, 1, err);
    int64_t run_id;
    bool ok = session && check_plan(session, settings, err);
    if (ok && !settings->dry_run) {
        ok = start_experiment(call, experiment, err) && run_build(experiment, side, err) &&
             measure_alone(experiment, session, &run_id, err);
        if (ok)
            keep(call, experiment, suite, run_id);
        ok = ok && print_run(experiment->store, run_id, NULL, call->format, false, err) &&
             session_check_benchmarks(session, err);
    }
    session_free(session);
    return ok;
}

static bool measure_range(struct invocation *call, struct experiment *experiment, const struct run_options *options,
                          struct backfill *backfill, struct error *err)
{
    return backfill_plan(backfill, experiment->settings, options->range, options->every ? options->every : 1, err) &&
           (experiment->settings->dry_run
                ? access(call->db, F_OK) != 0 || (experiment->store = open_database(call, STORE_READ, err))
                : start_experiment(call, experiment, err)) &&
           backfill_measure(backfill, experiment, err);
}

static bool run(struct invocation *call, struct error *err)
{
    static const struct option_spec specs[] = {
        {"label", 'l', OPTION_TEXT, offsetof(struct run_options, label), "NAME",
         .help = "A name to refer to this run by"},
        {"revs", 0, OPTION_TEXT, offsetof(struct run_options, range), "A..B",
         .help = "Measure each first-parent commit after A up to B that this machine has not measured yet"},
        {"every", 0, OPTION_INTEGER, offsetof(struct run_options, every), "N",
         "With --revs, only every Nth commit, counted from B", .min = 1, .max = INT32_MAX},
        {0},
    };
    struct run_options options = {0};
    struct experiment_settings settings = measuring_defaults();
    struct experiment experiment = {.settings = &settings};
    struct suite suite = {0};
    struct option_group groups[] = {{NULL, specs, &options},
                                    build_option_group(&settings),
                                    suite_option_group(&suite),
                                    measuring_option_group(&settings)};
    bool ok = parse_options(call, groups, COUNT_OF(groups), err) && check_label(options.label, err) &&
              refuse_quoted_commands(call, settings.recipe.shell, err) &&
              (options.range || !options.every || error_input(err, "--every goes with --revs")) &&
              choose_workloads(call,
                               call->operands.count ? ONE_COMMAND
                               : options.range      ? SUITE_AT_REVISIONS
                                                    : SUITE_IN_PLACE,
                               &suite, &settings, err) &&
              apply_measuring_options(call, &settings, err) &&
              (settings.dry_run || (experiment.launcher = launcher_start(err)));
    struct recipe recipe = settings.recipe;
    recipe.words = call->operands;
    struct side side = suite_or_command(&suite, &recipe);
    side.label = options.label;
    struct backfill backfill = {.side = side};
    ok = ok && (options.range ? measure_range(call, &experiment, &options, &backfill, err)
                              : measure(call, &experiment, &suite, &side, err));
    stop_experiment(call, &experiment);
    backfill_free(&backfill);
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
               "  benchdb run --param threads=1,2,4 -- ./sort --threads {threads}\n"
               "  benchdb run --revs HEAD~30..HEAD",
    .max_operands = ANY_NUMBER,
    .operands_end_options = true,
    .run = run,
};

#include <math.h>

#include "cli/database.h"
#include "cli/measuring_options.h"
#include "cli/profile_advice.h"
#include "cli/verdict_options.h"
#include "experiment/ab.h"
#include "experiment/judging.h"
#include "experiment/rerun.h"

struct compare_options {
    struct experiment_settings settings;
    struct gate_options gate;
    const char *machine;
    bool rerun;
};

#define OPTION(field) offsetof(struct compare_options, field)

static bool check_options(const struct compare_options *options, struct error *err)
{
    const struct experiment_settings *settings = &options->settings;
    if (options->rerun)
        return isnan(settings->verdict.noise) ||
               error_input(err, "--noise is for runs recorded apart, not for --rerun");
    return !(settings->repetitions || settings->session.profile || settings->dry_run || !isnan(settings->max_time) ||
             settings->seed != NO_SEED) ||
           error_input(err, "-r, --profile, --dry-run, --max-time and --seed go with --rerun");
}

static bool judge_sides(const struct invocation *call, const struct compare_options *options, struct store *store,
                        struct strings *lists, struct comparisons *comparisons, struct error *err)
{
    bool ok = true;
    for (size_t i = 1; ok && i < call->operands.count; i++) {
        struct chosen_runs sides[SIDE_COUNT] = {0};
        strings_add(lists, call->operands.items[0]); /* a copy, since it gets cut up */
        ok = resolve_sides(store, (char *[]){lists->items[i - 1], call->operands.items[i]}, options->machine, sides,
                           err) &&
             judge_stored_runs(store, sides, &options->settings.verdict, comparisons, err);
        free(sides[BASE].ids.items);
        free(sides[CANDIDATE].ids.items);
    }
    return ok;
}

static bool compare(struct invocation *call, const struct compare_options *options, struct error *err)
{
    struct experiment experiment = {.settings = &options->settings};
    struct comparisons stored = {0}, fresh = {0}, *shown = options->rerun ? &fresh : &stored;
    struct strings lists = {0};
    bool ok = (!options->rerun || (experiment.launcher = launcher_start(err))) &&
              (experiment.store = open_database(call, STORE_UPDATE, err)) &&
              judge_sides(call, options, experiment.store, &lists, &stored, err) &&
              (!options->rerun || measure_again(&experiment, &stored, &fresh, err));
    if (ok && !options->settings.session.profile)
        advise_profiling_stored(experiment.store, &stored, shown);
    ok = ok && (options->settings.dry_run || deliver_verdicts(experiment.store, shown, call->format,
                                                              options->gate.every_metric, &call->gate_tripped, err));
    comparisons_free(&fresh);
    comparisons_free(&stored);
    strings_free(&lists);
    stop_experiment(call, &experiment);
    return ok;
}

static bool run_compare(struct invocation *call, struct error *err)
{
    static const struct option_spec specs[] = {
        {"noise", .kind = OPTION_PERCENT, OPTION(settings.verdict.noise), "PCT",
         "The drift between runs to allow for, in place of what history shows; 0 treats samples as independent", 0,
         1000},
        {"machine", .kind = OPTION_TEXT, OPTION(machine), "NAME",
         "Whose runs git:REV means, where both sides have several machines"},
        {0},
    };
    static const struct option_spec rerun_specs[] = {
        {"rerun", 0, OPTION_FLAG, OPTION(rerun),
         .help = "Measure the runs again in turns, with the executables that `run` kept"},
        {"repetitions", 'r', OPTION_INTEGER, OPTION(settings.repetitions), "N", "Take exactly N rounds", .min = 1,
         .max = MAX_EXECUTIONS},
        {"profile", 0, OPTION_FLAG, OPTION(settings.session.profile), .help = "Also find the functions that changed"},
        {"dry-run", 0, OPTION_FLAG, OPTION(settings.dry_run), .help = "Print the plan; execute and store nothing"},
        {0},
    };
    struct compare_options options = {.settings = measuring_defaults()};
    struct comparison_settings *verdict = &options.settings.verdict;
    struct option_group groups[] = {{NULL, specs, &options},
                                    verdict_option_group(verdict),
                                    gate_option_group(&options.gate),
                                    {"Measuring again:", rerun_specs, &options},
                                    rounds_option_group(&options.settings)};
    if (!parse_options(call, groups, COUNT_OF(groups), err) || !apply_gate_options(&options.gate, verdict, err) ||
        !check_options(&options, err))
        return false;
    options.settings.format = call->format;
    verdict->candidates = call->operands.count - 1;
    verdict->named_database = named_database(call);
    return compare(call, &options, err);
}

const struct command command_compare = {
    .name = "compare",
    .usage = "RUN_A RUN_B...",
    .summary = "Say whether stored run B is better than A, by how much and why",
    .details = "RUN is an id, a label, @ (the latest), @~1 (the one before) or git:REV. RUN:BENCHMARK picks one "
               "benchmark, and 3,5,7 puts several runs on a side. Three or more sides are ranked.\n\n"
               "Example:\n  benchdb compare before after\n  benchdb compare --rerun before after\n  benchdb compare "
               "--fail-on worse git:main @\n"
               "  benchdb compare 3,5,7 4,6,8\n  benchdb compare @:prog/old @:prog/new",
    .min_operands = 2,
    .max_operands = MOST_SIDES,
    .run = run_compare,
};

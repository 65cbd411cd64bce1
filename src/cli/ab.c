#include "experiment/ab.h"
#include "cli/database.h"
#include "cli/hyperfine_flags.h"
#include "cli/measuring_options.h"
#include "cli/profile_advice.h"
#include "cli/suite_options.h"
#include "cli/verdict_options.h"
#include "experiment/acceptances.h"
#include "experiment/judging.h"

struct ab_options {
    struct experiment_settings settings;
    struct gate_options gate;
    struct strings labels;
    const char *revisions;
    struct suite suite;
};

static bool check_labels(const struct strings *labels, size_t side_count, struct error *err)
{
    if (labels->count && labels->count != side_count)
        return error_input(err, "give one --label for each of the %zu sides, in their order", side_count);
    for (size_t i = 0; i < labels->count; i++) {
        if (!check_label(labels->items[i], err))
            return false;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (same_text(labels->items[earlier], labels->items[i]))
                return error_input(err, "two sides are labelled '%s'", labels->items[i]);
    }
    return true;
}

static bool line_up(const struct invocation *call, const struct ab_options *options, struct lineup *lineup,
                    struct error *err)
{
    const struct strings *operands = &call->operands;
    if (options->settings.build && !options->revisions)
        return error_input(err, "--build goes with --revs; --setup runs a command before measuring");
    if (options->settings.recipe.shell && operands->count > 2 && is_name_of_shell(operands->items[0]))
        return error_input(err, "--shell %s is hyperfine's spelling: %s", operands->items[0],
                           hyperfine_flag_advice("--shell"));
    if (options->revisions && call->operands_before_dashes && operands->count > 1)
        return error_input(err, "with --revs there is one command, after --");
    if (options->revisions && !revisions_parse(&lineup->revisions, options->revisions, err))
        return false;
    size_t count = options->revisions ? lineup->revisions.list.count : operands->count;
    if (count < 2 || count > MOST_SIDES)
        return error_input(err, "ab takes 2 to %d %s", MOST_SIDES,
                           options->revisions ? "revisions, such as --revs main,HEAD or --revs main...HEAD"
                                              : "commands, each in quotes: benchdb ab 'old args' 'new args'");
    if (!check_labels(&options->labels, count, err))
        return false;
    for (size_t i = 0; i < count; i++) {
        struct recipe *recipe = &lineup->recipes[i];
        if (!select_side(call, i, count, err))
            return false;
        *recipe = options->settings.recipe;
        lineup->sides[i] = suite_or_command(&options->suite, recipe);
        lineup->sides[i].label = options->labels.count ? options->labels.items[i] : NULL;
        if (options->revisions && !call->operands_before_dashes)
            recipe->words = *operands;
        else
            recipe->command = operands->items[options->revisions ? 0 : i];
    }
    lineup->count = count;
    return true;
}

static bool measure(struct invocation *call, const struct ab_options *options, struct lineup *lineup, struct error *err)
{
    struct experiment experiment = {.settings = &options->settings};
    struct comparisons comparisons = {0};
    bool ok = start_experiment(call, &experiment, err) && measure_lineup(&experiment, lineup, &comparisons, err);
    if (ok && !options->settings.session.profile)
        advise_profiling(call, &comparisons);
    if (ok && !options->settings.session.profile && !options->settings.session.show_output)
        advise_together(call, &comparisons);
    for (size_t i = 0; ok && options->suite.real_path && i < comparisons.count; i++)
        accept_results(options->suite.real_path, &comparisons.items[i]);
    ok = ok &&
         deliver_verdicts(experiment.store, &comparisons, call->format, options->gate.every_metric, &call->gate_tripped,
                          err) &&
         (!comparisons.failure || error_workload(err, "%s", comparisons.failure));
    comparisons_free(&comparisons);
    stop_experiment(call, &experiment);
    return ok;
}

static bool run_ab(struct invocation *call, struct error *err)
{
    static const struct option_spec specs[] = {
        {"label", 'l', OPTION_LIST, offsetof(struct ab_options, labels), "NAME",
         .help = "A name for a side's run; once for each side"},
        {"revs", .kind = OPTION_TEXT, offsetof(struct ab_options, revisions), "REV,REV",
         "Measure one command, or the suite, at these git revisions, each in a temporary worktree. main...HEAD starts "
         "at the merge "
         "base; . is the work tree as it is"},
        {"together", .kind = OPTION_FLAG, offsetof(struct ab_options, settings.session.together),
         .help = "Run the sides at the same moment on one CPU, and judge cpu-time. Far sharper for long "
                 "single-threaded programs that do not wait; they must not write one file or bind one port"},
        {0},
    };
    struct ab_options options = {.settings = measuring_defaults()};
    struct experiment_settings *settings = &options.settings;
    struct option_group groups[] = {{NULL, specs, &options},
                                    build_option_group(settings),
                                    suite_option_group(&options.suite),
                                    rounds_option_group(settings),
                                    verdict_option_group(&settings->verdict),
                                    gate_option_group(&options.gate),
                                    measuring_option_group(settings)};
    struct lineup lineup = {0};
    bool ok = parse_options(call, groups, COUNT_OF(groups), err) &&
              choose_workloads(call, options.revisions && !call->operands.count ? SUITE_AT_REVISIONS : ONE_COMMAND,
                               &options.suite, settings, err) &&
              apply_gate_options(&options.gate, &settings->verdict, err) &&
              apply_measuring_options(call, settings, err) && line_up(call, &options, &lineup, err) &&
              check_sides(settings, lineup.sides, lineup.count, err) &&
              (settings->dry_run || measure(call, &options, &lineup, err));
    lineup_free(&lineup);
    measuring_options_free(settings);
    strings_free(&options.labels);
    suite_free(&options.suite);
    return ok;
}

const struct command command_ab = {
    .name = "ab",
    .usage = "'COMMAND A' 'COMMAND B'...\n--revs REV,REV [-- COMMAND [ARG...]]",
    .summary = "Run commands in turns until it is clear which is faster",
    .details = "A is the base. Each command is split into words as a shell would, but runs without one. Every side is "
               "stored as a run, and `compare` on those runs gives the same verdict. --setup, --prepare, --cleanup, "
               "--input and --name are given once for all sides, or once for each.\n\n"
               "Example:\n  benchdb ab 'gzip -1 -c data' 'zstd -1 -c data'\n"
               "  benchdb ab --read-output --fail-on worse old/bench new/bench\n"
               "  benchdb ab --revs main...HEAD --build make --fail-on worse -- ./bench",
    .max_operands = ANY_NUMBER,
    .has_sides = true,
    .run = run_ab,
};

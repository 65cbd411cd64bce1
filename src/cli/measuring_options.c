#include "cli/measuring_options.h"

#include <math.h>

#include "cli/database.h"
#include "cli/verdict_options.h"

#define OPTION(field) offsetof(struct experiment_settings, field)
#define SETTING(field) OPTION(recipe.field)

static const struct option_spec specs[] = {
    {"repetitions", 'r', OPTION_INTEGER, OPTION(repetitions), "N", "Repeat everything N times (for run, 3 by default)",
     .min = 1, .max = MAX_EXECUTIONS},
    {"for", 0, OPTION_DURATION, OPTION(duration), "DURATION", .help = "Keep repeating for DURATION, such as 10s"},
    {"warmup", 'w', OPTION_INTEGER, SETTING(warmups), "N", "Execute N times before the executions that count",
     .max = MAX_EXECUTIONS},
    {"events", 'e', OPTION_LIST, SETTING(events), "EVENTS",
     .help = "What to count, in perf's grammar (default: page-faults, {cycles,instructions,task-clock}, "
             "{branches,branch-misses})"},
    {"group-size", 0, OPTION_INTEGER, SETTING(group_size), "N",
     "Count N of the events or {groups} in each execution, to avoid multiplexing (default 0: all)",
     .max = MAX_GROUP_SIZE},
    {"all-cpus", 'a', OPTION_FLAG, SETTING(system_wide), .help = "Count the whole system, not only the command"},
    {"energy", 0, OPTION_FLAG, SETTING(energy), .help = "Count the CPU package's energy; implies -a"},
    {"collector", 0, OPTION_TEXT, SETTING(collector), "NAME",
     .help = "How to count: auto (default), native, perf, or valgrind for exact counts without a PMU"},
    {"profile", 0, OPTION_FLAG, OPTION(session.profile),
     .help = "Find where the time goes, function by function, in extra executions that are not timed"},
    {"param", 0, OPTION_LIST, SETTING(parameters), "NAME=VALUES",
     .help = "Measure once for each value (1,2,4 or 1..8), which replaces {NAME}"},
    {"shell", 0, OPTION_FLAG, SETTING(shell), .help = "Run the command through /bin/sh"},
    {"input", 0, OPTION_SIDE_TEXT, SETTING(input), "FILE", .help = "The command's stdin (default /dev/null)"},
    {"show-output", 0, OPTION_FLAG, OPTION(session.show_output), .help = "Do not discard the command's output"},
    {"read-output", 0, OPTION_FLAG, SETTING(read_output), OPTIONAL_VALUE("FILE"),
     .help = "Store the results that a benchmark harness prints; with =FILE, as --results-file"},
    {"results-file", 0, OPTION_SIDE_TEXT, SETTING(results_file), "FILE",
     .help = "Store the results that a harness writes to FILE in each execution"},
    {"extract", 0, OPTION_LIST, SETTING(extractions), "METRIC[:UNIT]=REGEX",
     .help = "Store the number in the first (group) of each match in the output; may be repeated"},
    {"ignore-failure", 'i', OPTION_FLAG, SETTING(ignore_failure), .help = "Accept non-zero exits"},
    {"timeout", 0, OPTION_DURATION, SETTING(timeout), "DURATION", .help = "Fail if an execution takes longer"},
    {"cpu", 0, OPTION_TEXT, SETTING(cpus), "LIST", .help = "Pin the command to these CPUs, such as 2 or 0-3"},
    {"setup", 0, OPTION_SIDE_TEXT, SETTING(setup), "COMMAND",
     .help = "A shell command to run before measuring starts, untimed"},
    {"prepare", 0, OPTION_SIDE_TEXT, SETTING(prepare), "COMMAND",
     .help = "A shell command to run before each execution, untimed"},
    {"cleanup", 0, OPTION_SIDE_TEXT, SETTING(cleanup), "COMMAND",
     .help = "A shell command to run at the end, even after a failure"},
    {"name", 'n', OPTION_SIDE_TEXT, SETTING(name), "NAME", .help = "The benchmark's name (default: the command line)"},
    {"machine", 0, OPTION_TEXT, OPTION(session.machine), "NAME",
     .help = "This machine's name (default: $BENCHDB_MACHINE, or its CPU)"},
    {"tag", 0, OPTION_LIST, OPTION(session.tags), "KEY=VALUE",
     .help = "A fact of your own to store with the run; may be repeated"},
    {"dry-run", 0, OPTION_FLAG, OPTION(dry_run), .help = "Print the plan; execute and store nothing"},
    {0},
};

struct experiment_settings measuring_defaults(void)
{
    return (struct experiment_settings){.verdict = verdict_defaults(), .max_time = NAN, .seed = NO_SEED};
}

void measuring_options_free(struct experiment_settings *settings)
{
    strings_free(&settings->recipe.events);
    strings_free(&settings->recipe.parameters);
    strings_free(&settings->recipe.extractions);
    strings_free(&settings->session.tags);
}

struct option_group measuring_option_group(struct experiment_settings *settings)
{
    return (struct option_group){"Measuring:", specs, settings};
}

struct option_group rounds_option_group(struct experiment_settings *settings)
{
    static const struct option_spec rounds_specs[] = {
        {"max-time", .kind = OPTION_DURATION, OPTION(max_time), "DURATION",
         "Stop after DURATION even without a clear verdict, though not before 10 rounds, or 5 for a clear change "
         "(default 10s, or up to 1m to make sure of `better`). -r fixes the rounds instead"},
        {"seed", .kind = OPTION_INTEGER, OPTION(seed), "N", "Make the order inside the rounds repeatable", 0,
         UINT32_MAX},
        {0},
    };
    return (struct option_group){"Rounds:", rounds_specs, settings};
}

struct option_group build_option_group(struct experiment_settings *settings)
{
    static const struct option_spec build_specs[] = {
        {"build", 0, OPTION_TEXT, OPTION(build), "COMMAND", .help = "A shell command that builds a revision"},
        {0},
    };
    return (struct option_group){NULL, build_specs, settings};
}

void adopt_verdict_options(struct experiment_settings *settings)
{
    settings->recipe.metric = settings->verdict.metric;
    settings->recipe.threshold = settings->verdict.threshold > 0 ? settings->verdict.threshold : 0;
}

bool apply_measuring_options(const struct invocation *call, struct experiment_settings *settings, struct error *err)
{
    settings->format = call->format;
    adopt_verdict_options(settings);
    return check_tags(&settings->session.tags, err);
}

bool start_experiment(const struct invocation *call, struct experiment *experiment, struct error *err)
{
    return (experiment->launcher || (experiment->launcher = launcher_start(err))) &&
           (experiment->store = open_database(call, STORE_CREATE, err));
}

void stop_experiment(struct invocation *call, struct experiment *experiment)
{
    store_close(experiment->store);
    launcher_stop(experiment->launcher);
    call->signal = launcher_interruption();
}

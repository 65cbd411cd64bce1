#include "cli/measuring_options.h"

#include "cli/database.h"
#include "output/table.h"
#include "plan/plan.h"

#define OPTION(field) offsetof(struct measuring_options, field)
#define SETTING(field) OPTION(settings.field)

static const char *const collectors[] = {"auto", "native", "perf", NULL};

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
    {"collector", 0, OPTION_CHOICE, SETTING(collector), "NAME", "How to count: auto (default), native or perf",
     .choices = collectors},
    {"param", 0, OPTION_LIST, SETTING(parameters), "NAME=VALUES",
     .help = "Measure once for each value (1,2,4 or 1..8), which replaces {NAME}"},
    {"shell", 0, OPTION_FLAG, SETTING(shell), .help = "Run the command through /bin/sh"},
    {"input", 0, OPTION_TEXT, SETTING(input), "FILE", .help = "The command's stdin (default /dev/null)"},
    {"show-output", 0, OPTION_FLAG, SETTING(show_output), .help = "Do not discard the command's output"},
    {"read-output", 0, OPTION_FLAG, SETTING(read_output), .help = "Store the results that a benchmark harness prints"},
    {"ignore-failure", 'i', OPTION_FLAG, SETTING(ignore_failure), .help = "Accept non-zero exits"},
    {"timeout", 0, OPTION_DURATION, SETTING(timeout), "DURATION", .help = "Fail if an execution takes longer"},
    {"cpu", 0, OPTION_TEXT, SETTING(cpus), "LIST", .help = "Pin the command to these CPUs, such as 2 or 0-3"},
    {"setup", 0, OPTION_TEXT, SETTING(setup), "COMMAND",
     .help = "A shell command to run before measuring starts, untimed"},
    {"prepare", 0, OPTION_TEXT, SETTING(prepare), "COMMAND",
     .help = "A shell command to run before each execution, untimed"},
    {"cleanup", 0, OPTION_TEXT, SETTING(cleanup), "COMMAND",
     .help = "A shell command to run at the end, even after a failure"},
    {"name", 'n', OPTION_TEXT, SETTING(name), "NAME", .help = "The benchmark's name (default: the command line)"},
    {"machine", 0, OPTION_TEXT, SETTING(machine), "NAME",
     .help = "This machine's name (default: $BENCHDB_MACHINE, or its CPU)"},
    {"tag", 0, OPTION_LIST, OPTION(tags), "KEY=VALUE",
     .help = "A fact of your own to store with the run; may be repeated"},
    {"dry-run", 0, OPTION_FLAG, OPTION(dry_run), .help = "Print the plan; execute and store nothing"},
    {0},
};

struct option_group measuring_option_group(struct measuring_options *options)
{
    return (struct option_group){"Measuring:", specs, options};
}

void measuring_options_free(struct measuring_options *options)
{
    strings_free(&options->settings.events);
    strings_free(&options->settings.parameters);
    strings_free(&options->tags);
}

struct plan_printer {
    struct table *table;
    int64_t count;
};

static void print_execution(void *context, const struct planned_execution *execution)
{
    struct plan_printer *printer = context;
    const struct cell cells[] = {
        cell_integer(++printer->count),      cell_integer(execution->group_index),
        cell_integer(execution->repetition), cell_integer(execution->warmup),
        cell_text(execution->events),        cell_integer((int64_t)execution->side + 1),
        cell_text(execution->benchmark),     cell_text(execution->warmup ? "warm-up" : ""),
    };
    table_add_row(printer->table, cells);
}

bool print_plan(const struct session *session, int64_t rounds, enum format format, struct error *err)
{
    static const struct column columns[] = {
        {"execution", .right = true},
        {"group_index", "group", .right = true},
        {"repetition", .right = true},
        {"warmup", .audience = FOR_PROGRAMS},
        {.name = "events"},
        {"side", .audience = FOR_PROGRAMS},
        {"benchmark", .shrinks = true},
        {"note", "", .audience = FOR_PEOPLE},
    };
    if (!session_check_rounds(session, rounds, err))
        return false;
    struct plan_printer printer = {.table = table_open(stdout, format, columns, COUNT_OF(columns))};
    session_preview(session, rounds, print_execution, &printer);
    table_close(printer.table);
    return true;
}

void recording_begin(struct recording *recording, struct session *session, struct store *store,
                     const struct measuring_options *options)
{
    *recording = (struct recording){.session = session, .sink = store_measuring_sink(store)};
    struct session_observer none = {0};
    session_begin(session, recording->sink,
                  options->settings.show_output ? none : progress_observer(&recording->progress));
    for (size_t i = 0; i < sink_run_count(recording->sink); i++)
        apply_tags(sink_run(recording->sink, i), &options->tags);
}

bool recording_finish(struct recording *recording, struct invocation *call, bool ok, struct error *err)
{
    recording->progress.refresh = NULL;
    progress_clear(&recording->progress);
    ok = session_finish(recording->session, ok, err);
    progress_clear(&recording->progress);
    if (!session_was_saved(recording->session))
        rescue_measurements(recording->sink, err);
    call->signal = launcher_interruption();
    return ok;
}

#include <math.h>

#include "cli/database.h"
#include "cli/measuring_options.h"

#define DEFAULT_REPETITIONS 3

struct run_options {
    struct measuring_options measuring;
    const char *label;
};

static const struct option_spec specs[] = {
    {"label", 'l', OPTION_TEXT, offsetof(struct run_options, label), "NAME", .help = "A name to refer to this run by"},
    {0},
};

static int64_t first_rounds(const struct measuring_options *options)
{
    return options->repetitions ? options->repetitions : options->duration > 0 ? 1 : DEFAULT_REPETITIONS;
}

/* For --for: a plan only grows, so add no more than is sure to fit. */
static int64_t more_rounds(const struct session *session, double duration)
{
    double done = (double)session_rounds(session), seconds = session_seconds(session);
    if (seconds >= duration || launcher_interruption())
        return 0;
    double fitting = fmin((duration - seconds) / 2, 0.1) / (seconds / done);
    return (int64_t)fmin(fmax(1, fmin(fitting, done)), (double)session_max_rounds(session) - done);
}

static bool measure(struct invocation *call, const struct measuring_options *options, struct session *session,
                    struct store *store, struct error *err)
{
    struct recording recording;
    recording_begin(&recording, session, store, options);
    recording.progress.expected_seconds = options->duration;
    bool ok = true;
    for (int64_t rounds = first_rounds(options); ok && rounds;
         rounds = ok ? more_rounds(session, options->duration) : 0) {
        while (rounds--)
            session_plan_round(session, NULL);
        ok = session_execute(session, err);
    }
    ok = recording_finish(&recording, call, ok, err) &&
         print_run(store, run_stored_id(session_run(session, 0)), call->format, err);
    sink_free(recording.sink);
    return ok;
}

static bool plan_and_measure(struct invocation *call, const struct run_options *options, struct launcher *launcher,
                             struct error *err)
{
    const struct measuring_options *measuring = &options->measuring;
    struct side side = {.words = &call->operands, .label = options->label};
    struct session *session = session_open(launcher, &measuring->settings, &side, 1, err);
    struct store *store = NULL;
    bool ok = session && session_check_rounds(session, first_rounds(measuring), err);
    if (ok && measuring->dry_run)
        ok = print_plan(session, first_rounds(measuring), call->format, err);
    else if (ok)
        ok = (store = open_database(call, STORE_CREATE, err)) && measure(call, measuring, session, store, err);
    session_free(session);
    store_close(store);
    return ok;
}

static bool run(struct invocation *call, struct error *err)
{
    struct run_options options = {0};
    struct option_group groups[] = {{NULL, specs, &options}, measuring_option_group(&options.measuring)};
    struct launcher *launcher = NULL;
    bool ok = parse_options(call, groups, COUNT_OF(groups), err) &&
              (!options.label || check_label(options.label, err)) && check_tags(&options.measuring.tags, err) &&
              (options.measuring.dry_run || (launcher = launcher_start(err))) &&
              plan_and_measure(call, &options, launcher, err);
    launcher_stop(launcher);
    measuring_options_free(&options.measuring);
    return ok;
}

const struct command command_run = {
    .name = "run",
    .usage = "-- COMMAND [ARG...]",
    .summary = "Measure a command and store the results",
    .details = "The command gets its arguments untouched, with no shell; leading NAME=value words set its environment. "
               "Its wall-time, user-time, system-time and max-rss are always taken. Events that this machine cannot "
               "count are left out: `benchdb doctor` lists them.\n\n"
               "Example:\n"
               "  benchdb run -r 10 --label before -- gzip -c big.txt\n"
               "  benchdb run --param threads=1,2,4 -- ./sort --threads {threads}",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .operands_end_options = true,
    .run = run,
};

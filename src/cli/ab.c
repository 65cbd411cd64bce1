#include "analysis/stopping.h"
#include "cli/pairing.h"

#define MOST_SIDES 26 /* each is named by a letter */

struct ab_options {
    struct pairing_options pairing;
    struct strings labels;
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

static bool contend(struct invocation *call, struct launcher *launcher, const struct pairing_options *options,
                    const struct side *sides, size_t count, struct error *err)
{
    const struct measuring_options *measuring = &options->measuring;
    struct session *session = session_open(launcher, &measuring->settings, sides, count, err);
    if (!session)
        return false;
    struct store *store = NULL;
    struct comparison comparisons[MOST_SIDES - 1] = {0};
    bool ok;
    if (measuring->dry_run) {
        ok = print_plan(session, measuring->repetitions ? measuring->repetitions : MIN_ROUNDS, call->format, err);
    } else {
        store = open_database(call, STORE_CREATE, err);
        ok = store && measure_paired(call, session, count, store, options, comparisons, err) &&
             deliver_verdicts(call, store, comparisons, count - 1, &options->judging, err);
    }
    for (size_t i = 0; i + 1 < count; i++)
        comparison_free(&comparisons[i]);
    session_free(session);
    store_close(store);
    return ok;
}

static bool compare_commands(struct invocation *call, const struct ab_options *options, struct error *err)
{
    size_t count = call->operands.count;
    if (count < 2 || count > MOST_SIDES)
        return error_input(err, "ab takes 2 to %d commands, each in quotes: benchdb ab 'old args' 'new args'",
                           MOST_SIDES);
    if (!check_labels(&options->labels, count, err))
        return false;
    struct side sides[MOST_SIDES];
    for (size_t i = 0; i < count; i++)
        sides[i] = (struct side){.line = call->operands.items[i],
                                 .label = options->labels.count ? options->labels.items[i] : NULL};
    bool dry_run = options->pairing.measuring.dry_run;
    struct launcher *launcher = dry_run ? NULL : launcher_start(err);
    bool ok = (dry_run || launcher) && contend(call, launcher, &options->pairing, sides, count, err);
    launcher_stop(launcher);
    return ok;
}

static bool run_ab(struct invocation *call, struct error *err)
{
    static const struct option_spec specs[] = {
        {"label", 'l', OPTION_LIST, offsetof(struct ab_options, labels), "NAME",
         .help = "A name for a side's run; once for each side"},
        {0},
    };
    struct ab_options options = {.pairing = pairing_defaults()};
    struct pairing_options *pairing = &options.pairing;
    struct option_group groups[] = {{NULL, specs, &options},
                                    pairing_option_group(pairing),
                                    judging_option_group(&pairing->judging),
                                    gate_option_group(&pairing->judging),
                                    measuring_option_group(&pairing->measuring)};
    bool ok = parse_options(call, groups, COUNT_OF(groups), err) && check_gate_options(&pairing->judging, err) &&
              check_tags(&pairing->measuring.tags, err) && compare_commands(call, &options, err);
    measuring_options_free(&pairing->measuring);
    strings_free(&options.labels);
    return ok;
}

const struct command command_ab = {
    .name = "ab",
    .usage = "'COMMAND A' 'COMMAND B'...\n--revs REV,REV [--build COMMAND] -- COMMAND [ARG...]",
    .summary = "Run commands in turns until it is clear which is faster",
    .details = "A is the base. Each command is split into words as a shell would, but runs without one. Every side is "
               "stored as a run, and `compare` on those runs gives the same verdict.\n\n"
               "Example:\n  benchdb ab 'gzip -1 -c data' 'zstd -1 -c data'\n"
               "  benchdb ab --read-output --fail-on worse old/bench new/bench\n"
               "  benchdb ab --revs main...HEAD --build make --fail-on worse -- ./bench",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = run_ab,
};

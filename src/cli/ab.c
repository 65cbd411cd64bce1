#include "verdict/stopping.h"
#include "experiment/rounds.h"
#include "git/worktree.h"

#define MOST_SIDES 26 /* each is named by a letter */

struct ab_options {
    struct pairing_options pairing;
    struct strings labels;
    const char *revisions, *build;
};

struct lineup {
    struct side sides[MOST_SIDES];
    size_t count;
    struct revisions revisions; /* one for each side, or none */
    struct worktree worktrees[MOST_SIDES];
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
    if (options->build && !options->revisions)
        return error_input(err, "--build goes with --revs; --setup runs a command before measuring");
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
        struct side *side = &lineup->sides[i];
        side->label = options->labels.count ? options->labels.items[i] : NULL;
        if (options->revisions && !call->operands_before_dashes)
            side->words = operands;
        else
            side->line = operands->items[options->revisions ? 0 : i];
    }
    lineup->count = count;
    return true;
}

/* Finds the faults of the options and the commands, so that none waits until after a long build. */
static bool check_plan(const struct invocation *call, const struct measuring_options *options,
                       const struct lineup *lineup, struct error *err)
{
    struct session *session = session_open(NULL, &options->settings, lineup->sides, lineup->count, err);
    int64_t rounds = options->repetitions ? options->repetitions : MIN_ROUNDS;
    bool ok = session && session_check_rounds(session, rounds, err) &&
              (!options->dry_run || print_plan(session, rounds, call->format, err));
    session_free(session);
    return ok;
}

static bool build_revisions(struct launcher *launcher, const struct ab_options *options, struct lineup *lineup,
                            struct error *err)
{
    for (size_t i = 0; i < lineup->revisions.list.count; i++) {
        const struct revision *revision = &lineup->revisions.list.items[i];
        struct worktree *worktree = &lineup->worktrees[i];
        notice("%s %c: %s", options->build ? "building" : "checking out", (char)('A' + i), revision->name);
        if (!worktree_create(worktree, revision, err) ||
            !worktree_build(worktree, launcher, options->build, options->pairing.measuring.settings.show_output, err))
            return error_prefix(err, "%s", revision->name);
        worktree_place_side(worktree, &lineup->sides[i]);
    }
    return true;
}

static bool measure_lineup(struct invocation *call, const struct ab_options *options, struct lineup *lineup,
                           struct error *err)
{
    struct launcher *launcher = launcher_start(err);
    if (!launcher)
        return false;
    const struct pairing_options *pairing = &options->pairing;
    struct comparison comparisons[MOST_SIDES - 1] = {0};
    struct session *session = NULL;
    struct store *store = open_database(call, STORE_CREATE, err);
    bool ok = store && build_revisions(launcher, options, lineup, err) &&
              (session = session_open(launcher, &pairing->measuring.settings, lineup->sides, lineup->count, err)) &&
              measure_paired(call, session, lineup->count, store, pairing, comparisons, err) &&
              deliver_verdicts(call, store, comparisons, lineup->count - 1, &pairing->judging, err);
    for (size_t i = 0; i + 1 < lineup->count; i++)
        comparison_free(&comparisons[i]);
    session_free(session);
    store_close(store);
    launcher_stop(launcher);
    for (size_t i = 0; i < lineup->count; i++)
        worktree_remove(&lineup->worktrees[i]);
    call->signal = launcher_interruption();
    return ok;
}

static bool run_ab(struct invocation *call, struct error *err)
{
    static const struct option_spec specs[] = {
        {"label", 'l', OPTION_LIST, offsetof(struct ab_options, labels), "NAME",
         .help = "A name for a side's run; once for each side"},
        {"revs", .kind = OPTION_TEXT, offsetof(struct ab_options, revisions), "REV,REV",
         "Measure one command at these git revisions, each in a temporary worktree. main...HEAD starts at the merge "
         "base; . is the work tree as it is"},
        {"build", .kind = OPTION_TEXT, offsetof(struct ab_options, build), "COMMAND",
         "A shell command that builds a revision"},
        {0},
    };
    struct ab_options options = {.pairing = pairing_defaults()};
    struct pairing_options *pairing = &options.pairing;
    struct option_group groups[] = {{NULL, specs, &options},
                                    pairing_option_group(pairing),
                                    judging_option_group(&pairing->judging),
                                    gate_option_group(&pairing->judging),
                                    measuring_option_group(&pairing->measuring)};
    struct lineup lineup = {0};
    bool ok = parse_options(call, groups, COUNT_OF(groups), err) && check_gate_options(&pairing->judging, err) &&
              check_tags(&pairing->measuring.tags, err) && line_up(call, &options, &lineup, err) &&
              check_plan(call, &pairing->measuring, &lineup, err) &&
              (pairing->measuring.dry_run || measure_lineup(call, &options, &lineup, err));
    revisions_free(&lineup.revisions);
    measuring_options_free(&pairing->measuring);
    strings_free(&options.labels);
    return ok;
}

const struct command command_ab = {
    .name = "ab",
    .usage = "'COMMAND A' 'COMMAND B'...\n--revs REV,REV -- COMMAND [ARG...]",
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

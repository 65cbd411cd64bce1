#include <math.h>
#include <string.h>

#include "output/bisection.h"
#include "output/comparison.h"

struct bisect_options {
    struct pairing_options pairing;
    const char *build;
};

struct line {
    struct commit_trials *trials;
    struct strings commits;
    struct culprit culprit;
};

static enum trial_result measure_step(void *context, size_t base, size_t candidate, double resolution,
                                      struct slowdown *found)
{
    struct line *line = context;
    return try_commits(line->trials, line->commits.items[base], line->commits.items[candidate], resolution, found);
}

static void search_line(struct line *line)
{
    double threshold = log1p(line->trials->options->judging.settings.threshold);
    line->culprit = bisection_search(&(struct bisection){line->commits.count, threshold, measure_step, line});
}

/* If the culprit is a merge and its branch is slower by itself, the search goes on inside the branch. */
static void follow_merges(struct line *line)
{
    for (bool deeper = true; deeper;) {
        const struct culprit *culprit = &line->culprit;
        const char *commit = line->commits.items[culprit->first_slow];
        char *range = xasprintf("%s^1...%s^2", commit, commit);
        struct revisions ends = {0};
        struct line branch = {.trials = line->trials};
        struct error no_merge;
        deeper = culprit->status == CULPRIT_FOUND && culprit->first_slow == culprit->last_fast + 1 &&
                 revisions_parse(&ends, range, &no_merge) &&
                 commits_between(&ends.list.items[0], &ends.list.items[1], &branch.commits, &no_merge);
        if (deeper) {
            search_line(&branch);
            branch.culprit.total = culprit->total;
            deeper = branch.culprit.status == CULPRIT_FOUND;
        }
        strings_free(deeper ? &line->commits : &branch.commits);
        if (deeper)
            *line = branch;
        revisions_free(&ends);
        free(range);
    }
}

static bool search_and_print(struct line *line, const struct revision ends[2], struct error *err)
{
    struct commit_trials *trials = line->trials;
    search_line(line);
    follow_merges(line);
    const struct culprit *culprit = &line->culprit;
    if (culprit->status == CULPRIT_NO_SLOWDOWN) {
        const struct commit_trial *trial = &trials->done.items[trials->done.count - 1];
        return error_input(err, "nothing to bisect: the %s of %s is not clearly worse than that of %s (%s, %s to %s)%s",
                           trials->metric, ends[1].name, ends[0].name, change_text(trial->ratio.estimate).text,
                           change_text(trial->ratio.low).text, change_text(trial->ratio.high).text,
                           trial->verdict == VERDICT_INCONCLUSIVE ? "; a longer --max-time may show it" : "");
    }
    if (culprit->total.is_clear)
        print_bisection(trials, &line->commits, culprit, trials->call->format);
    *err = trials->failure;
    return culprit->status != CULPRIT_STOPPED || launcher_interruption();
}

/* Before anything is built. */
static bool check_command(const struct commit_trials *trials, struct error *err)
{
    const struct measuring_options *measuring = &trials->options->measuring;
    const struct side sides[SIDE_COUNT] = {{.words = trials->command}, {.words = trials->command}};
    int64_t rounds = measuring->repetitions ? measuring->repetitions : 1;
    struct session *session = session_open(NULL, &measuring->settings, sides, SIDE_COUNT, err);
    bool ok = session && (measuring->dry_run ? print_plan(session, rounds, trials->call->format, err)
                                             : session_check_rounds(session, rounds, err));
    session_free(session);
    return ok;
}

static bool bisect(struct invocation *call, const struct bisect_options *options, struct error *err)
{
    char **operands = call->operands.items;
    if (call->operands_before_dashes != 2 || call->operands.count < 3)
        return error_input(err,
                           "bisect takes two commits and a command: benchdb bisect GOOD BAD --build make -- ./bench");
    struct strings command = {.items = operands + 2, .count = call->operands.count - 2};
    struct commit_trials trials = {call, &options->pairing, &command, .build = options->build};
    struct line line = {.trials = &trials};
    struct revisions ends = {0};
    bool ok = revisions_add(&ends, operands[0], err) && revisions_add(&ends, operands[1], err) &&
              (!ends.list.items[1].uncommitted ||
               error_input(err, "bisect searches commits; for uncommitted work use `ab --revs HEAD,.`")) &&
              commits_between(&ends.list.items[0], &ends.list.items[1], &line.commits, err) &&
              check_command(&trials, err);
    if (ok && !options->pairing.measuring.dry_run)
        ok = (trials.launcher = launcher_start(err)) && (trials.store = open_database(call, STORE_CREATE, err)) &&
             search_and_print(&line, ends.list.items, err);
    store_close(trials.store);
    launcher_stop(trials.launcher); /* first, so that nothing still writes in the worktrees */
    commit_trials_free(&trials);
    strings_free(&line.commits);
    revisions_free(&ends);
    call->signal = launcher_interruption();
    return ok;
}

static bool run_bisect(struct invocation *call, struct error *err)
{
    static const struct option_spec specs[] = {
        {"build", 0, OPTION_TEXT, offsetof(struct bisect_options, build), "COMMAND",
         .help = "A shell command that builds a commit; one that fails is skipped"},
        {0},
    };
    struct bisect_options options = {.pairing = pairing_defaults()};
    struct pairing_options *pairing = &options.pairing;
    struct option_group groups[] = {{NULL, specs, &options},
                                    pairing_option_group(pairing),
                                    judging_option_group(&pairing->judging),
                                    measuring_option_group(&pairing->measuring)};
    bool ok = parse_options(call, groups, COUNT_OF(groups), err) && check_tags(&pairing->measuring.tags, err) &&
              bisect(call, &options, err);
    measuring_options_free(&pairing->measuring);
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

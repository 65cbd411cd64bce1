#include "cli/database.h"
#include "cli/history_options.h"
#include "cli/suite_options.h"
#include "cli/verdict_options.h"
#include "experiment/acceptances.h"
#include "git/git.h"
#include "history/gate.h"
#include "output/change_table.h"

struct changes_options {
    const char *fail_on, *suite;
    enum direction direction;
    bool all;
};

static const struct option_spec changes_specs[] = {
    {"fail-on", 0, OPTION_TEXT, offsetof(struct changes_options, fail_on), "VERDICTS",
     .help = "`worse` exits 1 if something got worse, failed or vanished, and 5 if nothing can be judged yet; "
             "`worse,inconclusive` also stops at what could still be noise, and at any series that is too short"},
    {"suite", 0, OPTION_TEXT, offsetof(struct changes_options, suite), "FILE",
     .help = "The suite file whose `accept` lines the gate heeds (default: benchdb.yaml)"},
    {"direction", 0, OPTION_CHOICE, offsetof(struct changes_options, direction), "WAY",
     "Which is better, lower or higher, in the metrics that were recorded without a direction",
     .choices = direction_choices},
    {"all", 0, OPTION_FLAG, offsetof(struct changes_options, all),
     .help = "List every change, those that only repeat the primary metric's too"},
    {0},
};

static bool parse_gate(const char *list, bool *strict, struct error *err)
{
    unsigned verdicts = 0, doubt = 1U << VERDICT_INCONCLUSIVE;
    if (!parse_fail_on(list, &verdicts, err))
        return false;
    *strict = verdicts & doubt;
    return !list || (verdicts & ~doubt) == 1U << VERDICT_WORSE ||
           error_input(err, "--fail-on takes `worse` or `worse,inconclusive` here");
}

static void apply_gate(struct invocation *call, struct annotated_history *annotated, struct history_gate rules,
                       const char *suite)
{
    struct git_facts here = annotated->history.main_branch ? git_read_facts(NULL) : (struct git_facts){0};
    rules.checked_out = here.branch;
    struct strings messages = {0};
    char *path = suite_path(&(struct suite){.path = suite});
    accept_change_points(path, annotated, &messages);
    free(path);
    enum gate_outcome outcome = history_gate_judge(annotated, rules, &messages);
    call->gate_tripped = outcome == GATE_TRIPPED;
    call->gate_cannot_judge = outcome == GATE_CANNOT_JUDGE;
    for (size_t i = 0; i < messages.count; i++)
        notice("%s", messages.items[i]);
    strings_free(&messages);
    git_facts_free(&here);
}

static bool run_changes(struct invocation *call, struct error *err)
{
    struct history_request options;
    struct annotated_history annotated = {0};
    struct store *store = NULL;
    struct changes_options own = {.direction = DIRECTION_NONE};
    bool strict = false;
    if (parse_history_options(call, &options, (struct option_group){NULL, changes_specs, &own}, err) &&
        parse_gate(own.fail_on, &strict, err))
        store = open_database(call, STORE_UPDATE, err);
    options.direction = own.direction;
    options.filter.with_attempts = own.fail_on;
    bool ok = store && examine_history(store, &options, &annotated, err) &&
              keep_change_points(store, &options, &annotated, err);
    store_close(store);
    if (ok) {
        print_change_table(stdout, call->format, &annotated, own.all);
        fflush(stdout);
        notice_if_empty(&annotated);
        if (own.fail_on)
            apply_gate(call, &annotated, (struct history_gate){strict, .has_start = options.since}, own.suite);
    }
    annotated_history_free(&annotated);
    strings_free(&options.filter.tags);
    return ok;
}

const struct command command_changes = {
    .name = "changes",
    .usage = "[BENCHMARK]",
    .summary = "Find the runs and commits where benchmarks changed",
    .details = "Lists the steps, grouped by the commits that brought them, the biggest that last first, and warns "
               "where the newest run is out of line.\n"
               "The change points are stored in the view change_points, except with --branch, --tag, --until, "
               "--threshold or --every-run.\n\n"
               "Example:\n"
               "  benchdb changes\n"
               "  benchdb changes --fail-on worse --since git:v1.2",
    .max_operands = 1,
    .run = run_changes,
};

#include "cli/database.h"
#include "cli/history_options.h"
#include "output/timeline.h"

enum { RUNS_LISTED_FOR_PEOPLE = 15, LIMIT_NOT_GIVEN = -1 };

struct showing_options {
    int64_t limit;
    bool all;
};

static const struct option_spec history_specs[] = {
    {"limit", 'n', OPTION_INTEGER, offsetof(struct showing_options, limit), "N",
     "List the last N runs of each series; 0 lists all (default: 15 as text or Markdown, else all)", .max = 1e9},
    {"all", 0, OPTION_FLAG, offsetof(struct showing_options, all),
     .help = "Show every metric, not only the primary one and those with changes of their own"},
    {0},
};

static void print_history(const struct invocation *call, const struct annotated_history *annotated,
                          struct showing_options own)
{
    int64_t limit = own.limit;
    bool for_people = format_is_for_people(call->format);
    if (limit == LIMIT_NOT_GIVEN)
        limit = for_people ? RUNS_LISTED_FOR_PEOPLE : 0;
    size_t most = limit ? (size_t)limit : SIZE_MAX;
    if (!for_people)
        print_history_rows(stdout, call->format, annotated, most);
    else if (call->operands.count)
        print_history_in_detail(stdout, call->format, annotated, most, own.all);
    else
        print_history_overview(stdout, call->format, annotated, own.all);
    notice_if_empty(annotated);
}

static bool run_history(struct invocation *call, struct error *err)
{
    struct history_request options;
    struct annotated_history annotated = {0};
    struct store *store = NULL;
    struct showing_options own = {.limit = LIMIT_NOT_GIVEN};
    if (parse_history_options(call, &options, (struct option_group){NULL, history_specs, &own}, err))
        store = open_database(call, STORE_READ, err);
    bool ok = store && examine_history(store, &options, &annotated, err);
    store_close(store);
    if (ok)
        print_history(call, &annotated, own);
    annotated_history_free(&annotated);
    strings_free(&options.filter.tags);
    return ok;
}

const struct command command_history = {
    .name = "history",
    .usage = "[BENCHMARK]",
    .summary = "Show how benchmarks moved from commit to commit",
    .details = "Without a benchmark, a line for each series: one metric of one benchmark on one machine.\n"
               "Runs are in commit order where commits are known, else in order of time.\n\n"
               "Example:\n"
               "  benchdb history\n"
               "  benchdb history parse --metric instructions --branch main --since 2026-01-01",
    .max_operands = 1,
    .run = run_history,
};

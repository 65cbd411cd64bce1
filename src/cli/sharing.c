/* push and pull. */
#include "experiment/sharing.h"
#include "cli/database.h"
#include "git/run_ref.h"
#include "output/table.h"

static const char *remote_of(const struct invocation *call)
{
    return call->operands.count ? call->operands.items[0] : "origin";
}

static bool check_repository(struct error *err)
{
    char *folder = git_output(NULL, (const char *[]){"rev-parse", "--git-dir", NULL}, err);
    free(folder);
    return folder;
}

static bool print_counts(const struct invocation *call, const char *known, const struct shared_counts *counts,
                         struct error *err)
{
    const struct column columns[] = {{"runs_added", "runs added", .right = true}, {"runs_known", known, .right = true}};
    struct table *table = table_open(stdout, call->format, columns, COUNT_OF(columns));
    table_add_row(table, (struct cell[]){cell_integer((int64_t)counts->moved), cell_integer((int64_t)counts->known)});
    table_close(table);
    return !counts->refused ||
           error_input(err, "%zu %s left out", counts->refused, counts->refused == 1 ? "run was" : "runs were");
}

static bool run_push(struct invocation *call, struct error *err)
{
    static const struct option_spec specs[] = {
        {"run", .kind = OPTION_LIST, 0, "RUN", "Push only this run; may be repeated"},
        {0},
    };
    struct strings named = {0};
    struct run_ids only = {0};
    struct shared_counts counts = {0};
    struct store *store = NULL;
    bool ok =
        parse_options(call, &(struct option_group){NULL, specs, &named}, 1, err) && check_repository(err) &&
        (store = open_database(call, STORE_UPDATE, err)) && resolve_runs(store, named.items, named.count, &only, err) &&
        push_runs(store, remote_of(call), &only, &counts, err) && print_counts(call, "already there", &counts, err);
    store_close(store);
    free(only.items);
    strings_free(&named);
    return ok;
}

static bool run_pull(struct invocation *call, struct error *err)
{
    struct shared_counts counts = {0};
    struct store *store = NULL;
    bool ok = parse_options(call, NULL, 0, err) && check_repository(err) &&
              (store = open_database(call, STORE_CREATE, err)) && pull_runs(store, remote_of(call), &counts, err) &&
              print_counts(call, "already here", &counts, err);
    store_close(store);
    return ok;
}

const struct command command_push = {
    .name = "push",
    .usage = "[REMOTE]",
    .summary = "Keep the runs on a git remote, for others to pull",
    .details = "Each run that has ended becomes a file on the ref " RUN_REF " of REMOTE (default: origin), where "
               "all who can read the repository can read it. Any number may push at once.\n\n"
               "Example:\n  benchdb push\n  benchdb push --run @ upstream",
    .max_operands = 1,
    .run = run_push,
};

const struct command command_pull = {
    .name = "pull",
    .usage = "[REMOTE]",
    .summary = "Bring in the runs that were pushed to a git remote",
    .details = "Merges the new runs of the ref " RUN_REF " of REMOTE (default: origin). A run that was removed "
               "here does not come back.\n\nExample:\n  benchdb pull",
    .max_operands = 1,
    .run = run_pull,
};

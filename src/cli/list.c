#include "cli/database.h"
#include "output/rows.h"
#include "store/runs.h"

enum { RUNS_FOR_PEOPLE = 30 };

struct list_options {
    int64_t limit;
    bool all;
};

static const struct option_spec list_specs[] = {
    {"limit", 'n', OPTION_INTEGER, offsetof(struct list_options, limit), "N",
     "The latest N runs (default: 30 as text or Markdown, else all)", .min = 1, .max = 1e15},
    {"all", 'a', OPTION_FLAG, offsetof(struct list_options, all), .help = "Every run"},
    {0},
};

static bool list_runs(struct store *store, struct list_options options, enum format format, struct error *err)
{
    int64_t limit = options.limit ? options.limit : -1, count, earlier;
    if (!format_is_for_people(format))
        return print_rows(store_rows(store, ROWS_RECENT_RUNS, limit), stdout, format, err);
    bool is_default = !options.limit && !options.all;
    if (!print_run_list(store_rows(store, ROWS_RECENT_RUNS, is_default ? RUNS_FOR_PEOPLE : limit), format, &count,
                        err) ||
        !store_recent_run(store, RUNS_FOR_PEOPLE, &earlier, err))
        return false;
    if (!count)
        notice("there are no runs yet");
    else if (is_default && earlier)
        notice("these are the latest %d runs; --all lists the rest", RUNS_FOR_PEOPLE);
    return true;
}

static bool run_list(struct invocation *call, struct error *err)
{
    struct list_options options = {0};
    if (!parse_options(call, &(struct option_group){NULL, list_specs, &options}, 1, err))
        return false;
    struct store *store = open_database(call, STORE_READ, err);
    bool ok =
        store && store_begin_reading(store, err) && store_end(store, list_runs(store, options, call->format, err), err);
    store_close(store);
    return ok;
}

const struct command command_list = {
    .name = "list",
    .usage = "",
    .summary = "List the stored runs, the latest last",
    .details =
        "wall-time is the median. A + marks a commit whose work tree had changes.\n\nExample:\n  benchdb list -n 5",
    .run = run_list,
};

#include <string.h>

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

static void add_run(struct table *table, const struct rows *run)
{
    const char *commit = rows_get(run, "git_commit").text, *state = rows_get(run, "state").text;
    const char *command = rows_get(run, "command").text;
    long long benchmarks = rows_get(run, "benchmark_count").integer;
    char *short_commit = commit ? xasprintf("%.8s%s", commit, rows_get(run, "git_dirty").integer ? "+" : "") : NULL;
    char *what = benchmarks > 1
                     ? xasprintf("%lld benchmarks%s%s", benchmarks, command ? ": " : "", command ? command : "")
                     : xstrdup(benchmarks ? rows_get(run, "benchmark").text : command);
    table_add_row(table,
                  (struct cell[]){
                      cell_integer(rows_get(run, "run_id").integer),
                      cell_styled(cell_text(rows_get(run, "label").text), STYLE_STRONG),
                      cell_time(rows_get(run, "time").real),
                      cell_styled(cell_text(state), strcmp(state, "complete") == 0 ? STYLE_PLAIN : STYLE_WARNING),
                      cell_text(short_commit),
                      cell_real(rows_get(run, "wall_time").real, "s"),
                      cell_text(what),
                  });
    free(short_commit);
    free(what);
}

static bool print_for_people(struct rows *runs, enum format format, int64_t *count, struct error *err)
{
    static const struct column columns[] = {
        {"run", .right = true},
        {"label", .shrinks = true},
        {.name = "time"},
        {.name = "state"},
        {.name = "commit"},
        {"wall-time", .right = true},
        {"benchmark", .shrinks = true},
    };
    struct table *table = table_open(stdout, format, columns, COUNT_OF(columns));
    for (*count = 0; rows_next(runs); ++*count)
        add_run(table, runs);
    table_close(table);
    return rows_close(runs, err);
}

static bool list_runs(struct store *store, struct list_options options, enum format format, struct error *err)
{
    int64_t limit = options.limit ? options.limit : -1, count, earlier;
    if (!format_is_for_people(format))
        return print_rows(store_rows(store, ROWS_RECENT_RUNS, limit), stdout, format, err);
    bool is_default = !options.limit && !options.all;
    if (!print_for_people(store_rows(store, ROWS_RECENT_RUNS, is_default ? RUNS_FOR_PEOPLE : limit), format, &count,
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

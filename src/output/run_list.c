/* The rows of `list`, for people. */
#include "output/rows.h"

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

bool print_run_list(struct rows *runs, enum format format, int64_t *count, struct error *err)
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

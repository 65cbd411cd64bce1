#include <unistd.h>

#include "base/clock.h"
#include "cli/database.h"
#include "cli/history_options.h"
#include "output/file.h"
#include "output/report.h"
#include "store/profiles.h"
#include "store/report.h"
#include "verdict/functions.h"

struct report_options {
    const char *output, *title;
};

static const struct option_spec report_specs[] = {
    {"output", 'o', OPTION_TEXT, offsetof(struct report_options, output), "FILE",
     .help = "Write this file, whole or not at all (default: stdout)"},
    {"title", 0, OPTION_TEXT, offsetof(struct report_options, title), "TEXT", .help = "The heading of the report"},
    {0},
};

static bool read_report(const struct invocation *call, const struct history_request *options,
                        struct annotated_history *annotated, struct comparisons *comparisons, bool *has_older,
                        struct profiled_runs *profiled, struct error *err)
{
    struct store *store = open_database(call, STORE_READ, err);
    if (!store || !store_begin_reading(store, err)) {
        store_close(store);
        return false;
    }
    struct history *history = &annotated->history;
    bool ok = examine_history(store, options, annotated, err) && store_read_setups(store, history, err) &&
              store_read_newest_profiles(store, history, profiled, err);
    int64_t only = options->filter.benchmark && history->series.count ? history->series.items[0].benchmark_id : 0;
    ok = store_end(store, ok && store_read_comparisons(store, history, only, comparisons, has_older, err), err);
    store_close(store);
    return ok;
}

static bool make_report(const struct invocation *call, const struct report_options *own,
                        const struct history_request *options, struct error *err)
{
    if (!own->output && isatty(STDOUT_FILENO))
        return error_input(err, "the report is a web page: name a file for it with -o FILE.html");
    if (call->format != FORMAT_TEXT)
        return error_input(err, "the report is always HTML; `history` and `changes` take --format");
    struct output_file file;
    if (!output_file_open(&file, own->output, err))
        return false;
    struct annotated_history annotated = {0};
    struct comparisons comparisons = {0};
    bool has_older = false;
    struct profiled_runs profiled = {0};
    bool ok = read_report(call, options, &annotated, &comparisons, &has_older, &profiled, err);
    if (ok) {
        for (size_t i = 0; i < comparisons.count; i++)
            find_function_changes(&comparisons.items[i]);
        write_report(file.stream,
                     &(struct report){own->title, unix_seconds(), &annotated, &comparisons, has_older, &profiled});
        notice_if_empty(&annotated);
    }
    profiled_runs_free(&profiled);
    comparisons_free(&comparisons);
    annotated_history_free(&annotated);
    return output_file_close(&file, ok, err);
}

static bool run_report(struct invocation *call, struct error *err)
{
    struct report_options own = {.title = "Benchmarks"};
    struct history_request options;
    bool ok = parse_history_options(call, &options, (struct option_group){NULL, report_specs, &own}, err) &&
              make_report(call, &own, &options, err);
    strings_free(&options.filter.tags);
    return ok;
}

const struct command command_report = {
    .name = "report",
    .usage = "[BENCHMARK]",
    .summary = "Write one HTML file with every history, change and comparison",
    .details = "The file works offline, so it can be mailed or kept as a CI artifact.\n\n"
               "Example:\n"
               "  benchdb report -o report.html\n"
               "  benchdb report -o report.html --branch main --since v2.0 --title 'Since 2.0'",
    .max_operands = 1,
    .run = run_report,
};

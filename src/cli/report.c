#include <math.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/secrets.h"
#include "cli/database.h"
#include "cli/history_options.h"
#include "experiment/ranking.h"
#include "experiment/stored_rankings.h"
#include "output/file.h"
#include "output/report.h"
#include "store/profiles.h"
#include "store/report.h"
#include "verdict/comparison.h"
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

struct report_contents {
    struct annotated_history annotated;
    struct newest_result *newest;
    struct comparisons comparisons;
    struct rankings rankings;
    bool has_older;
    struct profiled_runs profiled;
};

static bool read_report(const struct invocation *call, const struct history_request *options,
                        struct report_contents *contents, struct error *err)
{
    struct store *store = open_database(call, STORE_READ, err);
    if (!store || !store_begin_reading(store, err)) {
        store_close(store);
        return false;
    }
    struct history *history = &contents->annotated.history;
    bool ok = examine_history(store, options, &contents->annotated, err) && store_read_setups(store, history, err) &&
              store_read_run_caveats(store, history, err) &&
              store_read_newest_results(store, history, &contents->newest, err) &&
              store_read_newest_profiles(store, history, &contents->profiled, err);
    int64_t only = options->filter.benchmark && history->series.count ? history->series.items[0].benchmark_id : 0;
    ok = ok && store_read_comparisons(store, history, only, &contents->comparisons, &contents->has_older, err);
    for (size_t i = 0; ok && i < contents->comparisons.count; i++)
        comparison_recall(&contents->comparisons.items[i]);
    ok = store_end(store, ok && rank_stored_sides(store, &contents->comparisons, &contents->rankings, err), err);
    store_close(store);
    return ok;
}

static void add_filter(struct strings *filters, const char *name, const char *value)
{
    if (!value)
        return;
    char *safe = masked(value);
    *PUSH(*filters) = xasprintf("%s %s", name, safe);
    free(safe);
}

static struct strings filters_of(const struct history_request *options)
{
    struct strings filters = {0};
    add_filter(&filters, "benchmark", options->filter.benchmark);
    add_filter(&filters, "metric", options->filter.metric);
    add_filter(&filters, "machine", options->filter.machine);
    add_filter(&filters, "branch", options->filter.branch);
    for (size_t i = 0; i < options->filter.tags.count; i++)
        add_filter(&filters, "tag", options->filter.tags.items[i]);
    add_filter(&filters, "since", options->since);
    add_filter(&filters, "until", options->until);
    if (options->every_run)
        strings_add(&filters, "every run in one series");
    if (!isnan(options->threshold))
        *PUSH(filters) = xasprintf("changes over %g%%", 100 * options->threshold);
    return filters;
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
    struct report_contents contents = {0};
    bool ok = read_report(call, options, &contents, err);
    if (ok) {
        for (size_t i = 0; i < contents.comparisons.count; i++)
            find_function_changes(&contents.comparisons.items[i]);
        struct strings filters = filters_of(options);
        write_report(file.stream, &(struct report){own->title, unix_seconds(), &contents.annotated, contents.newest,
                                                   &filters, &contents.comparisons, &contents.rankings,
                                                   contents.has_older, &contents.profiled});
        strings_free(&filters);
        notice_if_empty(&contents.annotated);
    }
    profiled_runs_free(&contents.profiled);
    rankings_free(&contents.rankings);
    comparisons_free(&contents.comparisons);
    newest_results_free(contents.newest, contents.annotated.history.series.count);
    annotated_history_free(&contents.annotated);
    return output_file_close(&file, ok, err);
}

static bool run_report(struct invocation *call, struct error *err)
{
    struct report_options own = {.title = "Benchmarks"};
    struct history_request options;
    bool ok = parse_history_options(call, &options, (struct option_group){NULL, report_specs, &own}, err);
    options.filter.with_attempts = true;
    ok = ok && make_report(call, &own, &options, err);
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

#include <string.h>

#include "base/number.h"
#include "cli/database.h"
#include "output/file.h"
#include "output/profile.h"
#include "output/rows.h"
#include "output/run_document.h"
#include "store/run_reader.h"

struct export_options {
    const char *output, *after;
};

static const struct option_spec export_specs[] = {
    {"output", 'o', OPTION_TEXT, offsetof(struct export_options, output), "PATH",
     .help = "Write this file, whole or not at all; for artifacts, this folder"},
    {"after", 0, OPTION_TEXT, offsetof(struct export_options, after), "RUN",
     .help = "Only the runs stored after this one (0 for all), up to the first that is still running"},
    {0},
};

static bool check_view(const char *name, struct error *err)
{
    struct strings names = {0};
    store_view_names(&names);
    strings_add(&names, "summary");
    strings_add(&names, "artifacts");
    strings_add(&names, "profile");
    bool ok = strings_contain(&names, name) || error_unknown_name(err, "view", name, &names);
    strings_free(&names);
    return ok;
}

/* Stopping at a running run lets the next export go on from the last run_id of this one, and miss nothing. */
static bool select_runs_after(struct store *store, const char *after, struct run_range *range, struct error *err)
{
    int64_t last;
    /* An id counts even if its run was removed since. */
    if (!parse_integer(after, &last) && !resolve_run(store, after, &last, NULL, err))
        return false;
    range->first = last + (last < INT64_MAX);
    struct rows *running = store_rows(store, ROWS_RUNNING_AFTER, last);
    if (rows_next(running)) {
        range->last = rows_field(running, 0).integer - 1;
        notice("stopping before run %lld, which has not ended", (long long)range->last + 1);
    }
    return rows_close(running, err);
}

static bool export_view(struct store *store, const struct invocation *call, const struct export_options *options,
                        FILE *out, struct error *err)
{
    struct run_ids ids = {0};
    bool ok = resolve_runs(store, call->operands.items + 1, call->operands.count - 1, &ids, err);
    struct run_range *ranges = xcalloc(ids.count, sizeof *ranges);
    ranges[0] = (struct run_range){0, INT64_MAX};
    for (size_t i = 0; i < ids.count; i++)
        ranges[i] = (struct run_range){ids.items[i], ids.items[i]};
    ok = ok && (!options->after || select_runs_after(store, options->after, ranges, err));
    struct rows *rows =
        ok ? store_view(store, call->operands.items[0], ranges, ids.count ? ids.count : 1, ids.count > 0, err) : NULL;
    ok = rows && print_rows(rows, out, call->format, err);
    free(ranges);
    free(ids.items);
    return ok;
}

static bool export_profile(struct store *store, const char *reference, FILE *out, struct error *err)
{
    int64_t run_id;
    const char *only = NULL;
    struct run *run = resolve_run(store, reference, &run_id, &only, err)
                          ? store_read_run(store, run_id, RUN_STATISTICS, only, err)
                          : NULL;
    bool ok = run && write_folded_stacks(out, run, err);
    run_free(run);
    return ok;
}

static bool export_from(struct store *store, const struct invocation *call, const struct export_options *options,
                        struct error *err)
{
    const char *what = call->operands.items[0];
    bool is_summary = strcmp(what, "summary") == 0, is_artifacts = strcmp(what, "artifacts") == 0;
    int64_t run_id = 0;
    bool is_profile = strcmp(what, "profile") == 0;
    const char *reference = call->operands.count > 1 ? call->operands.items[1] : "@";
    if ((is_summary || is_artifacts || is_profile) && (call->operands.count > 2 || options->after))
        return error_input(err, "export %s takes one run", what);
    if ((is_summary || is_artifacts) && !resolve_run(store, reference, &run_id, NULL, err))
        return false;
    if (is_artifacts)
        return options->output && *options->output ? write_artifacts(store, run_id, options->output, err)
                                                   : error_input(err, "export artifacts needs a folder: -o DIR");
    struct output_file file;
    if (!output_file_open(&file, options->output, err))
        return false;
    bool ok = is_profile   ? export_profile(store, reference, file.stream, err)
              : is_summary ? write_run_summary(store, run_id, file.stream, err)
                           : export_view(store, call, options, file.stream, err);
    return output_file_close(&file, ok, err);
}

static bool run_export(struct invocation *call, struct error *err)
{
    struct export_options options = {0};
    call->format = FORMAT_CSV;
    if (!parse_options(call, &(struct option_group){NULL, export_specs, &options}, 1, err) ||
        !check_view(call->operands.items[0], err))
        return false;
    if (options.after && call->operands.count > 1)
        return error_input(err, "name the runs or give --after, not both");
    struct store *store = open_database(call, STORE_READ, err);
    bool ok = store && store_expect(store, SCATTERED_LOOKUPS, err) && store_begin_reading(store, err) &&
              store_end(store, export_from(store, call, &options, err), err);
    store_close(store);
    return ok;
}

const struct command command_export = {
    .name = "export",
    .usage = "VIEW [RUN...]\nsummary [RUN]\nprofile [RUN]\nartifacts [RUN] -o DIR",
    .summary = "Write a view as CSV or JSON, or a whole run as a document or files",
    .details =
        "VIEW is runs, benchmarks, executions, raw_rows, samples, stats, derived, caveats, history, comparisons,\n"
        "comparison_runs, comparison_caveats, tags, parameters, host_facts, profiles or change_points. The default is\n"
        "CSV of every run. A summary is always JSON. A profile is folded stacks, for speedscope or flamegraph.pl.\n\n"
        "Example:\n  benchdb export samples before after -o samples.csv\n  benchdb export summary @",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = run_export,
};

#include "cli/database.h"
#include "cli/history_gate.h"
#include "output/change_table.h"

enum fail_on { FAIL_ON_WORSE, FAIL_ON_DOUBT, FAIL_NEVER };

static const struct option_spec changes_specs[] = {
    {"fail-on", 0, OPTION_CHOICE, 0, "worse[,inconclusive]",
     "Exit 1 if something got worse, or if there is too little history to tell; with inconclusive, also on a finding "
     "that could still be noise and on any series that is too short",
     .choices = (const char *const[]){"worse", "worse,inconclusive", NULL}},
    {0},
};

static bool store_series(struct store *store, const struct history_series *series, const struct series_changes *changes,
                         struct error *err)
{
    bool ok = store_clear_change_points(store, series, err);
    for (size_t i = 0; ok && i < changes->found.count; i++) {
        const struct change *change = &changes->found.items[i];
        struct change_point finding = change_point_of(series, change);
        const struct change_point_row point = {.kind = change_kind_name(change->kind),
                                               .run_id = finding.run->id,
                                               .previous_run_id = finding.previous_run->id,
                                               .level_before = change->before,
                                               .level_after = change->after,
                                               .ratio = change_ratio(change)};
        ok = store_add_change_point(store, series, &point, err);
    }
    return ok;
}

static bool store_findings(struct store *store, const struct survey *survey, struct error *err)
{
    if (!store_begin(store, err))
        return false;
    bool ok = true;
    for (size_t i = 0; ok && i < survey->history.series.count; i++)
        ok = store_series(store, &survey->history.series.items[i], &survey->changes[i], err);
    return store_end(store, ok, err);
}

static bool run_changes(struct invocation *call, struct error *err)
{
    struct survey_options options;
    struct survey survey = {0};
    struct store *store = NULL;
    enum fail_on fail_on = FAIL_NEVER;
    if (parse_survey_options(call, &options, (struct option_group){NULL, changes_specs, &fail_on}, err))
        store = open_database(call, STORE_UPDATE, err);
    bool ok = store && take_survey(store, &options, &survey, err);
    /* A look at the past must not replace what is known about the present. */
    if (ok && store_is_writable(store) && !options.until)
        ok = store_findings(store, &survey, err);
    store_close(store);
    if (ok) {
        print_change_table(stdout, call->format, &survey);
        fflush(stdout);
        notice_if_empty(&survey);
        call->gate_tripped = fail_on != FAIL_NEVER && history_gate_trips(&survey, &options, fail_on == FAIL_ON_DOUBT);
    }
    survey_free(&survey);
    strings_free(&options.filter.tags);
    return ok;
}

const struct command command_changes = {
    .name = "changes",
    .usage = "[BENCHMARK]",
    .summary = "Find the runs and commits where benchmarks changed",
    .details = "Lists the steps of every series, biggest first, and warns where the newest run is out of line.\n"
               "The findings are stored in the view change_points.\n\n"
               "Example:\n"
               "  benchdb changes\n"
               "  benchdb changes --fail-on worse --since git:v1.2",
    .max_operands = 1,
    .run = run_changes,
};

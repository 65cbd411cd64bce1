#include "cli/database.h"
#include "history/gate.h"
#include "cli/verdict_options.h"
#include "output/change_table.h"

struct changes_options {
    const char *fail_on;
    enum direction direction;
};

static const struct option_spec changes_specs[] = {
    {"fail-on", 0, OPTION_TEXT, offsetof(struct changes_options, fail_on), "VERDICTS",
     .help = "`worse` exits 1 if something got worse, or if there is too little history to tell; `worse,inconclusive` "
             "also on a finding "
             "that could still be noise and on any series that is too short"},
    {"direction", 0, OPTION_CHOICE, offsetof(struct changes_options, direction), "WAY",
     "Which is better, lower or higher, in the metrics that were recorded without a direction",
     .choices = direction_choices},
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

static void fill_directions(struct history *history, enum direction direction)
{
    for (size_t i = 0; i < history->series.count; i++)
        if (history->series.items[i].metric.direction == DIRECTION_NONE)
            history->series.items[i].metric.direction = direction;
}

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
    struct changes_options own = {.direction = DIRECTION_NONE};
    bool strict = false;
    if (parse_survey_options(call, &options, (struct option_group){NULL, changes_specs, &own}, err) &&
        parse_gate(own.fail_on, &strict, err))
        store = open_database(call, STORE_UPDATE, err);
    bool ok = store && take_survey(store, &options, &survey, err);
    if (ok && store_is_writable(store) && survey_is_of_whole_series(&options))
        ok = store_findings(store, &survey, err);
    store_close(store);
    if (ok) {
        fill_directions(&survey.history, own.direction);
        print_change_table(stdout, call->format, &survey);
        fflush(stdout);
        notice_if_empty(&survey);
        call->gate_tripped = own.fail_on && history_gate_trips(&survey, &options, strict);
    }
    survey_free(&survey);
    strings_free(&options.filter.tags);
    return ok;
}

const struct command command_changes = {
    .name = "changes",
    .usage = "[BENCHMARK]",
    .summary = "Find the runs and commits where benchmarks changed",
    .details =
        "Lists the steps of every series, biggest first, and warns where the newest run is out of line.\n"
        "The findings are stored in the view change_points, except with --branch, --tag, --until or --threshold.\n\n"
        "Example:\n"
        "  benchdb changes\n"
        "  benchdb changes --fail-on worse --since git:v1.2",
    .max_operands = 1,
    .run = run_changes,
};

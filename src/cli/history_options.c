#include "cli/history_options.h"

#include <math.h>

#include "model/verdict.h"
#include "cli/database.h"
#include "formats/date.h"

#define LEAST_UNIX_SECONDS 1e8 /* 1973 */
#define FIELD(name) offsetof(struct survey_options, name)

static const struct option_spec survey_specs[] = {
    {"metric", 0, OPTION_TEXT, FIELD(filter.metric), "NAME", .help = "Only this metric"},
    {"machine", 0, OPTION_TEXT, FIELD(filter.machine), "NAME", .help = "Only this machine"},
    {"branch", 0, OPTION_TEXT, FIELD(filter.branch), "NAME", .help = "Only runs on this git branch"},
    {"tag", 0, OPTION_LIST, FIELD(filter.tags), "KEY=VALUE", .help = "Only runs with this tag; may be repeated"},
    {"since", 0, OPTION_TEXT, FIELD(since), "RUN|DATE",
     .help = "Only what came after this run, or from this local date or time on; earlier runs still serve to judge it"},
    {"until", 0, OPTION_TEXT, FIELD(until), "DATE", .help = "Only runs up to and including this local date or time"},
    {"threshold", 0, OPTION_PERCENT, FIELD(threshold), "PCT", "Ignore smaller changes (default 1)", .max = 1000},
    {0},
};

bool parse_survey_options(struct invocation *call, struct survey_options *options, struct option_group own,
                          struct error *err)
{
    *options = (struct survey_options){.threshold = DEFAULT_THRESHOLD};
    const struct option_group groups[] = {own, {"Which series and runs:", survey_specs, options}};
    if (!parse_options(call, groups, COUNT_OF(groups), err))
        return false;
    options->filter.benchmark = call->operands.count ? call->operands.items[0] : NULL;
    return check_tags(&options->filter.tags, err);
}

/* A lesser number is a run's id, not Unix seconds: a mistyped id must not let a gate see the whole history. */
static bool find_start(struct store *store, const char *since, int64_t *run_id, struct period *period,
                       struct error *err)
{
    struct error not_a_date;
    double number;
    if (!since || resolve_run(store, since, run_id, NULL, err))
        return true;
    *run_id = 0;
    bool is_id = parse_number(since, &number) && number < LEAST_UNIX_SECONDS;
    return (err->status == EXIT_BAD_INPUT && !is_id && parse_local_period(since, period, &not_a_date)) ||
           error_prefix(err, "--since takes a run or a date");
}

static void mark_recent(struct history *history, int64_t after_run_id, double from_time)
{
    bool is_after = !after_run_id;
    for (size_t i = 0; i < history->runs.count; i++) {
        struct history_run *run = history->runs.items[i];
        run->is_recent = run->is_selected && is_after && run->made.time >= from_time;
        is_after = is_after || run->id == after_run_id;
    }
}

bool take_survey(struct store *store, const struct survey_options *options, struct survey *survey, struct error *err)
{
    struct history_filter filter = options->filter;
    struct period since = {.start = -INFINITY}, until = {0};
    if (options->until && !parse_local_period(options->until, &until, err))
        return error_prefix(err, "--until");
    filter.before = until.end;
    if (!store_begin_reading(store, err))
        return false;
    bool ok = find_start(store, options->since, &filter.extra_run_id, &since, err) &&
              store_read_history(store, &filter, &survey->history, err);
    if (!store_end(store, ok, err))
        return false;
    mark_recent(&survey->history, filter.extra_run_id, since.start);
    survey_analyse(survey, options->threshold);
    return true;
}

bool survey_is_of_whole_series(const struct survey_options *options)
{
    return !options->filter.branch && !options->filter.tags.count && !options->until &&
           options->threshold == DEFAULT_THRESHOLD;
}

void notice_if_empty(const struct survey *survey)
{
    for (size_t i = 0; i < survey->history.series.count; i++) {
        if (history_has_recent_run(&survey->history.series.items[i]))
            return;
    }
    notice(survey->history.runs.count ? "no complete run matches" : "there are no results yet");
}

#include "cli/surveying.h"

#include <math.h>
#include <string.h>

#include "analysis/verdict.h"
#include "cli/database.h"
#include "formats/date.h"

#define FIELD(name) offsetof(struct survey_options, name)

static const struct option_spec survey_specs[] = {
    {"metric", 0, OPTION_TEXT, FIELD(filter.metric), "NAME", .help = "Only this metric"},
    {"machine", 0, OPTION_TEXT, FIELD(filter.machine), "NAME", .help = "Only this machine"},
    {"branch", 0, OPTION_TEXT, FIELD(filter.branch), "NAME", .help = "Only runs on this git branch"},
    {"tag", 0, OPTION_LIST, FIELD(filter.tags), "KEY=VALUE", .help = "Only runs with this tag; may be repeated"},
    {"since", 0, OPTION_TEXT, FIELD(since), "RUN|DATE",
     .help = "Only what came after this run, or from this date on; earlier runs still serve to judge it"},
    {"until", 0, OPTION_TEXT, FIELD(until), "DATE", .help = "Only runs up to and including this date"},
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

static bool find_end(const char *until, double *before, struct error *err)
{
    if (!until)
        return true;
    if (!parse_date(until, DATE_ORDER_UNKNOWN, before, err))
        return error_prefix(err, "--until");
    bool is_whole_day = !strchr(until, ':') && fmod(*before, 86400) == 0;
    *before += is_whole_day ? 86400 : 1;
    return true;
}

/* A bare number is a run's id, never Unix seconds: a mistyped id must not let a gate see the whole history. */
static bool find_start(struct store *store, const char *since, int64_t *run_id, double *time, struct error *err)
{
    struct error not_a_date;
    double number;
    if (!since || resolve_run(store, since, run_id, NULL, err))
        return true;
    *run_id = 0;
    return (err->status == EXIT_BAD_INPUT && !parse_number(since, &number) &&
            parse_date(since, DATE_ORDER_UNKNOWN, time, &not_a_date)) ||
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
    double from_time = -INFINITY;
    if (!find_end(options->until, &filter.before, err) || !store_begin_reading(store, err))
        return false;
    bool ok = find_start(store, options->since, &filter.extra_run_id, &from_time, err) &&
              store_read_history(store, &filter, &survey->history, err);
    if (!store_end(store, ok, err))
        return false;
    mark_recent(&survey->history, filter.extra_run_id, from_time);
    survey_analyse(survey, options->threshold);
    return true;
}

void notice_if_empty(const struct survey *survey)
{
    for (size_t i = 0; i < survey->history.series.count; i++) {
        if (history_has_recent_run(&survey->history.series.items[i]))
            return;
    }
    notice(survey->history.runs.count ? "no complete run matches" : "there are no results yet");
}

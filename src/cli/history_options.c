#include "cli/history_options.h"

#include <math.h>

#include "cli/database.h"

#define FIELD(name) offsetof(struct history_request, name)

static const struct option_spec specs[] = {
    {"metric", 0, OPTION_TEXT, FIELD(filter.metric), "NAME", .help = "Only this metric"},
    {"machine", 0, OPTION_TEXT, FIELD(filter.machine), "NAME", .help = "Only this machine"},
    {"branch", 0, OPTION_TEXT, FIELD(filter.branch), "NAME", .help = "Only runs on this git branch"},
    {"every-run", 0, OPTION_FLAG, FIELD(every_run),
     .help = "Put all of a benchmark's runs on a machine in one series: every branch, folder and input, uncommitted "
             "edits and the sides of `ab`"},
    {"tag", 0, OPTION_LIST, FIELD(filter.tags), "KEY=VALUE", .help = "Only runs with this tag; may be repeated"},
    {"since", 0, OPTION_TEXT, FIELD(since), "RUN|DATE",
     .help = "Only what came after this run, or from this local date or time on; earlier runs still serve to judge it"},
    {"until", 0, OPTION_TEXT, FIELD(until), "DATE", .help = "Only runs up to and including this local date or time"},
    {"threshold", 0, OPTION_PERCENT, FIELD(threshold), "PCT",
     "Ignore smaller changes (default: the benchmark's own, else 1)", .max = 1000},
    {0},
};

bool parse_history_options(struct invocation *call, struct history_request *options, struct option_group own,
                           struct error *err)
{
    *options = (struct history_request){.threshold = NAN, .direction = DIRECTION_NONE};
    const struct option_group groups[] = {own, {"Which series and runs:", specs, options}};
    if (!parse_options(call, groups, COUNT_OF(groups), err))
        return false;
    options->filter.benchmark = call->operands.count ? call->operands.items[0] : NULL;
    return check_tags(&options->filter.tags, err);
}

#include "cli/database.h"
#include "cli/verdict_options.h"
#include "output/run.h"

static bool show(struct store *store, const struct invocation *call, bool every_metric, struct error *err)
{
    int64_t run_id;
    const char *benchmark;
    if (!resolve_run(store, call->operands.count ? call->operands.items[0] : "@", &run_id, &benchmark, err))
        return false;
    return print_run(store, run_id, benchmark, call->format, every_metric, err);
}

static bool run_show(struct invocation *call, struct error *err)
{
    bool every_metric = false;
    struct option_group group = every_metric_option_group(&every_metric);
    if (!parse_options(call, &group, 1, err))
        return false;
    struct store *store = open_database(call, STORE_READ, err);
    bool ok = store && store_begin_reading(store, err) && store_end(store, show(store, call, every_metric, err), err);
    store_close(store);
    return ok;
}

const struct command command_show = {
    .name = "show",
    .usage = "[RUN[:BENCHMARK]]",
    .summary = "Show a run's statistics and caveats",
    .details = "RUN is an id, a label, @ (the latest, and the default), @~1 (the one before) or git:REV.\n\n"
               "Example:\n  benchdb show before",
    .max_operands = 1,
    .run = run_show,
};

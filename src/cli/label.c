#include "cli/database.h"
#include "store/runs.h"

static bool run_label(struct invocation *call, struct error *err)
{
    if (!parse_options(call, NULL, 0, err))
        return false;
    const char *label = *call->operands.items[1] ? call->operands.items[1] : NULL;
    struct store *store = check_label(label, err) ? open_database(call, STORE_UPDATE, err) : NULL;
    int64_t run_id;
    bool ok = store && resolve_run(store, call->operands.items[0], &run_id, NULL, err) &&
              store_label_run(store, run_id, label, err);
    store_close(store);
    return ok;
}

const struct command command_label = {
    .name = "label",
    .usage = "RUN NAME",
    .summary = "Give a run a name",
    .details = "A label stands for the latest complete run that has it. An empty NAME removes the label.\n\n"
               "Example:\n  benchdb label @ baseline",
    .min_operands = 2,
    .max_operands = 2,
    .run = run_label,
};

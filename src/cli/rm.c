#include "cli/database.h"
#include "store/runs.h"

static bool run_rm(struct invocation *call, struct error *err)
{
    if (!parse_options(call, NULL, 0, err))
        return false;
    struct store *store = open_database(call, STORE_UPDATE, err);
    struct run_ids ids = {0};
    bool ok = store && store_begin_reading(store, err) &&
              store_end(store, resolve_runs(store, call->operands.items, call->operands.count, &ids, err), err) &&
              store_remove_runs(store, ids.items, ids.count, err);
    for (size_t i = 0; ok && i < ids.count; i++)
        notice("removed run %lld", (long long)ids.items[i]);
    struct error obstacle;
    if (ok && !store_compact(store, &obstacle))
        notice("the file was not compacted, so traces may remain in it: %s\n"
               "the next `benchdb rm` clears them, as does sqlite3's `VACUUM; PRAGMA wal_checkpoint(TRUNCATE)`",
               obstacle.message);
    free(ids.items);
    store_close(store);
    return ok;
}

const struct command command_rm = {
    .name = "rm",
    .usage = "RUN...",
    .summary = "Remove runs, and the comparisons they took part in",
    .details =
        "Either all of the runs are removed or none. Their ids are not used again. The file is then rewritten without\n"
        "a trace of them, so remove many runs in one command.\n\nExample:\n  benchdb rm 7 @",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = run_rm,
};

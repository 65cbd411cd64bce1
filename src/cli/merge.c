#include "store/merge.h"
#include "cli/database.h"
#include "output/table.h"

static bool run_merge(struct invocation *call, struct error *err)
{
    static const struct column columns[] = {
        {.name = "file"}, {"runs_added", "runs added", .right = true}, {"runs_known", "already here", .right = true}};
    if (!parse_options(call, NULL, 0, err))
        return false;
    for (size_t i = 0; i < call->operands.count; i++) {
        if (!store_check_source(call->operands.items[i], err))
            return false;
    }
    struct store *store = open_database(call, STORE_CREATE, err);
    if (!store)
        return false;
    struct table *table = table_open(stdout, call->format, columns, COUNT_OF(columns));
    bool ok = true;
    for (size_t i = 0; ok && i < call->operands.count; i++) {
        const char *path = call->operands.items[i];
        struct merge_counts counts;
        ok = store_merge_file(store, path, &counts, err);
        if (ok)
            table_add_row(table,
                          (struct cell[]){cell_text(path), cell_integer(counts.added), cell_integer(counts.known)});
    }
    table_close(table);
    store_close(store);
    return ok;
}

const struct command command_merge = {
    .name = "merge",
    .usage = "OTHER.db...",
    .summary = "Bring in the runs of other benchdb files",
    .details =
        "Runs are matched by uuid, so merging twice changes nothing. Each file goes in whole or not at all, and is\n"
        "only read.\n\nExample:\n  benchdb merge --db fleet.db ci-*.db",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = run_merge,
};

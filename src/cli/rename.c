#include <string.h>

#include "cli/database.h"
#include "store/runs.h"

static bool run_rename(struct invocation *call, struct error *err)
{
    if (!parse_options(call, NULL, 0, err))
        return false;
    char *const *words = call->operands.items;
    bool is_machine = strcmp(words[0], "machine") == 0;
    if (!is_machine && strcmp(words[0], "benchmark") != 0)
        return error_input(err, "rename takes 'benchmark' or 'machine' first, not '%s'", words[0]);
    if (!*words[2])
        return error_input(err, "the new name is empty");
    struct store *store = open_database(call, STORE_UPDATE, err);
    bool ok = store && store_rename(store, is_machine ? NAME_MACHINE : NAME_BENCHMARK, words[1], words[2], err);
    store_close(store);
    return ok;
}

const struct command command_rename = {
    .name = "rename",
    .usage = "benchmark|machine OLD NEW",
    .summary = "Rename a benchmark or a machine, joining two histories",
    .details = "Later runs, imports and merges that use the old name get the new one.\n\n"
               "Example:\n  benchdb rename benchmark './parse big.json' parse",
    .min_operands = 3,
    .max_operands = 3,
    .run = run_rename,
};
